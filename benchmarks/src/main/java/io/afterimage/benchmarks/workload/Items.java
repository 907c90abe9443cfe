package io.afterimage.benchmarks.workload;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * As many Java records as the base file has rows, at the cost of one allocation each: the file's
 * first rows, over and over under new order keys.
 */
public final class Items {
  /** More than a row group of DuckDB, so that repeating them helps no compression. */
  private static final int DISTINCT = 125_000;

  private final List<Item> first;
  private final long lastOrder;
  private final long count;

  /** Reads the base file of a workload. */
  public Items(Path workload) throws IOException {
    Path base = workload.resolve("base.csv");
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(base);
        Stream<String> lines = Files.lines(base)) {
      first =
          reader.stream()
              .skip(1)
              .limit(DISTINCT)
              .map(line -> Item.parse(line.getFields()))
              .toList();
      count = lines.count() - 1;
    }
    lastOrder = first.get(first.size() - 1).orderkey();
  }

  /** How many there are. */
  public long count() {
    return count;
  }

  /** The record at a position, counted from 0. Keys rise with the position. */
  public Item get(long position) {
    Item item = first.get((int) (position % first.size()));
    return item.inOrder(item.orderkey() + position / first.size() * lastOrder);
  }

  /** The total quantity. */
  public long quantity() {
    return LongStream.range(0, count).map(position -> get(position).quantity()).sum();
  }
}

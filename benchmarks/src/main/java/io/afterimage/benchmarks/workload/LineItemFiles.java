package io.afterimage.benchmarks.workload;

import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.SplittableRandom;

/**
 * Writes TPC-H line items as base.csv, with two deltas on top of it: delta.csv (about 10% of the
 * rows) and tiny.csv (about 1,000 rows). The keys of a delta are spread evenly over the table.
 */
final class LineItemFiles {
  private static final long SEED = 1;
  private static final String HEADER = String.join(",", Columns.NAMES);

  private LineItemFiles() {}

  static void write(double scale, Path folder) throws IOException {
    SplittableRandom random = new SplittableRandom(SEED);
    double tinyShare = 1000 / (Workload.ROWS_AT_SCALE_ONE * scale);
    // The base file gets its name last, so that a generation that was cut short is done again.
    Path unfinished = Files.createDirectories(folder).resolve("base.csv.part");
    try (Writer base = Files.newBufferedWriter(unfinished);
        Writer delta = Files.newBufferedWriter(folder.resolve("delta.csv"));
        Writer tiny = Files.newBufferedWriter(folder.resolve("tiny.csv"))) {
      base.write(HEADER + "\n");
      delta.write(HEADER + ",recordmode\n");
      tiny.write(HEADER + ",recordmode\n");
      for (LineItem item : new LineItemGenerator(scale, 1, 1)) {
        base.write(row(item, 0, 0) + "\n");
        double draw = random.nextDouble();
        if (draw < 0.10) {
          delta.write(change(item, random.nextInt(100)));
        } else if (draw < 0.10 + tinyShare) {
          tiny.write(change(item, random.nextInt(100)));
        }
      }
    }
    Files.move(unfinished, folder.resolve("base.csv"));
  }

  /** 55% changed, 5% changed twice, 25% new, 5% deleted, 10% sent again unchanged. */
  private static String change(LineItem item, int percentile) {
    if (percentile < 55) {
      return row(item, 0, 1) + ",\n";
    }
    if (percentile < 60) {
      return row(item, 0, 1) + ",\n" + row(item, 0, 2) + ",\n";
    }
    if (percentile < 85) {
      return row(item, 10, 0) + ",\n";
    }
    return row(item, 0, 0) + (percentile < 90 ? ",D\n" : ",\n");
  }

  private static String row(LineItem item, int lineOffset, int bump) {
    return String.join(
        ",",
        Long.toString(item.getOrderKey()),
        Integer.toString(item.getLineNumber() + lineOffset),
        Long.toString(item.getPartKey()),
        Long.toString(item.getSupplierKey()),
        Long.toString(item.getQuantity() + bump),
        money(item.getExtendedPriceInCents() + 1000L * bump),
        money(item.getDiscountPercent()),
        money(item.getTaxPercent()),
        item.getReturnFlag(),
        bump > 0 ? "F" : item.getStatus(),
        day(item.getShipDate()),
        day(item.getCommitDate()),
        day(item.getReceiptDate() + bump),
        item.getShipInstructions(),
        item.getShipMode(),
        '"' + item.getComment() + '"');
  }

  private static String money(long cents) {
    return BigDecimal.valueOf(cents, 2).toPlainString();
  }

  private static String day(int epochDay) {
    return LocalDate.ofEpochDay(epochDay).toString();
  }
}

package io.afterimage.benchmarks.contender;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.RowKeyExtractor;
import org.apache.paimon.types.RowKind;

/**
 * One file into a Paimon table: the caller reads it, and hands each row to the thread of its
 * bucket.
 */
final class PaimonLoad {
  private static final int WRITERS = 2;
  private static final int BATCH = 1024;
  private static final int FIELDS = 16;

  private PaimonLoad() {}

  static void apply(FileStoreTable table, Path csv) throws Exception {
    BatchWriteBuilder builder = table.newBatchWriteBuilder();
    List<BucketWriter> writers =
        Stream.generate(() -> new BucketWriter(builder)).limit(WRITERS).toList();
    RowKeyExtractor buckets = table.createRowKeyExtractor();
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(csv)) {
      reader.skipLines(1);
      for (CsvRecord record : reader) {
        InternalRow row = row(record);
        buckets.setRecord(row);
        writers.get(buckets.bucket() % WRITERS).add(row);
      }
    }
    for (BucketWriter writer : writers) {
      writer.finish();
    }
    List<CommitMessage> messages = new ArrayList<>();
    for (BucketWriter writer : writers) {
      messages.addAll(writer.task.get());
    }
    try (BatchTableCommit commit = builder.newCommit()) {
      commit.commit(messages);
    }
  }

  private static InternalRow row(CsvRecord record) {
    boolean delete = record.getFieldCount() > FIELDS && record.getField(FIELDS).equals("D");
    GenericRow row = new GenericRow(delete ? RowKind.DELETE : RowKind.INSERT, FIELDS);
    for (int i = 0; i < FIELDS; i++) {
      String text = record.getField(i);
      Object value =
          switch (i) {
            case 0, 2, 3 -> Long.valueOf(text);
            case 1, 4 -> Integer.valueOf(text);
            case 5, 6, 7 -> Decimal.fromBigDecimal(new BigDecimal(text), 15, 2);
            case 10, 11, 12 -> epochDay(text);
            default -> BinaryString.fromBytes(text.getBytes(StandardCharsets.UTF_8));
          };
      row.setField(i, value);
    }
    return row;
  }

  /** Cheaper than {@link LocalDate#parse}, whose cost is not Paimon's. */
  private static int epochDay(String text) {
    return (int)
        LocalDate.of(
                Integer.parseInt(text, 0, 4, 10),
                Integer.parseInt(text, 5, 7, 10),
                Integer.parseInt(text, 8, 10, 10))
            .toEpochDay();
  }

  private static final class BucketWriter {
    private final BlockingQueue<List<InternalRow>> queue = new ArrayBlockingQueue<>(16);
    private final FutureTask<List<CommitMessage>> task;
    private List<InternalRow> batch = new ArrayList<>(BATCH);

    BucketWriter(BatchWriteBuilder builder) {
      task = new FutureTask<>(() -> write(builder));
      Thread thread = new Thread(task);
      thread.setDaemon(true);
      thread.start();
    }

    void add(InternalRow row) throws InterruptedException, ExecutionException {
      batch.add(row);
      if (batch.size() == BATCH) {
        hand(batch);
        batch = new ArrayList<>(BATCH);
      }
    }

    void finish() throws InterruptedException, ExecutionException {
      if (!batch.isEmpty()) {
        hand(batch);
      }
      hand(List.of());
    }

    private void hand(List<InternalRow> rows) throws InterruptedException, ExecutionException {
      while (!queue.offer(rows, 1, TimeUnit.SECONDS)) {
        if (task.isDone()) {
          task.get(); // throws what ended the thread early
        }
      }
    }

    /**
     * Writes batches up to an empty one, then waits for the compaction that yields the change log.
     */
    private List<CommitMessage> write(BatchWriteBuilder builder) throws Exception {
      try (IOManager spill = IOManager.create(System.getProperty("java.io.tmpdir"));
          BatchTableWrite write = builder.newWrite()) {
        write.withIOManager(spill);
        for (List<InternalRow> rows = queue.take(); !rows.isEmpty(); rows = queue.take()) {
          for (InternalRow row : rows) {
            write.write(row);
          }
        }
        return write.prepareCommit();
      }
    }
  }
}

package io.afterimage.benchmarks.contender;

import io.afterimage.benchmarks.workload.Columns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.Split;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;

/**
 * An Apache Paimon primary-key table with a lookup change log, through its Java API. It does not
 * fsync.
 */
public final class PaimonPeer {
  /** From the change log's format on, these trade memory and disk for speed. */
  private static final Map<String, String> OPTIONS =
      Map.ofEntries(
          Map.entry("bucket", "2"),
          Map.entry("changelog-producer", "lookup"),
          Map.entry("changelog-producer.row-deduplicate", "true"),
          Map.entry("changelog-file.format", "avro"),
          Map.entry("metadata.stats-mode", "none"),
          Map.entry("write-buffer-size", "1gb"),
          Map.entry("lookup.cache-max-memory-size", "1gb"),
          Map.entry("lookup.cache-spill-compression", "none"),
          Map.entry("lookup.cache.bloom.filter.enabled", "false"));

  private PaimonPeer() {}

  /** See {@link Steps}. */
  public static void main(String[] arguments) throws Exception {
    Steps.run(arguments, PaimonPeer::prepare);
  }

  private static Steps.Timed prepare(String step, Path workload, Path store) {
    org.apache.paimon.fs.Path location = new org.apache.paimon.fs.Path(store.toUri());
    return () -> {
      if (step.equals("base")) {
        new SchemaManager(LocalFileIO.create(), location).createTable(schema());
      }
      FileStoreTable table = FileStoreTableFactory.create(LocalFileIO.create(), location);
      if (step.equals("check")) {
        check(table);
      } else {
        PaimonLoad.apply(table, workload.resolve(step + ".csv"));
      }
    };
  }

  private static Schema schema() {
    Schema.Builder schema = Schema.newBuilder();
    add(schema, DataTypes.BIGINT(), "orderkey");
    add(schema, DataTypes.INT(), "linenumber");
    add(schema, DataTypes.BIGINT(), "partkey", "suppkey");
    add(schema, DataTypes.INT(), "quantity");
    add(schema, DataTypes.DECIMAL(15, 2), "extendedprice", "discount", "tax");
    add(schema, DataTypes.STRING(), "returnflag", "linestatus");
    add(schema, DataTypes.DATE(), "shipdate", "commitdate", "receiptdate");
    add(schema, DataTypes.STRING(), "shipinstruct", "shipmode", "note");
    return schema.primaryKey("orderkey", "linenumber").options(OPTIONS).build();
  }

  private static void add(Schema.Builder schema, DataType type, String... names) {
    for (String name : names) {
      schema.column(name, type);
    }
  }

  private static void check(FileStoreTable table) throws IOException {
    Tally active = tally(table);
    // Each file is one commit of two snapshots: the append, and the compaction with the log.
    Tally log = tally(changes(table, "1,6"));
    Steps.fact("rows", active.records());
    Steps.fact("quantity", active.quantity());
    Steps.fact("delta_images", tally(changes(table, "2,4")).records());
    Steps.fact("log_rows", log.rows());
    Steps.fact("log_quantity", log.quantity());
  }

  private static FileStoreTable changes(FileStoreTable table, String snapshots) {
    return table.copy(
        Map.of("incremental-between", snapshots, "incremental-between-scan-mode", "changelog"));
  }

  /** A record that retracts takes away from rows and quantity. */
  private record Tally(long records, long rows, long quantity) {
    Tally plus(InternalRow row) {
      long sign = row.getRowKind().isAdd() ? 1 : -1;
      return new Tally(records + 1, rows + sign, quantity + sign * row.getInt(0));
    }
  }

  private static Tally tally(FileStoreTable table) throws IOException {
    AtomicReference<Tally> tally = new AtomicReference<>(new Tally(0, 0, 0));
    ReadBuilder read =
        table.newReadBuilder().withProjection(new int[] {Columns.NAMES.indexOf("quantity")});
    for (Split split : read.newScan().plan().splits()) {
      RecordReader<InternalRow> reader = read.newRead().createReader(split);
      reader.forEachRemaining(row -> tally.updateAndGet(sums -> sums.plus(row)));
    }
    return Objects.requireNonNull(tally.get());
  }
}

package io.afterimage.internal.duckdb;

import com.google.common.primitives.Longs;
import io.afterimage.internal.engine.Blocks;
import io.afterimage.internal.engine.Bulk;
import io.afterimage.internal.engine.Columnar;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Parquet;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.duckdb.DuckDBConnection;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** DuckDB's whole tables: cut by row id, and moved as Parquet. */
record DuckDbBulk(Columnar columnar) implements Bulk, Parquet {
  private static final long ROW_GROUP_BYTES = 32 << 20;
  private static final int FEWEST_IN_GROUP = 2_048;
  private static final int MOST_IN_GROUP = 122_880;

  /** After a restart, a sequence starts where it had got to, and may have no last value. */
  @Override
  public String sequences() {
    return "select sequence_name, greatest(start_value, last_value + 1) from duckdb_sequences()"
        + " where database_name = current_database() and schema_name = current_schema()";
  }

  @Override
  public List<Condition> split(Session session, Table<?> table, int parts) {
    Field<Object> rowId = columnar.rowId(table);
    long end = session.number(DSL.select(DSL.max(rowId)).from(table)).orElse(0) + 1;
    return Bulk.stretches(rowId, end, parts, Sql::number);
  }

  /** The casts make sure of each vector's layout. */
  @Override
  public Blocks read(Session session, Select<?> query, List<FieldType> types) {
    List<Field<Object>> exact =
        IntStream.range(0, types.size())
            .mapToObj(i -> session.dialect().cast(DSL.field("#" + (i + 1)), types.get(i)))
            .toList();
    String text = session.sql().renderInlined(DSL.select(exact).from(query.asTable("found")));
    try {
      return new ChunkBlocks(
          session.connection().unwrap(DuckDBConnection.class).prepare(text), types);
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  @Override
  public Optional<Parquet> parquet() {
    return Optional.of(this);
  }

  @Override
  public void write(
      Session session, Select<?> rows, Path file, long largestRow, Encoding encoding) {
    String options =
        encoding == Encoding.DENSE
            ? ", compression_level 1, parquet_version v2, dictionary_size_limit 0"
            : "";
    long group =
        Longs.constrainToRange(
            ROW_GROUP_BYTES / Math.max(1, largestRow), FEWEST_IN_GROUP, MOST_IN_GROUP);
    session.change(
        DSL.query(
            "copy ({0}) to {1} (format parquet, compression zstd, row_group_size {2}"
                + options
                + ")",
            rows,
            Sql.text(file.toAbsolutePath().toString()),
            Sql.number(group)));
  }

  /** DuckDB takes a folder such as {@code a=1} for a column. */
  @Override
  public Table<?> read(Path file) {
    return DSL.table("read_parquet({0}, hive_partitioning = false)", pattern(file));
  }

  /** DuckDB reads them as doubles. */
  @Override
  public List<String> wideDecimals(Session session, Path file) {
    return session
        .sql()
        .fetch("select name from parquet_schema({0}) where precision > 38", pattern(file))
        .getValues(0, String.class);
  }

  /** DuckDB takes a name for a pattern. */
  private static Field<Object> pattern(Path file) {
    return Sql.text(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
  }
}

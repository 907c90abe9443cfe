package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Columnar;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.record.CsvLayout;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** DuckDB's own CSV reader, row ids and hashes. */
record DuckDbColumnar(Dialect dialect) implements Columnar {
  private static final String VALUE = "value";
  private static final long USUAL_SHARE_BYTES = 8L << 20;
  private static final int SHARES_PER_BUFFER = 4;
  private static final int FEWEST_SHARES = 32;
  private static final Pattern GLOB = Pattern.compile("[*?\\[]");

  @Override
  public boolean canScan(CsvLayout layout) {
    return !GLOB.matcher(layout.file().toAbsolutePath().toString()).find();
  }

  @Override
  public Table<?> scan(CsvLayout layout, boolean parallel) {
    List<Field<Object>> columns = new ArrayList<>();
    for (int i = 0; i < layout.columns().size(); i++) {
      FieldDefinition field = layout.columns().get(i);
      String type = dialect.typeName(field == null ? FieldType.TEXT : field.type());
      columns.add(DSL.field("{0} := {1}", scanned(i), Sql.text(type)));
    }
    return DSL.table(
        "read_csv({0}, columns = struct_pack({1}), delim = {2}, parallel = {3}, header = true,"
            + " buffer_size = {5}, auto_detect = false, quote = {4}, escape = {4}, compression = 'none', hive_partitioning = false)",
        Sql.text(layout.file().toAbsolutePath().toString()),
        DSL.list(columns),
        Sql.text(String.valueOf(layout.separator())),
        DSL.inline(parallel),
        Sql.text("\""),
        Sql.number(SHARES_PER_BUFFER * shareBytes(layout)));
  }

  /**
   * How much of a file one thread reads at a time. The rows of a share that does not fill a row
   * group are copied once more, which adds a quarter to a load; a small file needs small shares to
   * keep every thread busy.
   */
  private static long shareBytes(CsvLayout layout) {
    long even = layout.file().toFile().length() / FEWEST_SHARES;
    return Math.max(USUAL_SHARE_BYTES, Math.min(3 * USUAL_SHARE_BYTES, even));
  }

  @Override
  public Field<Object> scanned(int column) {
    return DSL.field(DSL.name("_column" + column));
  }

  @Override
  public Field<Object> rowId(Table<?> table) {
    return DSL.field(DSL.name(table.getName(), "rowid"));
  }

  /** Keys that rise as they are stored cost next to nothing; sorted hashes a third of grouping. */
  @Override
  public List<Select<?>> suspectRepeats(Table<?> rows, Condition condition, List<Column> key) {
    Field<Object> value = DSL.field("row({0})", DSL.list(Sql.fields(key, rows)));
    Field<Object> hash = DSL.field("hash({0})", DSL.list(Sql.fields(key, rows)));
    return List.of(
        notRising(DSL.select(value.as(VALUE)).from(rows).where(condition)),
        notRising(DSL.select(hash.as(VALUE)).from(rows).where(condition).orderBy(hash)));
  }

  private Select<?> notRising(Select<?> values) {
    Field<Object> value = DSL.field(DSL.name(VALUE));
    return DSL.select(dialect.literal(1L, FieldType.BIGINT))
        .from(values.asTable("keys"))
        .qualify(DSL.condition("{0} <= lag({0}) over ()", value))
        .limit(DSL.inline(1));
  }

  @Override
  public Field<String> checksum(List<Field<Object>> values) {
    return DSL.field(
        "cast(coalesce(sum(hash({0})), 0) as varchar)", String.class, DSL.list(values));
  }

  @Override
  public Field<String> checksumMethod() {
    return DSL.field("version()", String.class);
  }
}

package io.afterimage.internal.cube;

import com.google.common.hash.Hashing;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.internal.layout.TableLayout;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.SelectWhereStep;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * The tables of one cube. Its facts have a SID for each dimension, the figures in the types of
 * their sums, {@link #COUNT} and the request that brought them. No sum over them exceeds its type.
 */
public record Star(Work work) {
  /** The source rows behind a fact; those that it retracts count as negative. */
  public static final Column COUNT = new Column("_count", FieldType.BIGINT);

  /** The number that stands for a value in a SID table. SID 0 has the value NULL. */
  public static final Column SID = new Column("sid", FieldType.INTEGER);

  /** The star of the transaction's cube. */
  public static Star of(Work work) {
    return new Star(work);
  }

  /** The type that holds sums of a figure. */
  public static FieldType sumType(FieldType figure) {
    return figure.equals(FieldType.INTEGER)
        ? FieldType.BIGINT
        : FieldType.decimal(Limits.DECIMAL_DIGITS, figure.scale());
  }

  /** The dimensions, in declared order. */
  public List<StoredField> dimensions() {
    return work.store().fields().stream().filter(field -> !field.definition().isFigure()).toList();
  }

  /** The figures, in declared order. */
  public List<StoredField> figures() {
    return work.store().fields().stream().filter(field -> field.definition().isFigure()).toList();
  }

  /** The fact table. A cell may have many rows in it, one for each request. */
  public Table<?> facts() {
    return work.table(Part.FACTS);
  }

  /** The aggregates, by name. */
  public List<AggregateTable> aggregates() {
    return IntStream.range(0, work.store().definition().aggregates().size())
        .mapToObj(index -> new AggregateTable(this, index))
        .toList();
  }

  /** A dimension's column in the facts, and in the aggregates that hold it whole. */
  public Column sidColumn(StoredField dimension) {
    return new Column(dimension.column().name(), SID.type());
  }

  /**
   * The table of a dimension's {@link #SID} and {@link #valueColumn}. It has every SID of the
   * facts.
   */
  public Table<?> sidTable(StoredField dimension) {
    return Sql.table(dimension.sidTable());
  }

  /** The column of the values in a dimension's SID table. */
  public Column valueColumn(StoredField dimension) {
    return new Column("value", dimension.type().isText() ? FieldType.TEXT : dimension.type());
  }

  /** A figure's column in the facts and the aggregates. */
  public Column figureColumn(StoredField figure) {
    return new Column(figure.column().name(), sumType(figure.type()));
  }

  /** The columns that add up: the figures, then {@link #COUNT}. */
  public List<Column> measures() {
    return Sql.concat(figures().stream().map(this::figureColumn).toList(), List.of(COUNT));
  }

  /** The sum of a measure over facts or an aggregate, in its own type. */
  public Field<Object> sum(Column measure, Table<?> rows) {
    return work.dialect()
        .cast(work.dialect().sum(measure.in(rows), measure.type()), measure.type());
  }

  /**
   * The cells that hold source rows or amounts: a column for each field, by value, and {@link
   * #COUNT}.
   */
  public Table<?> cells() {
    Table<?> folded = folded().asTable("folded");
    return byValue(folded, measures()).where(adds(folded)).asTable("cells");
  }

  List<Column> sidColumns() {
    return dimensions().stream().map(this::sidColumn).toList();
  }

  List<Column> factColumns() {
    return Sql.concat(sidColumns(), Sql.concat(measures(), List.of(Technical.REQUEST)));
  }

  /** The facts summed over all requests: SIDs, then measures. */
  Select<?> folded() {
    List<Field<Object>> sids = Sql.fields(sidColumns(), facts());
    return DSL.select(sids)
        .select(
            measures().stream().map(measure -> sum(measure, facts()).as(measure.name())).toList())
        .from(facts())
        .groupBy(sids);
  }

  /** Rows with each SID turned into its value, and then some of their other columns. */
  SelectWhereStep<?> byValue(Table<?> rows, List<Column> others) {
    Table<?> joined = rows;
    List<Field<Object>> values = new ArrayList<>();
    for (StoredField dimension : dimensions()) {
      Table<?> sids = sidsOf(dimension);
      joined = joined.leftJoin(sids).on(SID.in(sids).eq(sidColumn(dimension).in(rows)));
      values.add(valueColumn(dimension).in(sids).as(dimension.column().name()));
    }
    return DSL.select(values).select(Sql.fields(others, rows)).from(joined);
  }

  /** A dimension's SID table, under an alias of its own. */
  Table<?> sidsOf(StoredField dimension) {
    return sidTable(dimension).as("_sids_" + dimension.id());
  }

  /** Whether a row adds anything. */
  Condition adds(Table<?> rows) {
    return Sql.any(measures().stream().map(measure -> measure.in(rows).ne(Sql.number(0))).toList());
  }

  /** All tables that follow from the facts. */
  List<Summary> summaries() {
    return Sql.concat(List.of(new Magnitudes(this)), aggregates());
  }

  /** The facts, and the tables that follow from them. */
  List<Table<?>> tables() {
    return Sql.concat(
        List.of(facts()), summaries().stream().<Table<?>>map(Summary::table).toList());
  }

  /** Makes a table whose rows come and go by request. */
  void createTable(Table<?> table, List<Column> columns) {
    byRequest(table, columns).create(work.session());
  }

  /** Such a table. */
  static StoredTable byRequest(Table<?> table, List<Column> columns) {
    return new StoredTable(
        table,
        columns,
        Map.of(
            indexName(table, Technical.REQUEST),
            new TableLayout.Index(List.of(Technical.REQUEST), false)));
  }

  /** A hash, because the table's own name may leave no room. */
  static String indexName(Table<?> table, Column column) {
    return "_index_"
        + Hashing.murmur3_128().hashUnencodedChars(table.getName() + "." + column.name());
  }
}

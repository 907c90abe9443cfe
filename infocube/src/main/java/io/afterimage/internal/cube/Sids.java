package io.afterimage.internal.cube;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.internal.layout.TableLayout;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * The SID table of a dimension, shared by all cubes that have a dimension of its name and kind.
 * Whoever holds the lock of such a cube also holds that of this table.
 */
record Sids(Star star, StoredField dimension) {
  /** Makes the table, unless another cube has. */
  void create() {
    Session session = star.work().session();
    if (!session.hasTable(table().getName())) {
      stored().create(session);
      session.change(DSL.insertInto(table(), Star.SID.field()).values(Sql.number(0)));
    }
  }

  /** The table, which has each SID and each value once. */
  StoredTable stored() {
    Map<String, TableLayout.Index> indexes = new LinkedHashMap<>();
    columns()
        .forEach(
            column ->
                indexes.put(
                    Star.indexName(table(), column), new TableLayout.Index(List.of(column), true)));
    return new StoredTable(table(), columns(), indexes);
  }

  /** Drops the table, unless one of these cubes has it too. */
  void dropUnlessUsedBy(List<StoredObject> cubes) {
    if (cubes.stream().noneMatch(cube -> cube.sidTables().contains(table().getName()))) {
      star.work().sql().execute("drop table {0}", table());
    }
  }

  /** Gives the next SIDs to the values of some rows that have none yet. */
  void assign(Table<?> rows) {
    Session session = star.work().session();
    Column value = star.valueColumn(dimension);
    Field<Object> sent = dimension.column().in(rows);
    Table<?> present =
        DSL.selectDistinct(sent.as(value.name()))
            .from(rows)
            .where(sent.isNotNull())
            .asTable("present");
    Table<?> known = star.sidsOf(dimension);
    Table<?> fresh =
        session.stage(
            "fresh",
            List.of(value),
            DSL.select(value.in(present))
                .from(present.leftJoin(known).on(value.in(known).eq(value.in(present))))
                .where(Star.SID.in(known).isNull()),
            List.of(value));
    Table<?> numbered =
        session.dialect().numberKeys(fresh, List.of(value), Star.SID).asTable("numbered");
    Field<Object> last = DSL.field(DSL.select(DSL.max(Star.SID.in(known))).from(known));
    session.insert(
        table(),
        columns(),
        DSL.select(Star.SID.in(numbered).plus(last), value.in(numbered)).from(numbered));
  }

  /**
   * Whether a row's value is longer than every engine can index; absent if its type rules that out.
   */
  Optional<Condition> tooLong(Table<?> rows) {
    FieldType type = dimension.type();
    return type.equals(FieldType.TEXT)
            || (type.isText() && type.size() > Limits.DIMENSION_CHARACTERS)
        ? Optional.of(
            star.work()
                .dialect()
                .operators()
                .length(dimension.column().in(rows))
                .gt(Sql.number(Limits.DIMENSION_CHARACTERS)))
        : Optional.empty();
  }

  /** The refusal of a value that is {@link #tooLong}. */
  RefusedException refusal(String where) {
    return new RefusedException(
        ErrorCode.BAD_RECORD,
        where
            + ", field "
            + dimension.name()
            + ": a value has more than "
            + Limits.DIMENSION_CHARACTERS
            + " characters, which is the limit for a dimension.\n"
            + "Nothing was loaded. Shorten it, or keep the text as an attribute of a characteristic.");
  }

  private Table<?> table() {
    return star.sidTable(dimension);
  }

  private List<Column> columns() {
    return List.of(Star.SID, star.valueColumn(dimension));
  }
}

package io.afterimage.internal.engine;

import com.google.common.collect.Lists;
import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * A filter of very many alternatives. Derby compiles a filter into one Java method, of 64 kB at
 * most.
 */
public final class AnyOf {
  private static final int AT_ONCE = 64;

  private AnyOf() {}

  /** Selects values, each with a name of its own, from the rows that meet any condition. */
  public static Select<Record> select(
      Dialect dialect, List<Field<Object>> values, Table<?> from, List<Condition> conditions) {
    if (conditions.size() <= AT_ONCE) {
      return DSL.select(values).from(from).where(Sql.any(conditions));
    }
    List<Column> flags = new ArrayList<>();
    List<Field<Object>> flagged = new ArrayList<>(values);
    for (List<Condition> some : Lists.partition(conditions, AT_ONCE)) {
      Column flag = new Column("_any" + flags.size(), FieldType.INTEGER);
      flags.add(flag);
      flagged.add(Sql.flag(Sql.any(some)).as(flag.name()));
    }
    Table<?> rows = dialect.apart(DSL.select(flagged).from(from)).asTable("flagged");
    return DSL.select(
            values.stream()
                .map(value -> DSL.field(DSL.name(rows.getName(), value.getName())))
                .toList())
        .from(rows)
        .where(Sql.any(flags.stream().map(flag -> Sql.isSet(flag.in(rows))).toList()));
  }
}

package io.afterimage.internal.mapping;

import io.afterimage.error.ModelException;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.formula.RowCondition;
import io.afterimage.internal.text.Order;
import io.afterimage.model.Check;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jooq.Condition;
import org.jooq.Field;

/**
 * A {@link Check} whose names have been resolved.
 *
 * @param reads the names of the source's fields that it reads
 */
public record CheckRule(Check check, List<String> reads, Test test) {
  /** How a record fails. */
  public sealed interface Test {}

  /** By a condition on its cleansed fields, which are given by name. */
  public record Holds(BiFunction<Dialect, Function<String, Field<Object>>, Condition> failure)
      implements Test {}

  /** By a lookup that finds no row. */
  public record Finds(Derivation.LookedUp lookup) implements Test {}

  /** The other object that it reads. */
  public Optional<StoredObject> consults() {
    return test instanceof Finds finds ? finds.lookup().consults() : Optional.empty();
  }

  /** All that decides its outcome; the name of the object that it reads does not. */
  List<Object> essence() {
    return List.of(
        check.name(),
        check.warns(),
        check.demand() instanceof Check.Exists exists
            ? List.of(consults().orElseThrow().id(), exists.by())
            : check.demand());
  }

  static CheckRule required(Check check, FieldDefinition field) {
    return on(check, field, (dialect, value) -> value.isNull());
  }

  static CheckRule range(Check check, Check.Range range, FieldDefinition field) {
    FieldType type = field.type();
    if (type.equals(FieldType.BOOLEAN)) {
      throw new ModelException(field.name() + " is a boolean, which has no range. Use a condition");
    }
    FieldDefinition bound =
        type.isText() ? FieldDefinition.of(field.name(), Role.PLAIN, FieldType.TEXT) : field;
    Object min = range.min() == null ? null : FieldCleansing.valueOf(bound, range.min());
    Object max = range.max() == null ? null : FieldCleansing.valueOf(bound, range.max());
    if (min != null && max != null && Order.compare(min, max) > 0) {
      throw new ModelException("min is above max, so no value could pass. Swap them");
    }
    return on(
        check,
        field,
        (dialect, value) -> {
          UnaryOperator<Field<Object>> comparable =
              type.isText() ? dialect.operators()::comparableText : UnaryOperator.identity();
          List<Condition> outside = new ArrayList<>();
          if (min != null) {
            outside.add(comparable.apply(value).lt(comparable.apply(dialect.literal(min, type))));
          }
          if (max != null) {
            outside.add(comparable.apply(value).gt(comparable.apply(dialect.literal(max, type))));
          }
          return Sql.any(outside);
        });
  }

  static CheckRule pattern(Check check, Check.Pattern pattern, FieldDefinition field) {
    if (!field.type().isText()) {
      throw new ModelException(
          field.name()
              + " is "
              + field.type()
              + ", and a pattern needs text. Use a range or a condition");
    }
    String regex = PortablePattern.of(pattern.regex());
    return on(
        check,
        field,
        (dialect, value) -> value.isNotNull().andNot(dialect.operators().matches(value, regex)));
  }

  static CheckRule condition(Check check, RowCondition condition) {
    return new CheckRule(
        check,
        List.copyOf(condition.fields()),
        new Holds((dialect, fields) -> condition.toSql(dialect, fields).not()));
  }

  private static CheckRule on(
      Check check, FieldDefinition field, BiFunction<Dialect, Field<Object>, Condition> failure) {
    return new CheckRule(
        check,
        List.of(field.name()),
        new Holds((dialect, fields) -> failure.apply(dialect, fields.apply(field.name()))));
  }
}

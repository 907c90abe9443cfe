package io.afterimage.internal.transfer;

import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.LetterCase;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.formula.RowCondition;
import io.afterimage.model.Conversion;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * What a load does to a value on its way into a field, in SQL. No engine's cast can be trusted to
 * refuse a value, so {@link #misfit} says first whether it would.
 *
 * @param from the type of the value
 * @param like a field that is known to hold the value, if there is one
 */
record Fit(
    Dialect dialect,
    FieldDefinition field,
    boolean trims,
    FieldType from,
    @Nullable FieldDefinition like) {
  /** Whether it may trim or convert a value. */
  boolean converts() {
    return field.type().isText() && !isAsStored();
  }

  /** The value, trimmed and converted. */
  Field<Object> converted(Field<Object> value) {
    if (!converts()) {
      return value;
    }
    Operators operators = dialect.operators();
    boolean trimmed = like != null && (like.isKey() || like.type().kind() == FieldType.Kind.CODE);
    Field<Object> text = trims && !trimmed ? operators.trimStart(operators.trimEnd(value)) : value;
    return switch (field.conversion()) {
      case NONE -> text;
      case ALPHA -> operators.padDigits(text, field.type().size());
      case UPPER ->
          operators.changeCase(
              operators.replace(text, Sql.text("ß"), Sql.text("SS")), LetterCase.UPPER);
    };
  }

  /** Whether a converted value does not fit; absent if all do. */
  Optional<Condition> misfit(Field<Object> value) {
    FieldType type = field.type();
    List<String> tests = new ArrayList<>();
    if (type.isText()) {
      boolean grows = field.conversion() == Conversion.UPPER && !isAsStored();
      if (like == null || grows || characters(like.type()) > characters(type)) {
        tests.add("length(v) > " + characters(type));
      }
    } else if (type.isExactNumber()) {
      if (from.scale() > type.scale()) {
        tests.add("v <> round(v, " + type.scale() + ")");
      }
      if (from.largest().compareTo(type.largest()) > 0) {
        tests.add("v > " + type.largest().toPlainString());
      }
      if (least(from, like != null && like.isFigure()).compareTo(least(type, field.isFigure()))
          < 0) {
        tests.add("v < " + least(type, field.isFigure()).toPlainString());
      }
    }
    return tests.isEmpty()
        ? Optional.empty()
        : Optional.of(
            RowCondition.parse(
                    String.join(" or ", tests), name -> name.equals("v") ? from : null, List.of())
                .toSql(dialect, name -> value));
  }

  private boolean isAsStored() {
    return like != null
        && like.type().kind() == FieldType.Kind.CODE
        && like.type().equals(field.type())
        && like.conversion() == field.conversion();
  }

  private static int characters(FieldType text) {
    return text.kind() == FieldType.Kind.CODE ? text.size() : Limits.VALUE_CHARACTERS;
  }

  /** A whole number reaches one further down than up, unless it must be negatable. */
  private static BigDecimal least(FieldType type, boolean negatable) {
    BigDecimal least = type.largest().negate();
    return negatable || type.kind() == FieldType.Kind.DECIMAL
        ? least
        : least.subtract(BigDecimal.ONE);
  }
}

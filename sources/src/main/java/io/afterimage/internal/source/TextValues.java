package io.afterimage.internal.source;

import io.afterimage.internal.record.SentRecord.Fault;
import io.afterimage.model.FieldDefinition;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Single values as text, outside any file: a point starts the decimal places, and times are in UTC.
 */
public final class TextValues {
  /** The conventions under which {@link HeldCells} reads what {@link #spell} gives. */
  public static final String CONVENTIONS = "point";

  /** A value, or why there is none. */
  public record Reading(@Nullable Object value, @Nullable Fault fault) {}

  private TextValues() {}

  /** A value as {@link #read} gives it back. */
  public static String spell(Object value) {
    return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
  }

  /** A user's text in quotes, cut short, and safe to print. */
  public static String quoted(String text) {
    return Misfit.quoted(text);
  }

  /** Reads text as a cell of a field. */
  public static Reading read(FieldDefinition field, String text) {
    try {
      CellReader reader = CellReader.under(Set.of(CONVENTIONS), ZoneOffset.UTC);
      return new Reading(
          reader.read(new FieldRule(field, field.isKey()), text, CellKind.TEXT), null);
    } catch (Misfit misfit) {
      return new Reading(null, misfit.in(field.name()).fault());
    }
  }
}

package io.afterimage.export;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The one spelling of a value, whatever the format and the locale. */
public final class Cells {
  private Cells() {}

  /** Null for an empty cell. Dates and instants spell themselves as ISO 8601. */
  public static @Nullable String text(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value == null ? null : value.toString();
  }
}

package io.afterimage.internal.extraction;

import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Something found in a text.
 *
 * @param start its first char's index
 * @param end the index after its last
 * @param value its one spelling, unless the text leaves that open
 */
record Entity(
    int start,
    int end,
    @Nullable String value,
    @Nullable LocalDate date,
    @Nullable String currency,
    @Nullable BigDecimal amount) {

  /** One that is neither a date nor an amount. */
  Entity(int start, int end, @Nullable String value) {
    this(start, end, value, null, null, null);
  }
}

package io.afterimage.internal.profile;

import io.afterimage.internal.text.Order;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that is counted of one column while the rows pass. */
final class ColumnTally {
  private final FieldDefinition field;
  private final Frequencies values;
  private final @Nullable Frequencies patterns;
  private final Histogram histogram;
  private @Nullable Object min;
  private @Nullable Object max;

  ColumnTally(FieldDefinition field, HashSpool spool) {
    this.field = field;
    this.values = new Frequencies(spool);
    this.patterns = field.type().isText() ? new Frequencies(spool) : null;
    this.histogram = new Histogram(Scale.of(field.type()));
  }

  /** Where the spool has its values. */
  int lane() {
    return values.lane();
  }

  void add(@Nullable Object value) {
    values.add(value);
    if (patterns != null) {
      patterns.add(value instanceof String text ? Texts.pattern(text) : null);
    }
    if (value != null) {
      histogram.add(value);
      if (min == null || Order.compare(value, min) < 0) {
        min = value;
      }
      if (max == null || Order.compare(value, max) > 0) {
        max = value;
      }
    }
  }

  Profile.Column result(Distinct distinct) {
    return new Profile.Column(
        field.name(),
        field.type(),
        values.empty(),
        values.distinct(distinct),
        min,
        max,
        values.top(2),
        patterns == null ? List.of() : patterns.top(1),
        histogram.result());
  }
}

package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.mapping.Mapping;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says in a refusal which record of its source a transfer could not take. */
record Origin(Mapping mapping) {
  /** The columns that tell one record from all others. */
  List<Column> columns() {
    return isKeyed() ? mapping.source().key() : Technical.ADDRESS;
  }

  /** Names the record whose values start with those of the {@link #columns}. */
  String of(List<@Nullable Object> values) {
    return "transfer "
        + mapping.name()
        + ", "
        + mapping.source().name()
        + " "
        + (isKeyed()
            ? "key " + mapping.source().describeKey(values)
            : "request "
                + values.get(0)
                + ", package "
                + values.get(1)
                + ", record "
                + values.get(2));
  }

  /** What became of the data. */
  String outcome() {
    return "Nothing changed in " + mapping.target().name() + ".";
  }

  RefusedException refusal(
      List<@Nullable Object> values, StoredField field, String cause, String wayOut) {
    return new RefusedException(
        ErrorCode.RESULT_DOES_NOT_FIT,
        of(values)
            + ", field "
            + field.name()
            + ": "
            + cause
            + ".\n"
            + outcome()
            + " "
            + wayOut
            + ".");
  }

  private boolean isKeyed() {
    return !mapping.source().keyFields().isEmpty();
  }
}

package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.SentRecord.Fault;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Says in a refusal which record of its source a transfer could not take. */
record Origin(Mapping mapping) {
  /** The columns that tell one record from all others. */
  List<Column> columns() {
    return isKeyed() ? mapping.source().key() : Technical.ADDRESS;
  }

  /** Says where the record stands whose values start with those of the {@link #columns}. */
  String place(List<@Nullable Object> values) {
    LongFunction<String> locate = mapping.locate();
    if (locate != null
        && values.get(1) instanceof Integer inPackage
        && values.get(2) instanceof Long record) {
      return locate.apply((inPackage - 1L) * Technical.PACKAGE_SIZE + record - 1);
    }
    return mapping.source().name()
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

  /** The refusal of the record at a place. */
  RefusedException refusal(ErrorCode code, String place, Fault fault, @Nullable Throwable cause) {
    String message =
        "transfer %s, %s.\n%s %s."
            .formatted(mapping.name(), words(place, fault), outcome(), fault.wayOut());
    return cause == null
        ? new RefusedException(code, message)
        : new RefusedException(code, message, cause);
  }

  /** What is wrong with a record, without the way out. */
  static String words(Fault fault) {
    return fault.field() == null ? fault.cause() : "field " + fault.field() + ": " + fault.cause();
  }

  /** The same for the record at a place. */
  static String words(String place, Fault fault) {
    String words = words(fault);
    return place + (words.startsWith("field ") ? ", " : ": ") + words;
  }

  private boolean isKeyed() {
    return !mapping.source().keyFields().isEmpty();
  }
}

package io.afterimage.internal.journal;

import io.afterimage.internal.catalog.Tables;
import java.time.Instant;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** What the tables of runs and of steps have in common. */
final class Columns {
  static final Field<String> STATE = Tables.text("state");
  static final Field<Long> STARTED = Tables.number("started");
  static final Field<Long> ENDED = Tables.number("ended");
  static final Field<String> MESSAGE = Tables.text("message");

  /** Half of what the column holds, since Derby counts a character beyond U+FFFF twice. */
  private static final int MESSAGE_CHARACTERS = 1_990;

  private Columns() {}

  /** A Java step's error can hold anything, and PostgreSQL takes no NUL. */
  static @Nullable String storable(@Nullable String message) {
    return message == null
        ? null
        : Tables.shortened(message.replace('\0', ' '), MESSAGE_CHARACTERS);
  }

  static @Nullable Instant instant(@Nullable Long millis) {
    return millis == null ? null : Instant.ofEpochMilli(millis);
  }
}

package io.afterimage.internal.source;

import io.afterimage.model.FieldType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the objects that Java callers send into values. */
final class JavaValues {
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("[-+]?\\d{1,400}(\\.\\d{1,400})?([eE][-+]?\\d{1,4})?");
  private static final Pattern ISO_START = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  private JavaValues() {}

  static @Nullable Object convert(FieldRule field, @Nullable Object value, ZoneId zone) {
    if (value == null) {
      return null;
    }
    Kind kind = field.kind();
    if (value instanceof String text) {
      return kind == Kind.CODE || kind == Kind.TEXT
          ? field.text(text)
          : parse(field, text.strip(), zone);
    }
    Object stored =
        switch (kind) {
          case INTEGER, BIGINT, DECIMAL, DOUBLE -> number(field, value);
          case DATE -> date(value);
          case TIMESTAMP -> timestamp(value, zone);
          case BOOLEAN -> value instanceof Boolean ? value : null;
          case CODE, TEXT -> null;
        };
    return stored != null ? stored : convert(field, unwrap(field, value), zone);
  }

  /** The plainer object that a value stands for. */
  private static @Nullable Object unwrap(FieldRule field, Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.orElse(null);
    }
    if (value instanceof OptionalInt optional) {
      return optional.isPresent() ? optional.getAsInt() : null;
    }
    if (value instanceof OptionalLong optional) {
      return optional.isPresent() ? optional.getAsLong() : null;
    }
    if (value instanceof OptionalDouble optional) {
      return optional.isPresent() ? optional.getAsDouble() : null;
    }
    if (field.field().type().isText()) {
      if (value instanceof Enum<?> constant) {
        return constant.name();
      }
      if (value instanceof CharSequence || value instanceof Character || value instanceof UUID) {
        return value.toString();
      }
    }
    throw new Misfit(
        "the "
            + value.getClass().getSimpleName()
            + " "
            + Misfit.shown(value.toString())
            + " does not fit the type "
            + field.field().type(),
        "Send it as " + field.kind().valueClass().getSimpleName());
  }

  private static @Nullable Object number(FieldRule field, Object value) {
    if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte
        || value instanceof AtomicLong
        || value instanceof AtomicInteger) {
      return field.number(((Number) value).longValue());
    }
    if (value instanceof BigDecimal decimal) {
      return field.number(decimal);
    }
    if (value instanceof Double real) {
      return field.number(real.doubleValue());
    }
    if (value instanceof Float real) {
      // Widening 0.1f would give 0.10000000149011612.
      return field.number(Double.parseDouble(real.toString()));
    }
    return value instanceof BigInteger whole ? field.number(new BigDecimal(whole)) : null;
  }

  private static @Nullable LocalDate date(Object value) {
    return value instanceof LocalDate date ? FieldRule.date(date) : null;
  }

  private static @Nullable Instant timestamp(Object value, ZoneId zone) {
    if (value instanceof Instant instant) {
      return FieldRule.timestamp(instant);
    }
    if (value instanceof OffsetDateTime time) {
      return FieldRule.timestamp(time.toInstant());
    }
    if (value instanceof ZonedDateTime time) {
      return FieldRule.timestamp(time.toInstant());
    }
    return value instanceof LocalDateTime time ? FieldRule.timestamp(time, zone) : null;
  }

  /** A lone string has no file around it to settle doubts, so only plain spellings count. */
  private static @Nullable Object parse(FieldRule field, String text, ZoneId zone) {
    if (text.isEmpty()) {
      return null;
    }
    Object value =
        switch (field.kind()) {
          case BOOLEAN ->
              text.equals("true") || text.equals("false") ? Boolean.valueOf(text) : null;
          case DATE, TIMESTAMP -> parseTime(field.kind(), text, zone);
          default ->
              PLAIN_NUMBER.matcher(text).matches() ? field.number(new BigDecimal(text)) : null;
        };
    if (value == null) {
      throw new Misfit(
          Misfit.quoted(text) + " is not a plainly written " + field.field().type(),
          "Send it as "
              + field.kind().valueClass().getSimpleName()
              + ", or spell it as that class prints it");
    }
    return value;
  }

  private static @Nullable Object parseTime(Kind kind, String text, ZoneId zone) {
    TimeSpelling time = ISO_START.matcher(text).lookingAt() ? TimeSpelling.parse(text) : null;
    if (time == null || time.date() == null) {
      return null;
    }
    if (kind == Kind.TIMESTAMP) {
      return time.on(time.date(), zone);
    }
    return time.time() == null ? FieldRule.date(time.date()) : null;
  }
}

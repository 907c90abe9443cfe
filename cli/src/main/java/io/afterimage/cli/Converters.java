package io.afterimage.cli;

import io.afterimage.error.ModelException;
import io.afterimage.model.Durations;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Option values that need more than picocli's own reading, or better words for a refusal. */
final class Converters {
  private Converters() {}

  /** A number and a unit, such as 30d. */
  static final class Age implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String value) {
      try {
        return Durations.parse(value);
      } catch (ModelException malformed) {
        throw refusal(value, "an age: give a number and s, m, h, d or w, such as 30d");
      }
    }
  }

  /** A time zone, by its name or its offset. */
  static final class Zone implements ITypeConverter<ZoneId> {
    @Override
    public ZoneId convert(String value) {
      try {
        return ZoneId.of(value);
      } catch (DateTimeException unknown) {
        throw refusal(
            value, "a time zone: give a name such as Europe/Berlin, or an offset such as +02:00");
      }
    }
  }

  private static TypeConversionException refusal(String value, String expected) {
    return new TypeConversionException("'" + value + "' is not " + expected);
  }
}

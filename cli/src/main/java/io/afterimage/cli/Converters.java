package io.afterimage.cli;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Option values that need more than picocli's own reading, or better words for a refusal. */
final class Converters {
  private Converters() {}

  /** A number and a unit, such as 30d. */
  static final class Age implements ITypeConverter<Duration> {
    private static final Pattern AGE = Pattern.compile("(\\d{1,5})([smhdw])");

    @Override
    public Duration convert(String value) {
      Matcher age = AGE.matcher(value);
      if (!age.matches()) {
        throw refusal(value, "an age: give up to 5 digits and s, m, h, d or w, such as 30d");
      }
      long count = Long.parseLong(age.group(1));
      return switch (age.group(2)) {
        case "s" -> Duration.ofSeconds(count);
        case "m" -> Duration.ofMinutes(count);
        case "h" -> Duration.ofHours(count);
        case "d" -> Duration.ofDays(count);
        default -> Duration.ofDays(7 * count);
      };
    }
  }

  /** A tab is awkward to type, so it has a name. */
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

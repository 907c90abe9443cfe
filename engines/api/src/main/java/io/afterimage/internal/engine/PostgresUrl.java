package io.afterimage.internal.engine;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JDBC URL of PostgreSQL, parted from its password. That driver quotes URLs in its log and its
 * exceptions, so it gets none that has a password, or a misspelt one.
 */
public record PostgresUrl(String address, @Nullable String password) {
  private static final Pattern PASSWORD = Pattern.compile("(?i)(?<=[?&;])password=([^&]*)&?");
  private static final Pattern STRAY_PASSWORD = Pattern.compile("(?i)password\\s*=");
  private static final String HOST = "(\\[[^]/@]*]|[^:/?@,]*)(:\\d{1,5})?";

  /** Leaves no room for {@code user:password@} before the host. */
  private static final Pattern SHAPE =
      Pattern.compile(
          "jdbc:postgresql:(//" + HOST + "(," + HOST + ")*/[^/?@]*|/{0,2}|[^/?@]+)(\\?.*)?");

  /** Parts a URL, or refuses it. */
  public static PostgresUrl parse(String url) {
    Matcher inUrl = PASSWORD.matcher(url);
    String password = inUrl.find() ? decode(inUrl.group(1)) : null;
    String address = inUrl.replaceAll("");
    if (address.toLowerCase(Locale.ROOT).contains("sslpassword=")) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "The URL holds sslpassword, which the driver would write to its log. Use sslpasswordcallback, or open a DataSource.");
    }
    if (STRAY_PASSWORD.matcher(address).find() || !SHAPE.matcher(address).matches()) {
      throw malformed();
    }
    return new PostgresUrl(address, password);
  }

  @Override
  public String toString() {
    return address;
  }

  private static String decode(String password) {
    try {
      return URLDecoder.decode(password, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException quotingThePassword) {
      throw malformed();
    }
  }

  /** The refusal of a URL, which does not quote it. */
  public static RefusedException malformed() {
    return new RefusedException(
        ErrorCode.NOT_FOUND,
        "That is not a PostgreSQL URL. Write it as jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&currentSchema=SCHEMA, with %25 for a percent sign.");
  }
}

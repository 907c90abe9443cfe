package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.PostgresUrl;
import io.afterimage.model.DatabaseOrigin;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A connection to a source's database. Its credentials reach the driver, and no message. */
final class DatabaseLink implements AutoCloseable {
  private static final String POSTGRES = "jdbc:postgresql:";
  private static final Pattern SECRET_IN_URL =
      Pattern.compile("(?i)(?:password|pwd|secret|token)\\w*=([^&;]+)|[:/]([^:/@]+)@");

  private final String source;
  private final Map<String, String> environment;
  private final List<String> secrets = new ArrayList<>();
  private final Connection connection;

  DatabaseLink(String source, DatabaseOrigin.Login login, Map<String, String> environment) {
    this.source = source;
    this.environment = environment;
    String url = login.url() == null ? secret(login.urlVariable()) : login.url();
    for (Matcher found = SECRET_IN_URL.matcher(url); found.find(); ) {
      secrets.add(found.group(found.group(1) == null ? 2 : 1));
    }
    Properties credentials = new Properties();
    if (login.userVariable() != null) {
      credentials.setProperty("user", variable(login.userVariable()));
    }
    if (login.passwordVariable() != null) {
      credentials.setProperty("password", secret(login.passwordVariable()));
    }
    if (url.startsWith(POSTGRES)) {
      url = movePassword(url, credentials);
    }
    try {
      this.connection = driver(url).connect(url, credentials);
    } catch (SQLException failure) {
      throw failed(failure, "Check that the database runs, and the source's url and credentials");
    }
    // Both are wishes that some drivers turn down. PostgreSQL streams only in a transaction.
    Failures.closeQuietly(() -> connection.setReadOnly(true));
    Failures.closeQuietly(() -> connection.setAutoCommit(false));
  }

  Connection connection() {
    return connection;
  }

  /** What the database said. The driver's exception may quote the URL, so it is left behind. */
  RefusedException failed(SQLException failure, String wayOut) {
    String said = String.valueOf(failure.getMessage());
    for (String secret : secrets) {
      said = secret.isEmpty() ? said : said.replace(secret, "***");
    }
    return refusal(said.lines().findFirst().orElse("").replaceFirst("\\.$", ""), wayOut);
  }

  RefusedException refusal(String cause, String wayOut) {
    return new Misfit(cause, wayOut).at("source " + source, ErrorCode.SOURCE_FAILED);
  }

  @Override
  public void close() {
    Failures.closeQuietly(connection::rollback);
    Failures.closeQuietly(connection);
  }

  /** Gives a URL of PostgreSQL without its password, which joins the credentials. */
  private String movePassword(String url, Properties credentials) {
    try {
      PostgresUrl parts = PostgresUrl.parse(url);
      if (parts.password() != null) {
        secrets.add(parts.password());
        credentials.setProperty("password", parts.password());
      }
      return parts.address();
    } catch (RefusedException refused) {
      throw new RefusedException(
          ErrorCode.SOURCE_FAILED, "source " + source + ": " + refused.getMessage());
    }
  }

  /** PostgreSQL's driver logs each URL that it is shown, so it sees none but its own. */
  private Driver driver(String url) throws SQLException {
    for (Driver driver : DriverManager.drivers().toList()) {
      boolean isPostgres = driver.getClass().getName().equals("org.postgresql.Driver");
      if ((!isPostgres || url.startsWith(POSTGRES)) && driver.acceptsURL(url)) {
        return driver;
      }
    }
    throw refusal(
        "no JDBC driver accepts its URL",
        "Check the URL, or put the driver's jar on the class path: for the command, name it in AFTERIMAGE_DRIVERS");
  }

  private String secret(@Nullable String name) {
    String value = variable(name);
    secrets.add(value);
    return value;
  }

  private String variable(@Nullable String name) {
    String value = environment.get(String.valueOf(name));
    if (value == null) {
      throw refusal(
          "the environment has no variable " + name, "Set it, and run the transfer again");
    }
    return value;
  }
}

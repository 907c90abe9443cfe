package io.afterimage.internal.postgresql;

import io.afterimage.internal.engine.PostgresUrl;
import java.util.Map;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;

/** Finds the server that a JDBC URL names. */
final class ServerUrl {
  private ServerUrl() {}

  /** The server at a URL, with the password from there or else from {@code PGPASSWORD}. */
  static PGSimpleDataSource parse(String url, Map<String, String> environment) {
    PostgresUrl parts = PostgresUrl.parse(url);
    if (Driver.parseURL(parts.address(), null) == null) {
      throw PostgresUrl.malformed();
    }
    PGSimpleDataSource server = new PGSimpleDataSource();
    server.setUrl(parts.address());
    String password = parts.password() == null ? environment.get("PGPASSWORD") : parts.password();
    if (password != null) {
      server.setPassword(password);
    }
    return server;
  }
}

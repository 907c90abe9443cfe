package io.afterimage.internal.opening;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.StoredFormat;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.EngineProvider;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * An open catalog.
 *
 * @param engine the engine's name
 * @param claim released after the catalog
 */
public record Connected(String engine, Catalog catalog, AutoCloseable claim)
    implements AutoCloseable {
  private static final String UNNAMED = "in this database";

  /** Opens the database at a JDBC URL. */
  public static Connected to(String url, Map<String, String> environment, Duration wait) {
    EngineProvider engine = Engines.of(url);
    return open(
        engine,
        () -> Catalog.open(engine.open(url, true, environment), UNNAMED, wait),
        claim(engine, url, wait));
  }

  /** Opens the warehouse on a database server, and refuses to make one. */
  public static Connected toExisting(String url, Map<String, String> environment, Duration wait) {
    EngineProvider provider = Engines.of(url);
    Engine engine = provider.open(url, false, environment);
    return open(
        provider,
        () -> {
          try (Session session = engine.openSession()) {
            if (!session.read(() -> StoredFormat.isThere(session))) {
              throw new RefusedException(
                  ErrorCode.NOT_FOUND,
                  "There is no warehouse in that schema. Check the URL's currentSchema.");
            }
          } catch (RuntimeException failure) {
            engine.close();
            throw failure;
          }
          return Catalog.open(engine, UNNAMED, wait);
        },
        () -> {});
  }

  /** Opens the database behind some connections. */
  public static Connected to(DataSource connections, Duration wait) {
    String url;
    try (Connection connection = connections.getConnection()) {
      url = connection.getMetaData().getURL();
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
    EngineProvider engine = Engines.of(url);
    return open(
        engine,
        () -> Catalog.open(engine.open(connections), UNNAMED, wait),
        claim(engine, url, wait));
  }

  /** Takes the claim over, also if opening fails. */
  static Connected open(EngineProvider provider, Supplier<Catalog> catalog, AutoCloseable claim) {
    try {
      return new Connected(provider.name(), catalog.get(), claim);
    } catch (RuntimeException | Error failure) {
      Failures.closeQuietly(claim);
      throw failure;
    }
  }

  private static AutoCloseable claim(EngineProvider engine, String url, Duration wait) {
    String database = url.split(";", -1)[0];
    boolean nameless = database.endsWith(":");
    return Engines.isEmbedded(engine) && !nameless ? Claim.inProcess(database, wait) : () -> {};
  }

  @Override
  public void close() {
    catalog.close();
    Failures.closeQuietly(claim);
  }
}

package io.afterimage.internal.postgresql;

import com.zaxxer.hikari.HikariDataSource;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.EngineProvider;
import io.afterimage.internal.engine.Session;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** Opens PostgreSQL, where many processes share one warehouse. */
public final class PostgresProvider implements EngineProvider {
  /** The highest max_connections there is, so that only the server sets a limit. */
  private static final int CONNECTIONS = 262_143;

  private static final Duration CONNECTION_WAIT = Duration.ofSeconds(10);

  /** The least that the pool takes. It looks for idle connections twice a minute. */
  private static final Duration IDLE_LIFE = Duration.ofSeconds(10);

  @Override
  public String name() {
    return "postgresql";
  }

  @Override
  public Optional<String> embeddedUrl(Path folder) {
    return Optional.empty();
  }

  @Override
  public Engine open(String url, boolean create, Map<String, String> environment) {
    PGSimpleDataSource server = ServerUrl.parse(url, environment);
    prepare(server, create ? server.getCurrentSchema() : null);
    HikariDataSource pool = new HikariDataSource();
    pool.setDataSource(server);
    pool.setMaximumPoolSize(CONNECTIONS);
    pool.setMinimumIdle(0);
    pool.setIdleTimeout(IDLE_LIFE.toMillis());
    pool.setConnectionTimeout(CONNECTION_WAIT.toMillis());
    return new PostgresEngine(pool, pool);
  }

  @Override
  public Engine open(DataSource connections) {
    prepare(connections, null);
    return new PostgresEngine(connections, () -> {});
  }

  /** Connects without the pool, which would retry a wrong address or password for long. */
  private static void prepare(DataSource server, @Nullable String schema) {
    try (Session session = new PostgresEngine(server, () -> {}).openSession()) {
      DSLContext sql = session.sql();
      session.locks().hold("schema");
      session.prepare(
          () -> {
            if (!"UTF8".equals(sql.fetchValue("show server_encoding"))) {
              throw new RefusedException(
                  ErrorCode.NOT_APPLICABLE,
                  "The database does not store UTF-8. Create one with the encoding UTF8.");
            }
            if (schema != null && sql.fetchValue("select current_schema()") == null) {
              // The server reads the name as it reads a search path: folded, unless quoted.
              Object name = sql.fetchValue("select (parse_ident(?))[1]", schema.split(",", -1)[0]);
              sql.execute("create schema if not exists {0}", DSL.name(String.valueOf(name)));
            }
            return true;
          });
    }
  }
}

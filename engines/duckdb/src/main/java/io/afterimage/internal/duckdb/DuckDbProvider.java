package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.EngineProvider;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;

/** Opens DuckDB, the default engine. */
public final class DuckDbProvider implements EngineProvider {

  @Override
  public String name() {
    return "duckdb";
  }

  @Override
  public Optional<String> embeddedUrl(Path folder) {
    return Optional.of("jdbc:duckdb:" + folder.resolve("afterimage.duckdb"));
  }

  @Override
  public Engine open(String url, boolean create, Map<String, String> environment) {
    return DuckDbEngine.open(url, create, environment);
  }

  @Override
  public Engine open(DataSource connections) {
    return new DuckDbEngine(connections::getConnection, () -> {}, false);
  }
}

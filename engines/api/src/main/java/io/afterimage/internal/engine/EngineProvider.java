package io.afterimage.internal.engine;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import javax.sql.DataSource;

/**
 * Opens one kind of engine. Found by {@link ServiceLoader}, so users ship only the one they use.
 */
public interface EngineProvider {

  /** The engine of this name, if it is on the class path. */
  static Optional<EngineProvider> named(String name) {
    return ServiceLoader.load(EngineProvider.class, EngineProvider.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .filter(engine -> engine.name().equals(name))
        .findFirst();
  }

  /** The name in {@code init --engine} and in JDBC URLs. */
  String name();

  /** The URL of a database in this folder; empty for an engine that runs as a server. */
  Optional<String> embeddedUrl(Path folder);

  /**
   * Opens a database.
   *
   * @param create whether it is made if it is not there
   */
  Engine open(String url, boolean create, Map<String, String> environment);

  /** Works on connections that the caller provides, and leaves their database open. */
  Engine open(DataSource connections);
}

package io.afterimage.internal.opening;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.EngineProvider;
import io.afterimage.internal.engine.JooqStartup;
import io.afterimage.model.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;

/** The engines on the class path. */
public final class Engines {
  private Engines() {}

  /** The engine of a name or a JDBC URL. No message quotes a URL, which may hold a password. */
  public static EngineProvider of(String nameOrUrl) {
    JooqStartup.begin();
    String[] parts = Names.fold(nameOrUrl).split(":", -1);
    String name = parts.length > 1 && parts[0].equals("jdbc") ? parts[1] : parts[0];
    List<EngineProvider> all =
        ServiceLoader.load(EngineProvider.class, Engines.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
    return all.stream()
        .filter(engine -> engine.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new RefusedException(
                    ErrorCode.NOT_FOUND,
                    "There is no engine "
                        + (name.matches("\\w{1,20}") ? name : "of that name")
                        + " here. Choose duckdb, derby or a URL that starts with jdbc:postgresql:"
                        + (all.size() < 3
                            ? ", and add its artifact afterimage-engine-NAME to the class path."
                            : "")));
  }

  static boolean isEmbedded(EngineProvider engine) {
    return engine.embeddedUrl(Path.of("")).isPresent();
  }
}

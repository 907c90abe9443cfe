package io.afterimage.internal.derby;

import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.EngineProvider;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.NewDatabase;
import java.io.File;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;

/** Opens Apache Derby, the engine with no native code. */
public final class DerbyProvider implements EngineProvider {
  /**
   * Where Derby's own log goes, unless the program has chosen; it would litter the working folder.
   */
  public static final OutputStream NO_LOG = OutputStream.nullOutputStream();

  // Early, because whatever lists the JDBC drivers starts Derby, on any engine.
  static {
    System.getProperties()
        .putIfAbsent("derby.stream.error.field", DerbyProvider.class.getName() + ".NO_LOG");
  }

  @Override
  public String name() {
    return "derby";
  }

  @Override
  public Optional<String> embeddedUrl(Path folder) {
    return Optional.of("jdbc:derby:" + folder.resolve("derby"));
  }

  @Override
  public Engine open(String url, boolean create, Map<String, String> environment) {
    String place = url.substring("jdbc:derby:".length());
    if (create && !place.contains(";") && new File(place).isAbsolute()) {
      NewDatabase.makeIfAbsent(Path.of(place), DerbyProvider::make);
    }
    try {
      DriverManager.getConnection(create ? url + ";create=true" : url).close();
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
    return new DerbyEngine(
        () -> DriverManager.getConnection(url), () -> shutDown(url.split(";", -1)[0]));
  }

  @Override
  public Engine open(DataSource connections) {
    return new DerbyEngine(connections::getConnection, () -> {});
  }

  private static void make(Path place) throws SQLException {
    String url = "jdbc:derby:" + place;
    DriverManager.getConnection(url + ";create=true").close();
    shutDown(url);
  }

  private static void shutDown(String url) throws SQLException {
    try {
      DriverManager.getConnection(url + ";shutdown=true").close();
    } catch (SQLException end) {
      // Derby reports even a clean shutdown as an exception.
      if (!"08006".equals(end.getSQLState())) {
        throw end;
      }
    }
  }
}

package io.afterimage.internal.duckdb;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.LocalLocks;
import io.afterimage.internal.engine.NewDatabase;
import io.afterimage.internal.engine.Session;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** An open DuckDB database. */
final class DuckDbEngine implements Engine {
  private static final int IDLE_LINES = 4;

  private final Connections connections;
  private final AutoCloseable database;
  private final Deque<Line> idle = new ArrayDeque<>();
  private int mostIdle;
  private final Vacuum vacuum = new Vacuum();
  private final LocalLocks locks = new LocalLocks();
  private final RowsFunction rowsFunction = new RowsFunction();

  interface Connections {
    Connection open() throws SQLException;
  }

  DuckDbEngine(Connections connections, AutoCloseable database, boolean ownsConnections) {
    this.mostIdle = ownsConnections ? IDLE_LINES : 0;
    this.connections = connections;
    this.database = database;
    try (Connection connection = connections.open()) {
      rowsFunction.register(connection);
      Failures.closeQuietly(UnpackedLibrary::unlink);
    } catch (SQLException failure) {
      close();
      throw Failures.of(failure);
    }
  }

  static DuckDbEngine open(String url, boolean create, Map<String, String> environment) {
    String file = url.substring("jdbc:duckdb:".length()).split(";", -1)[0];
    boolean onDisk = !file.isEmpty() && !file.startsWith(":memory:") && !file.startsWith("memory:");
    if (onDisk && !create && !Files.exists(Path.of(file))) {
      throw new RefusedException(
          ErrorCode.NOT_FOUND,
          "The warehouse's database " + file + " is missing. Restore it from a copy.");
    }
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    // Rewriting row groups at every checkpoint would double the cost of a delta: see Vacuum.
    settings.setProperty("max_vacuum_tasks", "0");
    // A row group is compressed while it is still in the processor's cache, and its memory reused.
    settings.setProperty("write_buffer_row_group_count", "1");
    // Bit packing stores runs as well, so trying both would only cost time.
    settings.setProperty("disabled_compression_methods", "rle");
    if (onDisk && url.equals("jdbc:duckdb:" + file) && new File(file).isAbsolute()) {
      NewDatabase.makeIfAbsent(
          Path.of(file),
          place -> new DuckDBDriver().connect("jdbc:duckdb:" + place, settings).close());
    }
    try {
      DuckDBConnection root = (DuckDBConnection) new DuckDBDriver().connect(url, settings);
      if (onDisk) {
        Failures.closeQuietly(() -> removeSpill(Path.of(file + ".tmp")));
      }
      DuckDbEngine engine = new DuckDbEngine(root::duplicate, root, true);
      try {
        if (!url.contains("memory_limit=")) {
          MemoryLimit.set(root, environment);
        }
        return engine;
      } catch (SQLException | RuntimeException failure) {
        engine.close();
        throw failure;
      }
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  /** A process that was killed leaves what it had spilled to disk. */
  private static void removeSpill(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  @Override
  public Session openSession() {
    try {
      Line line = takeIdle();
      return new DuckDbSession(
          line != null ? line : new Line(connections.open()),
          this::giveBack,
          locks.forSession(),
          rowsFunction,
          vacuum);
    } catch (SQLException failure) {
      throw Failures.of(failure);
    }
  }

  @Override
  public void close() {
    List<Line> lines;
    synchronized (idle) {
      mostIdle = 0;
      lines = List.copyOf(idle);
      idle.clear();
    }
    lines.forEach(line -> Failures.closeQuietly(line.connection()));
    Failures.closeQuietly(database);
  }

  private @Nullable Line takeIdle() {
    synchronized (idle) {
      return idle.poll();
    }
  }

  private void giveBack(Line line) {
    boolean reusable = line.reset();
    synchronized (idle) {
      if (reusable && idle.size() < mostIdle) {
        idle.push(line);
        return;
      }
    }
    Failures.closeQuietly(line.connection());
  }
}

package io.afterimage.internal.opening;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.error.StorageException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.StoredFormat;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.EngineProvider;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A folder that holds an embedded warehouse, or points to one on a server. */
public record WarehouseFolder(Path folder, Map<String, String> environment, Duration lockWait) {
  private static final String DESCRIPTION = "warehouse.properties";
  private static final String FORMAT = "format";
  private static final String ENGINE = "engine";
  private static final String DEFAULT_ENGINE = "duckdb";
  private static final Pattern URL_SYNTAX = Pattern.compile("[;?]");
  private static final Pattern SECRET = Pattern.compile("(?i)password[^=&]*=|//[^/?]*@");

  /** The description is written last, so a folder without one has no warehouse yet. */
  public static boolean holdsWarehouse(Path folder) {
    return Files.exists(folder.resolve(DESCRIPTION));
  }

  /** Opens the folder's warehouse, or makes one on the default engine. */
  public Connected openOrCreate() {
    return holdsWarehouse(folder) ? open(describedEngine(), false) : make(DEFAULT_ENGINE, true);
  }

  /** Opens the folder's warehouse, and refuses to make one. */
  public Connected openExisting() {
    if (!holdsWarehouse(folder)) {
      throw new RefusedException(
          ErrorCode.NOT_FOUND, "There is no warehouse in " + folder + ". Check the path.");
    }
    return open(describedEngine(), false);
  }

  /** Makes a warehouse on an engine, named or given by its URL. */
  public Connected create(String engine) {
    refuseIfThere();
    return make(engine, false);
  }

  /**
   * Opens the database that a migration is to fill: a new one, or the one that the folder names.
   * The caller must find out whether that is unfinished, and then {@link #describe} it.
   */
  public Connected receive(String engine) {
    boolean known = holdsWarehouse(folder);
    if (known && !describedEngine().equals(described(engine))) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          folder
              + " has a warehouse on another engine, which was left as it is. Choose another folder, or to resume, the --engine of the interrupted run.");
    }
    // Whoever holds it has a finished warehouse or is filling it, and waiting would change neither.
    return new WarehouseFolder(folder, environment, Duration.ZERO)
        .open(
            described(engine),
            !known,
            opened -> Catalog.openToFill(opened, folder.toString(), lockWait));
  }

  /** An engine as a description names it. */
  private static String described(String engine) {
    if (SECRET.matcher(engine).find()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "The URL holds a password, and a password is never stored. Leave it out, and set PGPASSWORD or use ~/.pgpass.");
    }
    EngineProvider provider = Engines.of(engine);
    if (Engines.isEmbedded(provider) == engine.startsWith("jdbc:")) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          Engines.isEmbedded(provider)
              ? provider.name() + " lives in the warehouse's folder. Give its name, not a URL."
              : provider.name()
                  + " needs a URL, such as jdbc:postgresql://localhost/DATABASE?user=NAME&currentSchema=SCHEMA.");
    }
    return Engines.isEmbedded(provider) ? provider.name() : engine;
  }

  private Connected make(String engine, boolean mayJoin) {
    Connected connected = open(described(engine), true);
    try {
      // Another process may have made it while this one waited for the folder.
      if (!mayJoin) {
        refuseIfThere();
      }
      describe(engine);
      return connected;
    } catch (RuntimeException failure) {
      connected.close();
      throw failure;
    }
  }

  private Connected open(String engine, boolean create) {
    return open(engine, create, opened -> Catalog.open(opened, folder.toString(), lockWait));
  }

  private Connected open(String engine, boolean create, Function<Engine, Catalog> opening) {
    EngineProvider provider = Engines.of(engine);
    Path place = folder.toAbsolutePath().normalize();
    Optional<String> embedded = provider.embeddedUrl(place);
    if (embedded.isPresent() && URL_SYNTAX.matcher(place.toString()).find()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "The path "
              + place
              + " has a semicolon or a question mark, which an embedded engine takes for the start of options. Choose another folder.");
    }
    try {
      AutoCloseable claim =
          embedded.isPresent()
              ? Claim.onFolder(Files.createDirectories(place), lockWait)
              : () -> {};
      return Connected.open(
          provider,
          () -> opening.apply(provider.open(embedded.orElse(engine), create, environment)),
          claim);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  /** Refuses a newer format before any engine could touch its files. */
  private String describedEngine() {
    Properties description = new Properties();
    try (InputStream file = Files.newInputStream(folder.resolve(DESCRIPTION))) {
      description.load(file);
    } catch (IOException failure) {
      throw unusable(failure);
    }
    String format = description.getProperty(FORMAT, "").strip();
    if (format.matches("\\d{1,9}")) {
      StoredFormat.refuseIfNewer(Integer.parseInt(format), folder.toString());
      String engine = description.getProperty(ENGINE);
      if (engine != null) {
        return engine;
      }
    }
    throw new RefusedException(
        ErrorCode.NOT_FOUND,
        folder.resolve(DESCRIPTION)
            + " is damaged: it must name the format and the engine. Restore it from a copy.");
  }

  /** Makes the folder one that holds a warehouse on this engine. */
  public void describe(String engine) {
    Properties description = new Properties();
    description.setProperty(FORMAT, Integer.toString(StoredFormat.CURRENT));
    description.setProperty(ENGINE, described(engine));
    try {
      Path draft = Files.createDirectories(folder).resolve(DESCRIPTION + ".new");
      try (OutputStream file =
          Files.newOutputStream(
              draft,
              StandardOpenOption.CREATE,
              StandardOpenOption.TRUNCATE_EXISTING,
              StandardOpenOption.SYNC)) {
        description.store(file, "An Afterimage warehouse");
      }
      Files.move(draft, folder.resolve(DESCRIPTION), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  /** Refuses a folder that holds a warehouse. */
  public void refuseIfThere() {
    if (holdsWarehouse(folder)) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          folder + " has a warehouse already, which was left as it is. Choose another folder.");
    }
  }

  private StorageException unusable(IOException failure) {
    return new StorageException(
        "The folder "
            + folder
            + " cannot be used for a warehouse: "
            + failure
            + "\nChoose one that you can write to.",
        failure);
  }
}

package io.afterimage.internal.migration;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.afterimage.MigrationOptions;
import io.afterimage.MigrationReport;
import io.afterimage.Warehouse;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.opening.Connected;
import io.afterimage.internal.opening.Engines;
import io.afterimage.internal.opening.WarehouseFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;

/** One run: from a warehouse or a backup, to a warehouse or a backup. */
public final class Migration {
  /** Where a receiver's folder has the pieces until they are verified. */
  private static final String PIECES = "migration.unfinished";

  private final MigrationOptions options;
  private final long started = System.nanoTime();
  private Duration senderHeld = Duration.ZERO;
  private List<String> foreignTables = List.of();

  /** Who takes the pieces as they are read. */
  private interface Taker {
    CompletableFuture<?> take(Shipment shipment, PieceFiles files, Workers workers);
  }

  /** A run that starts now. */
  public Migration(MigrationOptions options) {
    this.options = options;
  }

  /** See {@link Warehouse#migrate}. */
  public MigrationReport migrate(Connected sender, Path to, String engine) {
    refuseEarly(sender);
    try (Receiver receiver = Receiver.in(folderAt(to), engine)) {
      Path pieces = to.resolve(PIECES);
      remove(pieces);
      Shipment shipment = send(sender, Files.createDirectories(pieces), receiver::take);
      remove(pieces);
      receiver.unseal();
      return closing(receiver, shipment);
    } catch (IOException failure) {
      throw Failures.of(failure);
    }
  }

  /** See {@link Warehouse#backup}. */
  public MigrationReport backup(Connected sender, Path to) {
    refuseEarly(sender);
    try {
      BackupFolder backup = new BackupFolder(to);
      backup.prepare();
      Shipment shipment = send(sender, to, backup::take);
      shipment.manifest().write(to);
      return report(shipment, table -> 0);
    } catch (IOException failure) {
      throw Failures.of(failure);
    }
  }

  /** See {@link Warehouse#restore}. */
  public MigrationReport restore(Path backup, Path to, String engine) {
    if (!options.objects().isEmpty()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "A backup is restored whole. Restore it, and then migrate the objects that you want.");
    }
    Engines.of("duckdb");
    try (PieceFiles files = new PieceFiles(backup)) {
      Shipment shipment;
      try (Workers workers = workers()) {
        shipment = new BackupFolder(backup).open(files, workers);
      }
      try (Receiver receiver = Receiver.in(folderAt(to), engine)) {
        try (Workers workers = workers()) {
          workers.await(receiver.take(shipment, files, workers));
        }
        remove(to.resolve(PIECES));
        receiver.unseal();
        return closing(receiver, shipment);
      }
    } catch (IOException failure) {
      throw Failures.of(failure);
    }
  }

  /** Before anything is made: an unknown object, or no DuckDB for the Parquet files. */
  private void refuseEarly(Connected sender) {
    Engines.of("duckdb");
    sender.catalog().readModel((session, definitions) -> Choice.of(definitions, options.objects()));
  }

  private Shipment send(Connected sender, Path folder, Taker taker) {
    Catalog catalog = sender.catalog();
    try (PieceFiles files = new PieceFiles(folder);
        SenderView view = SenderView.of(catalog, options.jobs());
        Workers workers = workers()) {
      Sender.Inventory inventory =
          view.read(
              session ->
                  new Sender(session, catalog.definitions(session), options.objects())
                      .inventory(sender.engine()));
      foreignTables = inventory.foreign();
      Shipment shipment = inventory.read(view, files, workers);
      CompletableFuture<?> taken = taker.take(shipment, files, workers);
      workers.await(shipment.whenRead());
      view.release();
      options.onRelease().run();
      senderHeld = elapsed();
      workers.await(taken);
      return shipment;
    }
  }

  /** Closing an embedded engine writes what it still has in memory, which is part of the time. */
  private MigrationReport closing(Receiver receiver, Shipment shipment) {
    receiver.close();
    return report(shipment, receiver::keptRows);
  }

  private MigrationReport report(Shipment shipment, ToLongFunction<String> keptRows) {
    return new MigrationReport(
        Instant.parse(shipment.head().taken()),
        shipment.head().objects(),
        shipment.tables().stream()
            .map(
                lot ->
                    new MigrationReport.MovedTable(
                        lot.outline().name(),
                        lot.outline().rows(),
                        lot.tally().hex(),
                        keptRows.applyAsLong(lot.outline().name())))
            .toList(),
        foreignTables,
        senderHeld,
        elapsed());
  }

  private Workers workers() {
    return new Workers(options.jobs(), options.progress());
  }

  private WarehouseFolder folderAt(Path folder) {
    return new WarehouseFolder(
        folder, options.receiver().environment(), options.receiver().lockWait());
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  private static void remove(Path folder) throws IOException {
    if (Files.exists(folder)) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}

package io.afterimage.internal.migration;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StoredFormat;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.layout.Extract;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.internal.modelling.StoreKinds;
import io.afterimage.internal.opening.Connected;
import io.afterimage.internal.opening.WarehouseFolder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A new warehouse while it is filled. Nobody can open it until every table is verified. */
final class Receiver implements AutoCloseable {
  private final Connected connected;
  private final Catalog catalog;
  private final Map<String, Long> keptRows = new ConcurrentHashMap<>();
  private @Nullable Session holder;
  private boolean resumes;

  private Receiver(Connected connected) {
    this.connected = connected;
    this.catalog = connected.catalog();
  }

  /** Makes the warehouse, or takes up one that an interrupted run has left. */
  static Receiver in(WarehouseFolder folder, String engine) {
    Receiver receiver = new Receiver(folder.receive(engine));
    try {
      receiver.seal(folder);
      folder.describe(engine);
      return receiver;
    } catch (RuntimeException | Error failure) {
      receiver.close();
      throw failure;
    }
  }

  /** Sets the workers to move, convert and verify each table as soon as its pieces are there. */
  CompletableFuture<?> take(Shipment shipment, PieceFiles files, Workers workers) {
    // What an earlier run has left can be judged only against the whole shipment.
    CompletableFuture<Groundwork> laid =
        (resumes
                ? shipment.whenRead()
                : Workers.all(shipment.catalog().stream().flatMap(lot -> lot.reads().stream())))
            .thenCompose(
                read ->
                    workers.submit(
                        Phase.MOVE,
                        shipment.catalog().get(0).outline(),
                        () ->
                            inBulk(
                                session ->
                                    new Groundwork(session, shipment, files)
                                        .lay(catalog.uncachedDefinitions(session), workers))));
    return laid.thenCompose(
        groundwork ->
            Workers.all(
                shipment.data().stream()
                    .map(lot -> new Arrival(lot, groundwork, files, workers).start())));
  }

  /** The rows of a table that an interrupted run had moved. */
  long keptRows(String table) {
    return keptRows.getOrDefault(table, 0L);
  }

  /** Makes the views, and lets the warehouse be opened. */
  void unseal() {
    try (Session session = catalog.openSession()) {
      session.write(
          () -> {
            Definitions definitions = catalog.uncachedDefinitions(session);
            for (StoredObject object : definitions.current()) {
              StoreKinds.of(object).createViews(new Work(session, object, definitions));
            }
            new Ledger(session).drop();
            StoredFormat.unseal(session);
            return true;
          });
    }
  }

  @Override
  public void close() {
    if (holder != null) {
      holder.close();
      holder = null;
    }
    connected.close();
  }

  private void seal(WarehouseFolder folder) {
    Session session = catalog.openSession();
    holder = session;
    catalog.holdModel(session, "The receiver is in use, perhaps by another migration");
    resumes =
        session.prepare(
            () -> {
              Ledger ledger = new Ledger(session);
              if (StoredFormat.isSealed(session)) {
                return !ledger.steps().isEmpty();
              }
              folder.refuseIfThere();
              if (!StoredFormat.isReserved(session)
                  || catalog.uncachedDefinitions(session).version() > 0) {
                throw new RefusedException(
                    ErrorCode.NOT_APPLICABLE,
                    "The database for "
                        + folder.folder()
                        + " has a warehouse already, which was left as it is. Choose another schema or folder.");
              }
              StoredFormat.seal(session);
              ledger.create();
              return false;
            });
  }

  private <T> T inBulk(Function<Session, T> writing) {
    try (Session session = catalog.openSession()) {
      return session.prepare(
          () -> {
            session.dialect().bulk().hasten(session);
            return writing.apply(session);
          });
    }
  }

  private <T> T reading(Function<Session, T> reading) {
    try (Session session = catalog.openSession()) {
      return session.read(() -> reading.apply(session));
    }
  }

  /** The way of one table. */
  private final class Arrival {
    private final Shipment.Lot lot;
    private final Outline outline;
    private final StoredTable table;
    private final Groundwork groundwork;
    private final PieceFiles files;
    private final Workers workers;

    Arrival(Shipment.Lot lot, Groundwork groundwork, PieceFiles files, Workers workers) {
      this.lot = lot;
      this.outline = lot.outline();
      this.table = groundwork.table(outline);
      this.groundwork = groundwork;
      this.files = files;
      this.workers = workers;
    }

    CompletableFuture<?> start() {
      if (groundwork.hasFinished(lot)) {
        keptRows.put(outline.name(), outline.rows());
        return CompletableFuture.completedFuture(true);
      }
      return Workers.all(
              lot.reads().stream()
                  .map(
                      read ->
                          read.thenCompose(pieces -> Workers.all(pieces.stream().map(this::move)))))
          .thenCompose(moved -> workers.submit(Phase.CONVERT, outline, this::convert))
          .thenCompose(this::verify);
    }

    private CompletableFuture<?> move(Piece piece) {
      return workers.submit(
          Phase.MOVE,
          outline,
          () -> {
            if (!step(Ledger.moved(piece), session -> files.load(session, table, outline, piece))) {
              keptRows.merge(outline.name(), piece.rows(), Long::sum);
            }
            workers.advance(Phase.MOVE, outline, piece.rows());
            return piece;
          });
    }

    /** Returns the stretches in which to verify it. */
    private List<Condition> convert() {
      step(Ledger.CONVERTED, table::createIndexes);
      workers.advance(Phase.CONVERT, outline, outline.rows());
      return outline.parts() == 1
          ? List.of(DSL.noCondition())
          : reading(
              session -> session.dialect().bulk().split(session, table.table(), outline.parts()));
    }

    private CompletableFuture<?> verify(List<Condition> stretches) {
      List<CompletableFuture<Tally>> tallies =
          stretches.stream()
              .map(stretch -> workers.submit(Phase.VERIFY, outline, () -> tally(stretch)))
              .toList();
      return Workers.all(tallies.stream())
          .thenCompose(
              all ->
                  workers.submit(
                      Phase.VERIFY,
                      outline,
                      () ->
                          judge(
                              tallies.stream()
                                  .map(CompletableFuture::join)
                                  .reduce(Tally.NONE, Tally::plus))));
    }

    private Tally tally(Condition stretch) {
      Select<?> rows =
          Extract.of(table.table(), table.columns()).and(stretch).select(table.columns());
      Tally found = reading(session -> Tallier.over(session, rows, table.columns()).tally());
      workers.advance(Phase.VERIFY, outline, found.rows());
      return found;
    }

    private Tally judge(Tally found) {
      Tally sent = lot.tally();
      step(sent.equals(found) ? Ledger.verified(sent) : Ledger.SPOILT, session -> {});
      Mismatch.check(outline, sent, found);
      return found;
    }

    /** Takes a step unless an interrupted run has, and says whether it did. */
    private boolean step(String step, Consumer<Session> work) {
      return !groundwork.hasTaken(outline, step)
          && inBulk(
              session -> {
                work.accept(session);
                return new Ledger(session).enter(outline.name(), step) > 0;
              });
    }
  }
}

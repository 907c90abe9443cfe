package io.afterimage.internal.load;

import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.OpenLoads;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.record.RecordSink;
import io.afterimage.store.Receipt;
import io.afterimage.store.RecordMode;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes the records of one load into the store's intake table, where nobody sees them until the
 * load commits. A load that fits one batch is written with its commit, in one transaction.
 */
public final class Intake implements RecordSink, AutoCloseable {
  private final Catalog catalog;
  private final Arrival arrival;
  private final Numbering numbering;
  private final Writers writers;
  private Batch batch;
  private long records;
  private int batchesOnTheirWay;
  private @Nullable Session owner;
  private boolean taking = true;
  private boolean committed;
  private boolean closed;

  /** Starts taking records. */
  public Intake(Catalog catalog, Arrival arrival, Numbering numbering) {
    this.catalog = catalog;
    this.arrival = arrival;
    this.numbering = numbering;
    this.writers = new Writers(catalog, arrival.store(), arrival.options().writers());
    this.batch = newBatch();
    catalog.lend(this);
  }

  @Override
  public void accept(RecordMode mode, @Nullable Object[] values) {
    Batch full = add(mode, values, Batch.weigh(values));
    if (full != null) {
      writers.write(full, this::batchArrived);
      writers.throwIfFailed();
    }
  }

  /** The records taken so far. */
  public synchronized long records() {
    return records;
  }

  /** Lets the engine write the records itself, in one transaction. */
  public void fill(Consumer<Work> writing) {
    announce();
    catalog.beside(
        arrival.store().id(),
        work -> {
          writing.accept(work);
          return true;
        });
  }

  /** Waits for the writers, and then commits the load with what {@code entering} does. */
  public synchronized Receipt commit(Function<Work, Receipt> entering) {
    refuseIf(!taking);
    stopTaking();
    // The wait lets other threads in, and one that closes the load takes its records away.
    refuseIf(closed);
    writers.finish();
    Receipt receipt =
        arrival.commit(
            work -> {
              if (owner != null && !OpenLoads.strike(work, arrival.id())) {
                throw new BusyException(
                    "The load lost its connection, and its packages were cleared away. Nothing was loaded. Load it again.");
              }
              batch.writeTo(work.session(), work.store());
              return entering.apply(work);
            });
    committed = !receipt.repeated();
    close();
    return receipt;
  }

  /** Removes the packages of a load that has not committed. What fails here, recovery does. */
  @Override
  public synchronized void close() {
    closed = true;
    stopTaking();
    writers.close();
    batch = newBatch();
    if (owner != null) {
      if (!committed) {
        Failures.closeQuietly(() -> OpenLoads.discard(catalog, arrival.store().id(), arrival.id()));
      }
      owner.close();
      owner = null;
    }
    catalog.returned(this);
  }

  private synchronized @Nullable Batch add(
      RecordMode mode, @Nullable Object[] values, long weight) {
    refuseIf(!taking);
    int packageNumber = numbering.nextPackage(values);
    batch.add(packageNumber, numbering.nextRecord(packageNumber), mode, values, weight);
    records++;
    if (!batch.isFull()) {
      return null;
    }
    announce();
    Batch full = batch;
    batch = newBatch();
    batchesOnTheirWay++;
    return full;
  }

  /** From here on the load has rows that recovery must know of, and the model cannot change. */
  private synchronized void announce() {
    if (owner == null) {
      owner = catalog.openSession();
      OpenLoads.announce(catalog, owner, arrival.store().id(), arrival.id());
      catalog.read(arrival.store().id(), arrival::refuseIfModelChanged);
    }
  }

  private synchronized void batchArrived() {
    batchesOnTheirWay--;
    notifyAll();
  }

  private void stopTaking() {
    taking = false;
    boolean interrupted = false;
    while (batchesOnTheirWay > 0) {
      try {
        wait();
      } catch (InterruptedException interrupt) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static void refuseIf(boolean over) {
    if (over) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "This load is over: it was committed or closed, or it has failed. Begin a new one.");
    }
  }

  private Batch newBatch() {
    return new Batch(arrival.id(), arrival.store().fields().size());
  }
}

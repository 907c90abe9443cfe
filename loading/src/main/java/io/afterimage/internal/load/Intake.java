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
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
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
  private final Writers writers;
  private final Lanes lanes;
  private final AtomicInteger batchesOnTheirWay = new AtomicInteger();
  private @Nullable Session owner;
  private boolean taking = true;
  private boolean committed;
  private boolean closed;

  /** Starts taking records. */
  public Intake(Catalog catalog, Arrival arrival, Numbering numbering) {
    this.catalog = catalog;
    this.arrival = arrival;

    this.writers = new Writers(catalog, arrival.store(), arrival.options().writers());
    this.lanes = new Lanes(arrival, numbering, batchesOnTheirWay::incrementAndGet);
    catalog.lend(this);
  }

  @Override
  public void accept(RecordMode mode, @Nullable Object[] values) {
    Batch full = lanes.add(mode, values);
    if (full != null) {
      try {
        announce();
        writers.write(full, this::batchArrived);
      } catch (RuntimeException | Error failure) {
        writers.fail(failure);
        batchArrived();
        throw failure;
      }
      writers.throwIfFailed();
    }
  }

  /** The records taken so far. */
  public long records() {
    return lanes.records();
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
    List<Batch> rest = stopTaking();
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
              rest.forEach(batch -> batch.writeTo(work.session(), work.store()));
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
    if (owner != null) {
      if (!committed) {
        Failures.closeQuietly(() -> OpenLoads.discard(catalog, arrival.store().id(), arrival.id()));
      }
      owner.close();
      owner = null;
    }
    catalog.returned(this);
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
    batchesOnTheirWay.decrementAndGet();
    notifyAll();
  }

  /** Waits for the batches on their way, and returns those that did not fill. */
  private List<Batch> stopTaking() {
    taking = false;
    List<Batch> rest = lanes.close();
    boolean interrupted = false;
    while (batchesOnTheirWay.get() > 0) {
      try {
        wait();
      } catch (InterruptedException interrupt) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return rest;
  }

  static void refuseIf(boolean over) {
    if (over) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "This load is over: it was committed or closed, or it has failed. Begin a new one.");
    }
  }
}

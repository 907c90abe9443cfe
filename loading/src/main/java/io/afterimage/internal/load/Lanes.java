package io.afterimage.internal.load;

import io.afterimage.store.RecordMode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The batches that a load is filling. Each thread keeps to one lane, so threads meet only to draw a
 * record's index, which alone decides the order.
 */
final class Lanes {
  private static final int MOST = 8;

  private final Arrival arrival;
  private final Numbering numbering;
  private final Runnable onFull;
  private final List<Lane> lanes =
      Stream.generate(Lane::new)
          .limit(Math.min(MOST, Runtime.getRuntime().availableProcessors()))
          .toList();
  private final AtomicInteger threads = new AtomicInteger();
  private final ThreadLocal<Integer> own = new ThreadLocal<>();
  private final AtomicLong records = new AtomicLong();

  private static final class Lane {
    @Nullable Batch batch;
    boolean closed;
  }

  /**
   * Empty lanes.
   *
   * @param onFull hears of each batch that {@link #add} returns, before {@link #close} can end
   */
  Lanes(Arrival arrival, Numbering numbering, Runnable onFull) {
    this.arrival = arrival;
    this.numbering = numbering;
    this.onFull = onFull;
  }

  /** Takes a record, and gives up its batch if that is now full. */
  @Nullable Batch add(RecordMode mode, @Nullable Object[] values) {
    Lane lane = lane();
    synchronized (lane) {
      Intake.refuseIf(lane.closed);
      long index = records.getAndIncrement();
      Batch batch = lane.batch;
      if (batch == null) {
        batch = new Batch(arrival, numbering, index);
        lane.batch = batch;
      }
      batch.add(index, mode, values);
      if (!batch.isFull()) {
        return null;
      }
      lane.batch = null;
      onFull.run();
      return batch;
    }
  }

  long records() {
    return records.get();
  }

  /** Takes no more records, and gives up the batches that did not fill. */
  List<Batch> close() {
    List<Batch> rest = new ArrayList<>();
    for (Lane lane : lanes) {
      synchronized (lane) {
        lane.closed = true;
        if (lane.batch != null) {
          rest.add(lane.batch);
          lane.batch = null;
        }
      }
    }
    return rest;
  }

  private Lane lane() {
    Integer position = own.get();
    if (position == null) {
      position = Math.floorMod(threads.getAndIncrement(), lanes.size());
      own.set(position);
    }
    return lanes.get(position);
  }
}

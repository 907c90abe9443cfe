package io.afterimage.store;

import io.afterimage.model.StoreType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a store holds, what waits and who lags.
 *
 * @param lastRequest the request that committed last, if any has
 */
public record StoreStatus(
    String object,
    StoreType type,
    long rows,
    long waitingLoads,
    long waitingRecords,
    @Nullable Long lastRequest,
    List<Subscriber> subscribers) {

  /**
   * A subscriber, and what its next delivery would hold.
   *
   * @param acknowledged the last request that it acknowledged, if any
   * @param isTransfer whether it is a transfer that reads the store's deltas
   */
  public record Subscriber(
      String name, @Nullable Long acknowledged, long pendingImages, boolean isTransfer) {
    /** A subscriber that is no transfer. */
    public Subscriber(String name, @Nullable Long acknowledged, long pendingImages) {
      this(name, acknowledged, pendingImages, false);
    }
  }

  /** Copies the list. */
  public StoreStatus {
    subscribers = List.copyOf(subscribers);
  }
}

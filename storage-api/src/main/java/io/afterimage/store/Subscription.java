package io.afterimage.store;

import io.afterimage.error.RefusedException;
import io.afterimage.model.FieldDefinition;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** A named reader that gets the current rows as new images, then every later image once. */
public interface Subscription {

  /** Hands over all that is not acknowledged. One delivery is open to a subscriber at a time. */
  Delivery open();

  /**
   * Hands all that is not acknowledged to the consumer, and acknowledges it once that returns.
   *
   * @throws RefusedException if the consumer returned before the last image
   */
  default void deliver(Consumer<Iterable<Image>> consumer) {
    try (Delivery delivery = open()) {
      consumer.accept(delivery);
      delivery.acknowledge();
    }
  }

  /**
   * Acknowledges a delivery that has been closed, by its {@link Delivery#position}. A position that
   * the subscriber has passed changes nothing. So a consumer that stores the position with the
   * images, and acknowledges the stored one before each delivery, takes every image exactly once.
   *
   * @throws RefusedException if this subscriber was never handed that position
   */
  void acknowledge(long position);

  /**
   * Like {@link #acknowledge}, but also moves the subscriber back, so that the images after that
   * position come again. It is for a consumer that has lost or undone what it had acknowledged.
   *
   * @throws RefusedException if the position lies beyond all that this subscriber was handed, or
   *     the images after it have been purged
   */
  void seek(long position);

  /** Forgets the subscriber, so that it no longer holds back a purge. */
  void drop();

  /** Images on their way to a subscriber. They can be walked once. */
  interface Delivery extends Iterable<Image>, AutoCloseable {

    /** The fields of the images. */
    List<FieldDefinition> fields();

    /** Where these images end in the order of commits. It never falls, and is no request's id. */
    long position();

    /** The acknowledged position that these images follow; none before the first. */
    OptionalLong after();

    /**
     * Moves the subscriber's position past these images.
     *
     * @throws RefusedException if some have not been read
     */
    void acknowledge();

    /** Releases the delivery. What was not acknowledged comes again, followed by anything newer. */
    @Override
    void close();
  }
}

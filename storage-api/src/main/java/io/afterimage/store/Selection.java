package io.afterimage.store;

import io.afterimage.model.FieldDefinition;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A read that has not run yet. Each run sees the store at one moment, and streams.
 *
 * @param <T> what it yields
 */
public interface Selection<T> {

  /** The fields of what it yields, as they are now. */
  List<FieldDefinition> fields();

  /**
   * Runs the read. The stream holds a connection until it is closed or has been read to its end.
   */
  Stream<T> stream();

  /** Counts in the engine. */
  long count();

  /** Runs the read, and releases what it held. */
  default void forEach(Consumer<? super T> action) {
    try (Stream<T> stream = stream()) {
      stream.forEach(action);
    }
  }

  /** Runs the read, and collects all of it on the heap. */
  default List<T> toList() {
    try (Stream<T> stream = stream()) {
      return stream.toList();
    }
  }
}

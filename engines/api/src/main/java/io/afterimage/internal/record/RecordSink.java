package io.afterimage.internal.record;

import io.afterimage.store.RecordMode;
import org.jspecify.annotations.Nullable;

/** Takes typed records in the order of their arrival. */
@FunctionalInterface
public interface RecordSink {

  /**
   * Takes one record, and its array with it.
   *
   * @param values one for each field of the store, in order, each as it will be stored; null where
   *     it is empty or not sent
   */
  void accept(RecordMode mode, @Nullable Object[] values);
}

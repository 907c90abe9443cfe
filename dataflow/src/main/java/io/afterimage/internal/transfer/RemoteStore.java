package io.afterimage.internal.transfer;

import io.afterimage.error.AfterimageException;
import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.WarehouseOrigin;
import io.afterimage.store.Subscription;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A standard store of another warehouse, for as long as one call needs it. */
public interface RemoteStore extends AutoCloseable {
  /** The way to such stores. */
  interface Opener {
    /** Reaches the store of a source. */
    RemoteStore open(WarehouseOrigin origin);
  }

  /** Its fields as they are now: names, roles, types, units and labels. */
  List<FieldDefinition> fields();

  /** When one of its requests committed, if it has that request. */
  Optional<Instant> committed(long request);

  /** A subscriber of it, whose images may have their values as text. */
  Subscription subscription(String name);

  @Override
  void close();

  /** Makes a call to the other warehouse, whose failure must not pass for one of this. */
  static <T> T asking(String source, WarehouseOrigin origin, Supplier<T> call) {
    try {
      return call.get();
    } catch (AfterimageException failure) {
      String message = "source " + source + ", " + origin.describe() + ": " + failure.getMessage();
      throw failure instanceof BusyException
          ? new BusyException(message)
          : new RefusedException(ErrorCode.SOURCE_FAILED, message, failure);
    }
  }
}

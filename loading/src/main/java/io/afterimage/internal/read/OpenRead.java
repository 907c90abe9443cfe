package io.afterimage.internal.read;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Session;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A read that a caller is walking through. It holds one view of the store until it is closed.
 *
 * @param <T> what it yields
 */
public final class OpenRead<T> implements Iterator<T>, AutoCloseable {
  private final Catalog catalog;
  private final Session session;
  private final Cursor cursor;
  private final @Nullable StoredObject store;
  private final Function<@Nullable Object[], T> decoder;
  private @Nullable Object @Nullable [] next;
  private boolean exhausted;
  private boolean closed;

  /**
   * A read that has begun.
   *
   * @param store the object that it reads, if that is just one
   * @param <T> what it yields
   */
  public record Start<T>(
      @Nullable StoredObject store, Cursor cursor, Function<@Nullable Object[], T> decoder) {}

  OpenRead(
      Catalog catalog,
      long object,
      Function<Work, Read> plan,
      Function<StoredObject, Function<@Nullable Object[], T>> decoders) {
    this(
        catalog,
        session -> {
          Work work = catalog.work(session, object);
          Function<@Nullable Object[], T> decoder = decoders.apply(work.store());
          return new Start<>(work.store(), plan.apply(work).open(work), decoder);
        });
  }

  /** Begins a read in a transaction of its own. */
  public OpenRead(Catalog catalog, Function<Session, Start<T>> beginning) {
    this.catalog = catalog;
    this.session = catalog.openSession();
    try {
      catalog.shareModel(session);
      session.begin(false);
      Start<T> start = beginning.apply(session);
      this.store = start.store();
      this.decoder = start.decoder();
      this.cursor = start.cursor();
    } catch (RuntimeException | Error failure) {
      session.close();
      throw failure;
    }
    catalog.lend(this);
  }

  StoredObject store() {
    return Objects.requireNonNull(store);
  }

  /** What it yields. Closing the stream closes the read. */
  public Stream<T> stream() {
    return StreamSupport.stream(
            Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED | Spliterator.NONNULL),
            false)
        .onClose(this::close);
  }

  @Override
  public synchronized boolean hasNext() {
    if (next == null && !exhausted) {
      if (closed) {
        throw new RefusedException(
            ErrorCode.NOT_APPLICABLE, "The read was closed before its end. Run it again.");
      }
      try {
        next = cursor.next();
        exhausted = next == null;
      } finally {
        if (next == null) {
          close();
        }
      }
    }
    return next != null;
  }

  @Override
  public T next() {
    if (next == null && !hasNext()) {
      throw new NoSuchElementException();
    }
    @Nullable Object[] row = Objects.requireNonNull(next);
    next = null;
    return decoder.apply(row);
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      cursor.close();
      session.close();
      catalog.returned(this);
    }
  }
}

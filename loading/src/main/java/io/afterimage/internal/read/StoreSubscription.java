package io.afterimage.internal.read;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.Subscriber;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Names;
import io.afterimage.store.Image;
import io.afterimage.store.Subscription;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jooq.impl.DSL;

/** A subscriber of any store. */
public record StoreSubscription(Catalog catalog, long object, Feed feed, String name)
    implements Subscription {

  /** Checks the name. */
  public StoreSubscription {
    name = Names.valid(name);
  }

  @Override
  public Delivery open() {
    Session turn = takeTurn();
    try {
      // Noted first, so that no purge or rollback takes away what is about to be handed over.
      Subscriber subscriber = catalog.write(object, this::offer);
      return new Handover(
          turn,
          subscriber,
          new OpenRead<>(
              catalog,
              object,
              work ->
                  new Read(
                      feed.pending(work, subscriber, subscriber.offered()),
                      Sql.concat(work.store().columns(), Technical.ALL),
                      DSL.noCondition(),
                      Read.ALL),
              ImageDecoder::new));
    } catch (RuntimeException | Error failure) {
      turn.close();
      throw failure;
    }
  }

  @Override
  public void acknowledge(long position) {
    inTurn(
        work -> {
          Subscriber known = Subscriber.named(work, name).orElseThrow(() -> unknown(work));
          if (position > known.offered()
              || (position < known.position() && !known.hasAcknowledged())) {
            throw neverHanded(work, position);
          }
          if (position > known.position() || !known.hasAcknowledged()) {
            new Subscriber(name, position, known.offered(), true).save(work);
          }
        });
  }

  @Override
  public void seek(long position) {
    inTurn(
        work -> {
          Subscriber known = Subscriber.named(work, name).orElseThrow(() -> unknown(work));
          if (position < 0 || position > known.offered()) {
            throw neverHanded(work, position);
          }
          long purged = LogMarks.of(work).purgedThrough();
          if (purged != 0 && work.requests().positionOf(purged) > position) {
            throw new RefusedException(
                ErrorCode.HISTORY_GONE,
                "%s has been purged through request %s, which lies after position %s.\n%s stays where it is. Drop it to start again from the current rows."
                    .formatted(work.store().name(), purged, position, name));
          }
          Subscriber moved = new Subscriber(name, position, known.offered(), true);
          if (!moved.equals(known)) {
            moved.save(work);
          }
        });
  }

  @Override
  public void drop() {
    inTurn(
        work -> {
          if (!Subscriber.drop(work, name)) {
            throw unknown(work);
          }
        });
  }

  @SuppressWarnings("try")
  private void inTurn(Consumer<Work> change) {
    try (Session unused = takeTurn()) {
      catalog.write(
          object,
          work -> {
            change.accept(work);
            return true;
          });
    }
  }

  private RefusedException neverHanded(Work work, long position) {
    return new RefusedException(
        ErrorCode.NOT_APPLICABLE,
        name
            + " was never handed position "
            + position
            + " of "
            + work.store().name()
            + ".\nNothing was acknowledged. Name the position that came with the delivery.");
  }

  private RefusedException unknown(Work work) {
    return new RefusedException(
        ErrorCode.NOT_FOUND,
        work.store().name() + " has no subscriber " + name + ". `status` lists those that it has.");
  }

  private Session takeTurn() {
    Session turn = catalog.openSession();
    try {
      catalog.holdOrRefuse(
          turn, "subscriber " + object + " " + name, "Another delivery to " + name + " is open");
      return turn;
    } catch (RuntimeException failure) {
      turn.close();
      throw failure;
    }
  }

  private Subscriber offer(Work work) {
    long last = work.requests().lastThrough(Long.MAX_VALUE).map(Entry::position).orElse(0L);
    Optional<Subscriber> known = Subscriber.named(work, name);
    Subscriber offered =
        new Subscriber(
            name,
            known.map(Subscriber::position).orElse(feed.start(last)),
            last,
            known.filter(Subscriber::hasAcknowledged).isPresent());
    return known.filter(offered::equals).orElseGet(() -> offered.save(work));
  }

  private final class Handover implements Delivery {
    private final Session turn;
    private final Subscriber subscriber;
    private final OpenRead<Image> images;
    private boolean walked;
    private boolean closed;

    Handover(Session turn, Subscriber subscriber, OpenRead<Image> images) {
      this.turn = turn;
      this.subscriber = subscriber;
      this.images = images;
      catalog.lend(this);
    }

    @Override
    public List<FieldDefinition> fields() {
      return images.store().definition().fields();
    }

    @Override
    public long position() {
      return subscriber.offered();
    }

    @Override
    public OptionalLong after() {
      return subscriber.hasAcknowledged()
          ? OptionalLong.of(subscriber.position())
          : OptionalLong.empty();
    }

    @Override
    public Iterator<Image> iterator() {
      if (walked) {
        throw new RefusedException(
            ErrorCode.NOT_APPLICABLE,
            "A delivery can be walked only once. Open another to get the same images again.");
      }
      walked = true;
      return images;
    }

    @Override
    public synchronized void acknowledge() {
      if (closed || images.hasNext()) {
        throw new RefusedException(
            ErrorCode.NOT_APPLICABLE,
            "The delivery to "
                + name
                + " was not read to its end, or has been closed. Nothing was acknowledged, and the same images will come again.");
      }
      Subscriber moved = new Subscriber(name, subscriber.offered(), subscriber.offered(), true);
      if (!moved.equals(subscriber)) {
        catalog.write(object, moved::save);
      }
    }

    @Override
    public synchronized void close() {
      if (!closed) {
        closed = true;
        images.close();
        turn.close();
        catalog.returned(this);
      }
    }
  }
}

package io.afterimage.internal.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.engine.Session;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Table;

/**
 * The way to every transaction. All work shares the lock on the model, which a model change holds
 * alone; whatever commits a request then holds its store's lock. Taken in that order, they cannot
 * deadlock, and no caller's code runs under a store's lock.
 */
public final class Catalog implements AutoCloseable {
  private static final String MODEL_LOCK = "model";
  private static final String DEFINITIONS_LOCK = "definitions";
  private static final int CACHED_DEFINITIONS = 10_000;
  private static final int CACHED_ANSWERS = 2_000;

  private final Engine engine;
  private final Duration lockWait;
  private final Cache<Definitions.Key, StoredObject> definitions =
      Caffeine.newBuilder().maximumSize(CACHED_DEFINITIONS).executor(Runnable::run).build();
  private final Cache<List<Object>, Object> answers =
      Caffeine.newBuilder().maximumSize(CACHED_ANSWERS).executor(Runnable::run).build();
  private final Set<AutoCloseable> lent = ConcurrentHashMap.newKeySet();
  private final Overseers overseers = new Overseers();
  private volatile boolean closed;

  private Catalog(Engine engine, Duration lockWait) {
    this.engine = engine;
    this.lockWait = lockWait;
  }

  /** Takes an engine over, brings its catalog up to date, and clears up after a crash. */
  public static Catalog open(Engine engine, String warehouse, Duration lockWait) {
    Catalog catalog = new Catalog(engine, lockWait);
    try {
      StoredFormat.bringUpToDate(engine, warehouse, false);
      OpenLoads.recover(catalog);
      return catalog;
    } catch (RuntimeException failure) {
      catalog.close();
      throw failure;
    }
  }

  /** Takes over the engine of a warehouse that a migration is to fill, sealed or not. */
  public static Catalog openToFill(Engine engine, String warehouse, Duration lockWait) {
    Catalog catalog = new Catalog(engine, lockWait);
    try (Session session = engine.openSession()) {
      if (!session.read(() -> StoredFormat.isSealed(session))) {
        StoredFormat.bringUpToDate(engine, warehouse, true);
      }
      return catalog;
    } catch (RuntimeException failure) {
      catalog.close();
      throw failure;
    }
  }

  /** Reads one store at one moment. */
  public <T> T read(long object, Function<Work, T> reading) {
    return readModel((session, all) -> reading.apply(work(session, object)));
  }

  /** Changes one store, whole or not at all, while nobody else does. */
  public <T> T write(long object, Function<Work, T> writing) {
    return holding(object, session -> session.write(() -> writing.apply(work(session, object))));
  }

  /** Changes one store as {@link #write} does, and takes the change back. */
  public <T> T rehearse(long object, Function<Work, T> writing) {
    return holding(object, session -> session.rehearse(() -> writing.apply(work(session, object))));
  }

  private <T> T holding(long object, Function<Session, T> transaction) {
    try (Session session = openSession()) {
      shareModel(session);
      holdStores(session, List.of(session.read(() -> work(session, object).store())), List.of());
      return transaction.apply(session);
    }
  }

  /** Writes what nobody else sees yet, beside whoever holds the store's lock. */
  public <T> T beside(long object, Function<Work, T> writing) {
    try (Session session = openSession()) {
      shareModel(session);
      return session.prepare(() -> writing.apply(work(session, object)));
    }
  }

  /** Reads the catalog at one moment. */
  public <T> T readModel(BiFunction<Session, Definitions, T> reading) {
    try (Session session = openSession()) {
      shareModel(session);
      return session.read(() -> reading.apply(session, definitions(session)));
    }
  }

  /**
   * Changes the model, whole or not at all.
   *
   * @param alone whether nothing else may run, which only a change that just adds objects can spare
   */
  public <T> T changeModel(boolean alone, BiFunction<Session, Definitions, T> changing) {
    try (Session session = openSession()) {
      if (alone) {
        holdOrRefuse(session, MODEL_LOCK, "The model cannot change while a load or a read is open");
      } else {
        shareModel(session);
        session.locks().hold(DEFINITIONS_LOCK);
      }
      // A copy of the cache: what this transaction reads of its own may never commit.
      Cache<Definitions.Key, StoredObject> own = Caffeine.newBuilder().build();
      own.putAll(definitions.asMap());
      return session.write(
          () -> {
            // While this waits for an SQL tool, every process waits for the model.
            session.limitTableWait(lockWait);
            return changing.apply(session, new Definitions(session, own));
          });
    }
  }

  /** Lets the engine reclaim space after a commit. Whatever comes of it, the commit stands. */
  public void tidy(List<Table<?>> tables) {
    Failures.closeQuietly(
        () -> {
          try (Session session = openSession()) {
            shareModel(session);
            Compaction.ifDue(session, tables);
          }
        });
  }

  /** A session for work that outlives one call. It should {@link #shareModel}. */
  public Session openSession() {
    if (closed) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE, "The warehouse has been closed. Open it again.");
    }
    return overseers.show(engine.openSession());
  }

  /** Who hears of the sessions that a thread opens. */
  public Overseers overseers() {
    return overseers;
  }

  /** Keeps the model as it is until the session closes. */
  public void shareModel(Session session) {
    session.locks().share(MODEL_LOCK);
  }

  /**
   * Takes what a session needs to change stores, before its transaction begins: their locks and a
   * share in those of the stores that it reads, in the order of their ids, and for a cube then the
   * locks of the SID tables that it has in common with others, in the order of their names.
   */
  public void holdStores(Session session, List<StoredObject> changed, List<StoredObject> read) {
    for (long object :
        new TreeSet<>(
            Stream.concat(changed.stream(), read.stream()).map(StoredObject::id).toList())) {
      if (changed.stream().anyMatch(store -> store.id() == object)) {
        session.locks().hold("store " + object);
      } else {
        session.locks().share("store " + object);
      }
    }
    changed.stream()
        .flatMap(store -> store.sidTables().stream())
        .forEach(table -> session.locks().hold("sids " + table));
  }

  /** Keeps all other work out until the session closes, or gives up after the warehouse's wait. */
  public void holdModel(Session session, String cause) {
    holdOrRefuse(session, MODEL_LOCK, cause);
  }

  /** Keeps every table's columns, and the places of its rows, until the session closes. */
  public void keepTables(Session session) {
    shareModel(session);
    session.locks().share(Compaction.LOCK);
  }

  /**
   * Waits for the requests that are committing, and lets no other commit until the session closes.
   */
  public void pauseRequests(Session session) {
    session.locks().share(DEFINITIONS_LOCK);
    session.read(() -> definitions(session).current()).stream()
        .map(StoredObject::id)
        .sorted()
        .forEach(object -> session.locks().share("store " + object));
  }

  /** Takes a lock that a caller may hold for long, and gives up after the warehouse's wait. */
  public void holdOrRefuse(Session session, String lock, String cause) {
    if (!session.locks().tryHold(lock, lockWait)) {
      throw new BusyException(
          cause + ". Nothing was changed. Try again once that has been closed.");
    }
  }

  /** The definitions as the session's open transaction sees them. */
  public Definitions definitions(Session session) {
    return new Definitions(session, definitions, answers);
  }

  /** The same, for a transaction that replaces the catalog's rows. */
  public Definitions uncachedDefinitions(Session session) {
    return new Definitions(session, Caffeine.newBuilder().build());
  }

  /** The store as the session's open transaction sees it. */
  public Work work(Session session, long object) {
    Definitions all = definitions(session);
    StoredObject store =
        all.byId(object)
            .orElseThrow(
                () ->
                    new RefusedException(
                        ErrorCode.NOT_FOUND, "The store has been dropped. Define it again."));
    return new Work(session, store, all);
  }

  /** Closes something with the warehouse, if its borrower has not {@link #returned} it by then. */
  public void lend(AutoCloseable resource) {
    lent.add(resource);
  }

  /** See {@link #lend}. */
  public void returned(AutoCloseable resource) {
    lent.remove(resource);
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      List.copyOf(lent).forEach(Failures::closeQuietly);
      closed = true;
      engine.close();
    }
  }
}

package io.afterimage.internal.journal;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StepRequests;
import io.afterimage.internal.engine.Session;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The way to the record of runs, and the locks that say who is alive. A run's owner holds its
 * chain's lock from start to end, and each connection of its steps shares a second one. So a run on
 * record as running whose locks are both free has lost its owner, and can commit no more.
 *
 * <p>Those locks are only ever tried under the journal's own lock, or with the model held alone:
 * one who merely looks is then never mistaken for an owner.
 */
public record Journal(Catalog catalog, Clock clock) {
  private static final String JOURNAL_LOCK = "chain journal";

  /** Keeps the record as it is until the session closes. It comes after the locks of stores. */
  public static void pause(Session session) {
    session.locks().share(JOURNAL_LOCK);
  }

  /** The record within a transaction on the model. */
  public Page page(Session session, Definitions definitions) {
    return new Page(session, definitions, clock);
  }

  /** Reads the record at one moment, as it stands. */
  public <T> T read(Function<Page, T> reading) {
    return catalog
        .overseers()
        .exempt(
            () ->
                catalog.readModel(
                    (session, definitions) -> reading.apply(page(session, definitions))));
  }

  /** Changes the record, one writer at a time. */
  public <T> T write(Function<Page, T> writing) {
    return catalog
        .overseers()
        .exempt(
            () -> {
              try (Session session = catalog.openSession()) {
                catalog.shareModel(session);
                session.locks().hold(JOURNAL_LOCK);
                return session.write(
                    () -> writing.apply(page(session, catalog.definitions(session))));
              }
            });
  }

  /** The same, with no result. */
  public void update(Consumer<Page> writing) {
    write(
        page -> {
          writing.accept(page);
          return page;
        });
  }

  /** Records as interrupted the runs whose owner is gone. */
  public void settle() {
    if (read(page -> page.runs().running().isEmpty())) {
      return;
    }
    update(
        page ->
            page.runs()
                .running()
                .keySet()
                .forEach(chain -> tryOwn(page, chain).ifPresent(Session::close)));
  }

  /**
   * Takes a chain, unless it is running, and settles what an earlier owner left. Call it within
   * {@link #write}, or with the model held alone.
   *
   * @return a session that holds the chain until it is closed
   */
  public Optional<Session> tryOwn(Page page, long chain) {
    Session owner = catalog.overseers().exempt(catalog::openSession);
    boolean owned = false;
    try {
      owned = owner.locks().tryHold("chain " + chain, Duration.ZERO) && settled(page, chain);
      return owned ? Optional.of(owner) : Optional.empty();
    } finally {
      if (!owned) {
        owner.close();
      }
    }
  }

  /** Marks a session as one that works for a run, until it is closed. */
  public static void enlist(Session session, long run) {
    session.locks().share(workLock(run));
  }

  /** Notes a step's request in its transaction; refused if the run has been given up for dead. */
  public static void note(Session session, long run, String step, long object, long request) {
    Runs.requireOwned(
        run, new StepRequests(session.sql()).note(run, step, object, request, Runs.isRunning(run)));
  }

  /** A database server may still be finishing a statement, or a commit, of a dead process. */
  private boolean settled(Page page, long chain) {
    Long orphan = page.runs().running().get(chain);
    if (orphan == null) {
      return true;
    }
    try (Session probe = catalog.overseers().exempt(catalog::openSession)) {
      if (!probe.locks().tryHold(workLock(orphan), Duration.ZERO)) {
        return false;
      }
    }
    page.steps(orphan).orphan();
    page.runs().orphan(orphan);
    return true;
  }

  private static String workLock(long run) {
    return "chain run " + run;
  }
}

package io.afterimage.internal.chain;

import io.afterimage.chain.StepFunction;
import io.afterimage.chain.StepRun;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredChain;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.journal.Journal;
import io.afterimage.internal.journal.Page;
import io.afterimage.internal.journal.StoredRun;
import io.afterimage.store.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Starts runs, and stops those that are left when the warehouse closes. */
public final class Launcher implements AutoCloseable {
  private final Journal journal;
  private final Actions actions;
  private final Alarm alarm;
  private final Set<Run> runs = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  /** A reason to run a chain. */
  public interface Occasion {
    /** Records the run, unless the reason has passed. The chain is held meanwhile. */
    Optional<StoredRun> begin(Page page, StoredChain chain);
  }

  /** Runs steps on a warehouse. Secret webhooks are looked for in the environment. */
  public Launcher(
      Journal journal, Storage warehouse, SourceFacts sources, Map<String, String> environment) {
    this.journal = journal;
    this.actions = new Actions(warehouse, sources);
    this.alarm = new Alarm(journal, environment);
  }

  /** Starts a run, unless the chain is running or the occasion has passed. */
  public Optional<Run> tryStart(String name, Occasion occasion, Consumer<StepRun> onStep) {
    if (closed) {
      throw new RefusedException(ErrorCode.NOT_APPLICABLE, "The warehouse is being closed.");
    }
    List<Session> owner = new ArrayList<>();
    Optional<Run> run = Optional.empty();
    try {
      run =
          journal.write(
              page -> {
                StoredChain chain = page.chain(name);
                journal.tryOwn(page, chain.id()).ifPresent(owner::add);
                return owner.isEmpty()
                    ? Optional.empty()
                    : occasion
                        .begin(page, chain)
                        .map(stored -> new Run(this, chain.definition(), stored, onStep));
              });
    } finally {
      if (run.isEmpty()) {
        owner.forEach(Session::close);
      }
    }
    run.ifPresent(begun -> start(begun, owner.get(0)));
    return run;
  }

  /** See {@link io.afterimage.chain.Chains#register}. */
  public void register(String name, StepFunction code) {
    actions.register(name, code);
  }

  /** The record of runs. */
  public Journal journal() {
    return journal;
  }

  /** Who calls the webhooks. */
  public Alarm alarm() {
    return alarm;
  }

  @Override
  public void close() {
    closed = true;
    Run.stopAll(List.copyOf(runs));
  }

  Actions actions() {
    return actions;
  }

  private void start(Run run, Session owner) {
    runs.add(run);
    run.result().whenComplete((ended, failure) -> runs.remove(run));
    if (closed) {
      run.stop();
    }
    run.start(owner);
  }
}

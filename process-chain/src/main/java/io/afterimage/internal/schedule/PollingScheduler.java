package io.afterimage.internal.schedule;

import com.google.common.util.concurrent.Uninterruptibles;
import io.afterimage.chain.ChainRun;
import io.afterimage.chain.RunningChain;
import io.afterimage.chain.Scheduler;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.chain.Launcher;
import io.afterimage.internal.chain.Run;
import io.afterimage.internal.chain.SourceFacts;
import io.afterimage.internal.chain.Threads;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.journal.Journal;
import io.afterimage.internal.journal.Page;
import io.afterimage.model.ChainDefinition;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** Keeps nothing that matters in memory: what is due follows from the catalog and the clock. */
final class PollingScheduler implements Scheduler {
  private static final Duration BETWEEN_POLLS = Duration.ofSeconds(1);

  private final Launcher launcher;
  private final Journal journal;
  private final SourceFacts sources;
  private final Set<Run> runs = ConcurrentHashMap.newKeySet();
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile Consumer<String> log = line -> {};
  private boolean started;
  private int modelVersion;
  private List<Watch> watches = List.of();
  private Set<String> knownProblems = Set.of();

  PollingScheduler(Launcher launcher, SourceFacts sources) {
    this.launcher = launcher;
    this.journal = launcher.journal();
    this.sources = sources;
  }

  @Override
  public synchronized void start(Consumer<String> listener) {
    if (started || isClosed()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE, "This scheduler has been started or closed. Make a new one.");
    }
    started = true;
    log = line -> Failures.closeQuietly(() -> listener.accept(line));
    Threads.start("scheduler", this::pollUntilClosed);
  }

  @Override
  public synchronized List<RunningChain> poll() {
    if (isClosed()) {
      return List.of();
    }
    journal.settle();
    Map<Long, Instant> served = journal.read(this::catchUp);
    Instant now = journal.clock().instant();
    List<RunningChain> begun = new ArrayList<>();
    Set<String> problems = new HashSet<>();
    for (Watch watch : watches) {
      String chain = watch.chain().name();
      try {
        watch
            .due(served.get(watch.chain().id()), now)
            .or(() -> watch.arrived(journal, sources, now))
            .flatMap(occasion -> launcher.tryStart(chain, occasion, step -> {}))
            .ifPresent(run -> begun.add(follow(chain, run)));
      } catch (RuntimeException failure) {
        problems.add("Chain " + chain + " could not be started: " + failure.getMessage());
      }
    }
    report(problems);
    reportOrphans();
    return begun;
  }

  @Override
  public void close() {
    closed.countDown();
    List<Run> left;
    synchronized (this) {
      left = List.copyOf(runs);
    }
    Run.stopAll(left);
  }

  boolean isClosed() {
    return closed.getCount() == 0;
  }

  private void pollUntilClosed() {
    do {
      try {
        poll();
      } catch (RuntimeException | Error failure) {
        // Other work in this process may have filled the heap for a moment.
        report(Set.of("The scheduler cannot read the warehouse: " + failure.getMessage()));
      }
    } while (!Uninterruptibles.awaitUninterruptibly(closed, BETWEEN_POLLS));
  }

  /** Follows the model, and returns how far each schedule has been served. */
  private Map<Long, Instant> catchUp(Page page) {
    int version = page.definitions().version();
    if (version != modelVersion) {
      watches = page.chains().all().stream().map(Watch::new).toList();
      modelVersion = version;
    }
    return page.marks().served();
  }

  private Run follow(String chain, Run run) {
    String name = "Run " + run.id() + " of " + chain;
    runs.add(run);
    log.accept(name + " started.");
    run.result()
        .whenComplete(
            (ended, failure) -> {
              runs.remove(run);
              log.accept(failure == null ? describe(ended) : name + ": " + failure.getMessage());
            });
    return run;
  }

  /** A problem that lasts is said once. */
  private synchronized void report(Set<String> problems) {
    problems.stream().filter(problem -> !knownProblems.contains(problem)).forEach(log);
    knownProblems = problems;
  }

  /** A process that died could not call its webhook. Whoever notes the call first makes it. */
  private void reportOrphans() {
    for (ChainRun orphan : journal.read(page -> page.runs().unreported())) {
      watches.stream()
          .map(watch -> watch.chain().definition())
          .filter(chain -> chain.name().equals(orphan.chain()) && chain.webhook() != null)
          .forEach(chain -> reportOrphan(chain, orphan));
    }
  }

  private void reportOrphan(ChainDefinition chain, ChainRun orphan) {
    if (journal.write(page -> page.runs().claimWebhook(orphan.id()))) {
      log.accept(describe(launcher.alarm().raise(chain, orphan)));
    }
  }

  private static String describe(ChainRun run) {
    return "Run %s of %s: %s.".formatted(run.id(), run.chain(), run.state())
        + (run.error() == null ? "" : " " + run.error())
        + (run.webhook() == null ? "" : " Webhook " + run.webhook() + ".");
  }
}

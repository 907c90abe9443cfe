package io.afterimage.internal.schedule;

import com.google.common.hash.Hashing;
import io.afterimage.chain.ChainRun.Trigger;
import io.afterimage.internal.catalog.StoredChain;
import io.afterimage.internal.chain.Launcher;
import io.afterimage.internal.chain.SourceFacts;
import io.afterimage.internal.journal.Journal;
import io.afterimage.internal.journal.Page;
import io.afterimage.internal.journal.StoredRun;
import io.afterimage.model.ChainDefinition.Schedule;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks for occasions to run one version of one chain. What it finds is looked at again in the
 * transaction that begins the run, since another scheduler may have been quicker.
 */
final class Watch {
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(5);
  private static final int LOOKS_FOR_A_LULL = 12;

  private final StoredChain chain;
  private final @Nullable Cron cron;
  private Instant lastLook = Instant.EPOCH;
  private Set<String> lastSeen = Set.of();
  private int looksWithMore;

  Watch(StoredChain chain) {
    this.chain = chain;
    Schedule schedule = chain.definition().schedule();
    this.cron = schedule == null ? null : new Cron(schedule);
  }

  StoredChain chain() {
    return chain;
  }

  /** However many times have passed since the schedule was last served, they make one run. */
  Optional<Launcher.Occasion> due(@Nullable Instant served, Instant now) {
    if (!isDue(served, now)) {
      return Optional.empty();
    }
    return Optional.of(
        (page, current) -> {
          if (!current.equals(chain) || !isDue(page.marks().served().get(chain.id()), now)) {
            return Optional.empty();
          }
          page.marks().serve(chain.id(), now);
          return begin(page, Trigger.SCHEDULE);
        });
  }

  /**
   * Files count once two looks have found them all alike, as one may still be being written, or
   * once nothing but more of them has come for a minute, as a lull may never come. Those that a run
   * has been started for do not count again, or a bad file would fail run after run.
   */
  Optional<Launcher.Occasion> arrived(Journal journal, SourceFacts sources, Instant now) {
    if (chain.definition().arrivals().isEmpty()
        || Duration.between(lastLook, now).abs().compareTo(BETWEEN_LOOKS) < 0) {
      return Optional.empty();
    }
    Set<String> before = lastSeen;
    Set<String> files = waitingFiles(sources);
    lastLook = now;
    lastSeen = files;
    boolean onlyMore = files.containsAll(before) && files.size() > before.size();
    looksWithMore = onlyMore ? looksWithMore + 1 : 0;
    boolean ripe = files.equals(before) || looksWithMore > LOOKS_FOR_A_LULL;
    if (files.isEmpty() || !ripe || !journal.read(page -> anyNew(page, files))) {
      return Optional.empty();
    }
    return Optional.of(
        (page, current) -> {
          if (!current.equals(chain) || !anyNew(page, files)) {
            return Optional.empty();
          }
          page.marks().setArrivals(chain.id(), files);
          looksWithMore = 0;
          return begin(page, Trigger.FILE);
        });
  }

  private boolean isDue(@Nullable Instant served, Instant now) {
    return cron != null && served != null && !cron.next(served).isAfter(now);
  }

  private boolean anyNew(Page page, Set<String> files) {
    return !page.marks().arrivals(chain.id()).containsAll(files);
  }

  private Set<String> waitingFiles(SourceFacts sources) {
    Set<String> digests = new HashSet<>();
    for (String source : chain.definition().arrivals()) {
      for (String file : sources.waitingFiles(source)) {
        digests.add(
            Hashing.sha256().hashString(source + " " + file, StandardCharsets.UTF_8).toString());
      }
    }
    return digests;
  }

  private Optional<StoredRun> begin(Page page, Trigger trigger) {
    return Optional.of(page.runs().begin(chain, trigger, null, null));
  }
}

package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A process chain: steps, the links between them, and what starts it.
 *
 * @param arrivals the folder sources in which a new file starts it
 * @param webhook who hears of a failed run
 * @param parallel how many of its steps may run at once
 * @param keepRuns how many of its runs stay on record
 * @param was the name that the chain had before, so that applying the model renames it
 */
public record ChainDefinition(
    String name,
    List<ChainStep> steps,
    @Nullable Schedule schedule,
    List<String> arrivals,
    @Nullable Webhook webhook,
    int parallel,
    int keepRuns,
    @Nullable String was) {

  /** Steps at once, unless the chain says otherwise. */
  public static final int DEFAULT_PARALLEL = 4;

  /** Runs on record, unless the chain says otherwise. */
  public static final int DEFAULT_KEEP_RUNS = 100;

  private static final int MAX_STEPS = 500;
  private static final int MAX_PARALLEL = 16;
  private static final int MAX_KEEP_RUNS = 10_000;

  /**
   * When a chain is due.
   *
   * @param cron minute, hour, day of the month, month and day of the week, as in {@code 0 2 * * *}
   */
  public record Schedule(String cron, ZoneId zone) {
    /** The zone of a schedule that names none, so that every server reads it alike. */
    public static final ZoneId DEFAULT_ZONE = ZoneId.of("UTC");

    /** Evens out the spaces. The expression is checked when the model is read or applied. */
    public Schedule {
      cron = cron.strip().replaceAll("\\s+", " ");
      if (cron.length() > Limits.LABEL_CHARACTERS) {
        throw new ModelException(
            "a schedule has at most " + Limits.LABEL_CHARACTERS + " characters. Use ranges");
      }
    }

    @Override
    public String toString() {
      return cron + " " + zone;
    }
  }

  /** Folds the names, and refuses a link to a step that is not there. */
  public ChainDefinition {
    name = Names.valid(name);
    steps = List.copyOf(steps);
    arrivals = arrivals.stream().map(Names::valid).distinct().toList();
    was = Names.validOrNull(was);
    checkRange(name, "steps", steps.size(), 1, MAX_STEPS);
    checkRange(name, "sources to watch", arrivals.size(), 0, MAX_STEPS);
    checkRange(name, "parallel steps", parallel, 1, MAX_PARALLEL);
    checkRange(name, "runs to keep", keepRuns, 1, MAX_KEEP_RUNS);
    checkLinks(name, steps);
  }

  /** A chain that runs only when it is asked to. */
  public static ChainDefinition of(String name, ChainStep... steps) {
    return new ChainDefinition(
        name, List.of(steps), null, List.of(), null, DEFAULT_PARALLEL, DEFAULT_KEEP_RUNS, null);
  }

  /** The transfers, objects, sources and chains that it names. */
  public List<String> uses() {
    return Stream.concat(
            steps.stream()
                .filter(step -> step.kind() != ChainStep.Kind.JAVA)
                .flatMap(step -> Stream.ofNullable(step.target())),
            arrivals.stream())
        .distinct()
        .toList();
  }

  /** This chain with other steps. */
  public ChainDefinition steps(List<ChainStep> other) {
    return new ChainDefinition(name, other, schedule, arrivals, webhook, parallel, keepRuns, was);
  }

  /** This chain on a schedule. */
  public ChainDefinition schedule(String cron, ZoneId zone) {
    return new ChainDefinition(
        name, steps, new Schedule(cron, zone), arrivals, webhook, parallel, keepRuns, was);
  }

  /** This chain, started by new files of these folder sources. */
  public ChainDefinition onArrival(String... sources) {
    return new ChainDefinition(
        name, steps, schedule, Stream.of(sources).toList(), webhook, parallel, keepRuns, was);
  }

  /** This chain with a webhook for its failures. */
  public ChainDefinition webhook(@Nullable Webhook other) {
    return new ChainDefinition(name, steps, schedule, arrivals, other, parallel, keepRuns, was);
  }

  /** This chain with another number of steps at once. */
  public ChainDefinition parallel(int count) {
    return new ChainDefinition(name, steps, schedule, arrivals, webhook, count, keepRuns, was);
  }

  /** This chain with another number of runs on record. */
  public ChainDefinition keepRuns(int count) {
    return new ChainDefinition(name, steps, schedule, arrivals, webhook, parallel, count, was);
  }

  /** This chain, formerly known by another name. */
  public ChainDefinition was(@Nullable String former) {
    return new ChainDefinition(
        name, steps, schedule, arrivals, webhook, parallel, keepRuns, former);
  }

  private static void checkRange(String chain, String what, int count, int least, int most) {
    if (count < least || count > most) {
      throw new ModelException(
          "chain %s has %s %s. Choose from %s to %s".formatted(chain, count, what, least, most));
    }
  }

  private static void checkLinks(String chain, List<ChainStep> steps) {
    Set<String> names = new HashSet<>();
    for (ChainStep step : steps) {
      if (!names.add(step.name())) {
        throw new ModelException(
            "chain " + chain + " has two steps called " + step.name() + ". Rename one");
      }
    }
    for (ChainStep step : steps) {
      for (String earlier : step.links().keySet()) {
        if (!names.contains(earlier)) {
          throw new ModelException(
              "chain %s: step %s follows %s, which is no step of it. Name one of its steps"
                  .formatted(chain, step.name(), earlier));
        }
      }
    }
  }
}

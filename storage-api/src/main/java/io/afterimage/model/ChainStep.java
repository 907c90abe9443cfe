package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One step of a process chain.
 *
 * <pre>{@code
 * ChainStep.of("cube", Kind.TRANSFER, "orders_to_sales").after("activate").timeLimit(Duration.ofMinutes(10))
 * }</pre>
 *
 * @param target the transfer, object, chain or Java code; null for a refresh or check of everything
 * @param olderThan the age of the history that a purge drops; null for every other kind
 * @param links the steps that it follows, each with the end that it waits for
 * @param retries how often it is tried again after a failure
 * @param timeLimit how long one attempt may take
 */
public record ChainStep(
    String name,
    Kind kind,
    @Nullable String target,
    @Nullable Duration olderThan,
    Map<String, Link> links,
    Join join,
    int retries,
    Duration retryWait,
    @Nullable Duration timeLimit) {

  /** As the target of a refresh or a check, the same as null. */
  public static final String ALL = "all";

  /** The pause before a retry, unless the step has its own. */
  public static final Duration DEFAULT_RETRY_WAIT = Duration.ofSeconds(10);

  private static final int MAX_RETRIES = 100;
  private static final Duration MAX_DURATION = Duration.ofDays(36_500);

  /** What a step does. */
  public enum Kind {
    TRANSFER,
    ACTIVATE,
    REFRESH,
    COMPRESS,
    PURGE,
    CHECK,
    /** Runs another chain, and ends as that does. */
    CHAIN,
    /** Runs code that the program has registered. */
    JAVA;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /** How an earlier step must end. */
  public enum Link {
    SUCCESS,
    ERROR,
    /** In any way, even by being skipped. */
    ALWAYS;

    /** Its key in a model file. */
    @Override
    public String toString() {
      return switch (this) {
        case SUCCESS -> "after";
        case ERROR -> "on_error";
        case ALWAYS -> "always";
      };
    }
  }

  /** How many of its links a step waits for. */
  public enum Join {
    ALL,
    /** It runs once, as soon as one link is met. */
    ANY;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /** Folds the names, and refuses settings that do not suit the kind. */
  public ChainStep {
    name = Names.valid(name);
    target = Names.validOrNull(target);
    links = TransferDefinition.byField(links);
    if (kind == Kind.REFRESH || kind == Kind.CHECK) {
      target = ALL.equals(target) ? null : target;
    } else if (target == null) {
      throw new ModelException("step " + name + " has no target. Name one");
    }
    if ((kind == Kind.PURGE) != (olderThan != null)) {
      throw new ModelException(
          "step " + name + ": a purge needs older_than, such as 30d, and no other step takes it");
    }
    if (retries < 0 || retries > MAX_RETRIES) {
      throw new ModelException("step " + name + ": choose from 0 to " + MAX_RETRIES + " retries");
    }
    checkRange(name, "older_than", olderThan, 0);
    checkRange(name, "retry_wait", retryWait, 0);
    checkRange(name, "time_limit", timeLimit, 1);
  }

  /** A step that starts with its chain. */
  public static ChainStep of(String name, Kind kind, @Nullable String target) {
    return new ChainStep(name, kind, target, null, Map.of(), Join.ALL, 0, DEFAULT_RETRY_WAIT, null);
  }

  /** A step that drops a store's history beyond an age. */
  public static ChainStep purge(String name, String store, Duration olderThan) {
    return new ChainStep(
        name, Kind.PURGE, store, olderThan, Map.of(), Join.ALL, 0, DEFAULT_RETRY_WAIT, null);
  }

  /** This step, following the success of others. */
  public ChainStep after(String... steps) {
    return after(Link.SUCCESS, steps);
  }

  /** This step with more links. */
  public ChainStep after(Link link, String... steps) {
    Map<String, Link> more = new TreeMap<>(links);
    for (String step : steps) {
      if (more.put(Names.valid(step), link) != null) {
        throw new ModelException("step " + name + " follows " + step + " twice. Remove one link");
      }
    }
    return new ChainStep(name, kind, target, olderThan, more, join, retries, retryWait, timeLimit);
  }

  /** The steps that it follows by one kind of link, by name. */
  public List<String> linkedBy(Link link) {
    return links.keySet().stream().filter(step -> links.get(step) == link).toList();
  }

  /** This step with another join. */
  public ChainStep join(Join other) {
    return new ChainStep(
        name, kind, target, olderThan, links, other, retries, retryWait, timeLimit);
  }

  /** This step, tried again after a failure. */
  public ChainStep retries(int count, Duration wait) {
    return new ChainStep(name, kind, target, olderThan, links, join, count, wait, timeLimit);
  }

  /** This step with a limit on each attempt. */
  public ChainStep timeLimit(@Nullable Duration limit) {
    return new ChainStep(name, kind, target, olderThan, links, join, retries, retryWait, limit);
  }

  /** This step on another target. */
  public ChainStep target(String other) {
    return new ChainStep(name, kind, other, olderThan, links, join, retries, retryWait, timeLimit);
  }

  private static void checkRange(
      String step, String setting, @Nullable Duration value, long leastMillis) {
    if (value != null
        && (value.compareTo(Duration.ofMillis(leastMillis)) < 0
            || value.compareTo(MAX_DURATION) > 0
            || value.toNanosPart() % 1_000_000 != 0)) {
      throw new ModelException(
          "step %s: %s must be whole milliseconds, from %s ms to 100 years"
              .formatted(step, setting, leastMillis));
    }
  }
}

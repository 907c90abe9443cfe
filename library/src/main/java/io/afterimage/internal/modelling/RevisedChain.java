package io.afterimage.internal.modelling;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.afterimage.internal.catalog.StoredChain;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Durations;
import io.afterimage.model.Plan;
import io.afterimage.model.Plan.Action;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A chain's wanted definition, matched to what exists.
 *
 * @param old null for a new chain
 */
record RevisedChain(@Nullable StoredChain old, ChainDefinition wanted) {

  /** Matches chains to the existing ones by names, and by what they say they were. */
  static List<RevisedChain> byName(List<ChainDefinition> wanted, List<StoredChain> existing) {
    return Renames.byName(
        wanted,
        ChainDefinition::name,
        ChainDefinition::was,
        Maps.uniqueIndex(existing, StoredChain::name),
        (old, one) -> new RevisedChain(old, one.was(null)));
  }

  /** Matches those of another version to the existing ones by id, and failing that by name. */
  static List<RevisedChain> byId(List<StoredChain> wanted, List<StoredChain> existing) {
    return Renames.byId(
        wanted,
        existing,
        StoredChain::id,
        StoredChain::name,
        (old, one) -> new RevisedChain(old, one.definition()));
  }

  /** A chain that stays as it is, but for the new names of what it names. */
  static RevisedChain following(StoredChain old, UnaryOperator<String> renamed) {
    ChainDefinition was = old.definition();
    return new RevisedChain(
        old,
        was.steps(was.steps().stream().map(step -> following(step, renamed)).toList())
            .onArrival(was.arrivals().stream().map(renamed).toArray(String[]::new)));
  }

  /** The changes that lead from the chains of one version to those of another. */
  static Stream<Plan.Change> between(List<StoredChain> from, List<StoredChain> to) {
    List<RevisedChain> all = byId(to, from);
    return Stream.concat(
        all.stream().flatMap(revised -> revised.changes().stream()),
        from.stream()
            .filter(old -> all.stream().noneMatch(one -> old.equals(one.old())))
            .map(RevisedChain::dropOf));
  }

  /** The change that removes a chain. */
  static Plan.Change dropOf(StoredChain chain) {
    return new Plan.Change(chain.name(), Action.DROP, null, described(chain.definition()), true);
  }

  /** Says in words how the wanted definition differs from the old one. */
  List<Plan.Change> changes() {
    if (old == null) {
      return ChangeList.creating(wanted.name(), described(wanted));
    }
    ChainDefinition was = old.definition();
    ChangeList changes = new ChangeList(wanted.name());
    changes.formerly(was.name());
    compare(changes, null, settings(was), settings(wanted));
    Map<String, ChainStep> before = Maps.uniqueIndex(was.steps(), ChainStep::name);
    Map<String, ChainStep> after = Maps.uniqueIndex(wanted.steps(), ChainStep::name);
    for (String name : Sets.union(after.keySet(), before.keySet())) {
      ChainStep former = before.get(name);
      ChainStep step = after.get(name);
      if (former != null && step != null) {
        compare(changes, name, settings(former), settings(step));
      } else {
        String action = action(Objects.requireNonNull(step == null ? former : step));
        changes.add(step == null ? Action.DROP : Action.ADD, name, action);
      }
    }
    if (changes.isEmpty() && !was.equals(wanted)) {
      changes.add(Action.SET, null, "order of steps");
    }
    return changes.toList();
  }

  private static ChainStep following(ChainStep step, UnaryOperator<String> renamed) {
    String target = step.target();
    return target == null || step.kind() == ChainStep.Kind.JAVA
        ? step
        : step.target(renamed.apply(target));
  }

  private static Map<String, @Nullable Object> settings(ChainDefinition chain) {
    Map<String, @Nullable Object> all = new LinkedHashMap<>();
    all.put("schedule", chain.schedule());
    all.put("on_arrival", chain.arrivals().isEmpty() ? null : chain.arrivals());
    all.put("webhook", chain.webhook());
    all.put("parallel", chain.parallel());
    all.put("keep_runs", chain.keepRuns());
    return all;
  }

  private static Map<String, @Nullable Object> settings(ChainStep step) {
    Map<String, @Nullable Object> all = new LinkedHashMap<>();
    all.put("action", action(step));
    all.put("older_than", spelt(step.olderThan()));
    for (ChainStep.Link link : ChainStep.Link.values()) {
      all.put(link.toString(), step.linkedBy(link).isEmpty() ? null : step.linkedBy(link));
    }
    all.put("join", step.join());
    all.put("retries", step.retries());
    all.put("retry_wait", spelt(step.retryWait()));
    all.put("time_limit", spelt(step.timeLimit()));
    return all;
  }

  private static @Nullable String spelt(@Nullable Duration duration) {
    return duration == null ? null : Durations.spell(duration);
  }

  private static String action(ChainStep step) {
    return step.kind() + " " + Objects.requireNonNullElse(step.target(), ChainStep.ALL);
  }

  private static String described(ChainDefinition chain) {
    int steps = chain.steps().size();
    return "chain of "
        + (steps == 1 ? "1 step" : steps + " steps")
        + (chain.schedule() == null ? "" : ", at " + chain.schedule());
  }

  private void compare(
      ChangeList changes,
      @Nullable String step,
      Map<String, @Nullable Object> was,
      Map<String, @Nullable Object> now) {
    now.forEach((key, value) -> changes.set(step, key, was.get(key), value));
  }
}

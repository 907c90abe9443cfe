package io.afterimage.internal.chain;

import io.afterimage.chain.StepRun.State;
import io.afterimage.model.ChainStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Which steps of a run may start, and which never will. */
final class Frontier {
  private final List<ChainStep> waiting = new ArrayList<>();
  private final List<ChainStep> carried = new ArrayList<>();
  private final Map<String, State> ended = new HashMap<>();

  Frontier(List<ChainStep> steps, Set<String> succeeded) {
    steps.forEach(step -> (succeeded.contains(step.name()) ? carried : waiting).add(step));
    passCarried();
  }

  void ended(String step, State state) {
    ended.put(step, state);
    passCarried();
  }

  /** Whether every step has been taken. */
  boolean isEmpty() {
    return waiting.isEmpty();
  }

  /** Takes the first step whose links are met. */
  Optional<ChainStep> takeReady() {
    return take(waiting, this::isReady);
  }

  /**
   * Takes a step whose links cannot be met. That is said only once all that it follows have ended,
   * so that what always follows it does not overtake them.
   */
  Optional<ChainStep> takeSkipped() {
    return take(waiting, step -> isDecided(step) && !isReady(step));
  }

  /** A step that is carried over ends in its turn, so that what follows it overtakes nothing. */
  private void passCarried() {
    take(carried, this::isDecided).ifPresent(step -> ended(step.name(), State.SUCCEEDED));
  }

  private boolean isDecided(ChainStep step) {
    return isReady(step) || ended.keySet().containsAll(step.links().keySet());
  }

  private static Optional<ChainStep> take(List<ChainStep> steps, Predicate<ChainStep> wanted) {
    Optional<ChainStep> found = steps.stream().filter(wanted).findFirst();
    found.ifPresent(steps::remove);
    return found;
  }

  private boolean isReady(ChainStep step) {
    return step.join() == ChainStep.Join.ALL || step.links().isEmpty()
        ? step.links().entrySet().stream().allMatch(this::isMet)
        : step.links().entrySet().stream().anyMatch(this::isMet);
  }

  private boolean isMet(Map.Entry<String, ChainStep.Link> link) {
    State state = ended.get(link.getKey());
    return switch (link.getValue()) {
      case SUCCESS -> state == State.SUCCEEDED;
      case ERROR -> state == State.FAILED;
      case ALWAYS -> state != null;
    };
  }
}

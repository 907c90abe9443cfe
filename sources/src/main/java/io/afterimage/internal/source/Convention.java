package io.afterimage.internal.source;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One way in which files differ, such as the decimal mark, during one read of one file. The user's
 * option settles it, or else the file's unambiguous values, if they agree.
 */
final class Convention<T> {
  /** Rows searched before a custom is trusted, so that a large clean file is read only once. */
  private static final long ROWS_BEFORE_CUSTOM = 2_000;

  private final @Nullable T option;
  private final String optionName;
  private final String choices;
  private final LongFunction<Set<T>> evidence;
  private final Set<T> seen = new HashSet<>();
  private @Nullable Set<T> inWholeFile;
  private @Nullable T assumed;
  private String assumedFor = "";

  /**
   * @param choices the way out: which values of the option mean what
   * @param evidence what the unambiguous values show in so many of the file's first rows
   */
  Convention(@Nullable T option, String optionName, String choices, LongFunction<Set<T>> evidence) {
    this.option = option;
    this.optionName = optionName;
    this.choices = choices;
    this.evidence = evidence;
  }

  /** Notes a value that has only one reading. */
  void observe(T shown, String cell) {
    if (option != null && !option.equals(shown)) {
      throw new Misfit(
          Misfit.quoted(cell) + " is not written as " + optionName + " says",
          "Correct the value or the option");
    }
    if (assumed != null && !assumed.equals(shown)) {
      throw new Misfit(
              Misfit.quoted(cell)
                  + " makes the earlier "
                  + Misfit.quoted(assumedFor)
                  + " ambiguous",
              choices)
          .ofFile();
    }
    seen.add(shown);
  }

  /**
   * Settles a value that has two readings.
   *
   * @param custom the reading that holds if nothing in the file speaks against it
   */
  T settle(@Nullable T custom, String cell) {
    if (option != null) {
      return option;
    }
    if (custom != null && inWholeFile == null) {
      if (assumed == null
          && onlyShows(custom, seen)
          && onlyShows(custom, evidence.apply(ROWS_BEFORE_CUSTOM))) {
        assumed = custom;
        assumedFor = cell;
      }
      if (assumed != null) {
        return assumed;
      }
    }
    if (inWholeFile == null) {
      inWholeFile = evidence.apply(Long.MAX_VALUE);
    }
    Set<T> shown = inWholeFile;
    if (custom != null && shown.isEmpty()) {
      return custom;
    }
    if (shown.size() != 1) {
      throw new Misfit(
          Misfit.quoted(cell)
              + " is ambiguous, and "
              + (shown.isEmpty()
                  ? "no other value in the file settles it"
                  : "the file's other values disagree"),
          choices);
    }
    return shown.iterator().next();
  }

  /** The reading that the user has named. */
  Optional<T> option() {
    return Optional.ofNullable(option);
  }

  /** The readings for which the option or the file has spoken so far. */
  Set<T> shown() {
    if (option != null) {
      return Set.of(option);
    }
    return assumed != null ? Set.of(assumed) : inWholeFile != null ? inWholeFile : seen;
  }

  private boolean onlyShows(T reading, Set<T> shown) {
    return shown.stream().allMatch(reading::equals);
  }
}

package io.afterimage.internal.source;

import java.util.List;
import java.util.function.Predicate;

/** The headings that a reader looks for, which tell a file's records from what surrounds them. */
record Wanted(Predicate<String> known, boolean isChoosy) {
  /** For a reader with no store to go by. */
  static final Wanted ANYTHING = new Wanted(heading -> true, false);

  Wanted(Predicate<String> known) {
    this(known, true);
  }

  long count(List<String> headings) {
    return headings.stream().filter(heading -> !heading.isEmpty() && known.test(heading)).count();
  }
}

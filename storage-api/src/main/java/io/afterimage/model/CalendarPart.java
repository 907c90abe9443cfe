package io.afterimage.model;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * A period that holds a date, from the longest to the shortest. Each lies within those before it.
 */
public enum CalendarPart {
  YEAR,
  QUARTER,
  MONTH;

  /** The part that is spelt so, in any letter case. */
  public static Optional<CalendarPart> named(String name) {
    return Stream.of(values()).filter(part -> part.toString().equalsIgnoreCase(name)).findFirst();
  }

  @Override
  public String toString() {
    return Names.fold(name());
  }
}

package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cube's facts summed to fewer or coarser dimensions, for queries that need no more. */
public record Aggregate(String name, List<Level> levels) {
  /** A dimension, or a calendar part of one. */
  public record Level(String dimension, @Nullable CalendarPart part) {
    /** Refuses what cannot be a name. */
    public Level {
      dimension = Names.valid(dimension);
    }

    /** Reads {@code customer} or {@code due.month}. */
    public static Level parse(String spelling) {
      int dot = spelling.indexOf('.');
      if (dot < 0) {
        return new Level(spelling, null);
      }
      String dimension = Names.valid(spelling.substring(0, dot));
      return CalendarPart.named(spelling.substring(dot + 1))
          .map(part -> new Level(dimension, part))
          .orElseThrow(
              () ->
                  new ModelException(
                      "an aggregate holds dimensions and the year, quarter or month of a date, never attributes. List "
                          + dimension
                          + " itself"));
    }

    @Override
    public String toString() {
      return part == null ? dimension : dimension + "." + part;
    }
  }

  /** Refuses too few or too many levels, and one that comes twice. */
  public Aggregate {
    name = Names.valid(name);
    levels = List.copyOf(levels);
    if (levels.isEmpty() || levels.size() > Limits.AGGREGATE_LEVELS) {
      throw new ModelException(
          "aggregate "
              + name
              + " must list from 1 to "
              + Limits.AGGREGATE_LEVELS
              + " dimensions or calendar parts");
    }
    if (Set.copyOf(levels).size() < levels.size()) {
      throw new ModelException("aggregate " + name + " lists a dimension twice. Remove one");
    }
  }

  /** An aggregate of levels such as {@code customer} and {@code due.month}. */
  public static Aggregate of(String name, List<String> levels) {
    return new Aggregate(name, levels.stream().map(Level::parse).toList());
  }

  /** The levels as {@link #of} takes them. */
  public List<String> levelNames() {
    return levels.stream().map(Level::toString).toList();
  }
}

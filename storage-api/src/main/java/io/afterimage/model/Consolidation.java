package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes one best row of the rows that agree in some fields. It has all the source's fields, and
 * {@value #SIZE}.
 *
 * <pre>{@code
 * Consolidation.by("match_group").keep("name", Pick.MOST_FREQUENT).newest("phone", "changed")
 * }</pre>
 *
 * @param keep survivorship rules by field; any other keeps its {@link Pick#FIRST} value
 */
public record Consolidation(List<String> by, Map<String, Survivor> keep) implements TransferStep {
  /** The field that the step adds: how many rows the group has, a bigint. */
  public static final String SIZE = "group_size";

  /** Which value survives. An empty one never does, and ties go to the row with the lowest key. */
  public enum Pick {
    FIRST,
    MOST_FREQUENT,
    /** The text with the most characters. */
    LONGEST,
    MIN,
    MAX,
    /** That of the row in which another field is highest; rows where that is empty come last. */
    NEWEST,
    /** That of the row in which another field is lowest; rows where that is empty come last. */
    OLDEST;

    /** Whether it goes by another field. */
    public boolean needsField() {
      return this == NEWEST || this == OLDEST;
    }

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /**
   * A survivorship rule.
   *
   * @param by the field that tells newest and oldest
   */
  public record Survivor(Pick pick, @Nullable String by) {
    /** Refuses a field where none is needed, and the lack of one where it is. */
    public Survivor {
      by = Names.validOrNull(by);
      if (pick.needsField() == (by == null)) {
        throw new ModelException(
            by == null
                ? pick + " goes by a field. Name it, as in {" + pick + ": changed}"
                : pick + " goes by no other field. Remove " + by);
      }
    }

    @Override
    public String toString() {
      return pick + (by == null ? "" : " by " + by);
    }
  }

  /** Folds the names. */
  public Consolidation {
    by = by.stream().map(Names::valid).toList();
    keep = TransferDefinition.byField(keep);
    if (by.isEmpty() || Set.copyOf(by).size() < by.size()) {
      throw new ModelException(
          "consolidate needs the fields in which a group agrees. Name each once under by");
    }
    for (String field : by) {
      if (keep.containsKey(field)) {
        throw new ModelException("all rows of a group have one " + field + ". Remove it from keep");
      }
    }
  }

  /** A step in which every field keeps its first value. */
  public static Consolidation by(String... fields) {
    return new Consolidation(List.of(fields), Map.of());
  }

  /** This step with a rule for a field. */
  public Consolidation keep(String field, Pick pick) {
    return with(field, new Survivor(pick, null));
  }

  /** This step with {@link Pick#NEWEST} for a field. */
  public Consolidation newest(String field, String byField) {
    return with(field, new Survivor(Pick.NEWEST, byField));
  }

  /** This step with {@link Pick#OLDEST} for a field. */
  public Consolidation oldest(String field, String byField) {
    return with(field, new Survivor(Pick.OLDEST, byField));
  }

  /** The rule of a field, be it declared or not. */
  public Survivor survivor(String field) {
    return keep.getOrDefault(field, new Survivor(Pick.FIRST, null));
  }

  @Override
  public Map<String, Object> settings() {
    Map<String, Object> settings = new HashMap<>(Map.of("consolidate by", by));
    keep.forEach((field, survivor) -> settings.put("keep " + field, survivor));
    return settings;
  }

  @Override
  public String toString() {
    return "consolidation by " + String.join(", ", by);
  }

  private Consolidation with(String field, Survivor survivor) {
    return new Consolidation(by, TransferDefinition.with(keep, field, survivor));
  }
}

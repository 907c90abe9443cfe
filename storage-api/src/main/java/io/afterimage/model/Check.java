package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a transfer demands of each record that passes its filter. It sees the source's fields, after
 * cleansing. An empty value fails only {@link Required}.
 *
 * @param warns whether a record that fails is only counted, and goes on
 */
public record Check(String name, Demand demand, boolean warns) {
  /** Folds the name. */
  public Check {
    name = Names.valid(name);
  }

  /** What must hold. */
  public sealed interface Demand {}

  /** The field is not empty. */
  public record Required(String field) implements Demand {
    /** Folds the name. */
    public Required {
      field = Names.valid(field);
    }

    @Override
    public String toString() {
      return field + " is required";
    }
  }

  /** The field lies between two values, both included, which are spelt as in a file. */
  public record Range(String field, @Nullable String min, @Nullable String max) implements Demand {
    /** Refuses a range without a bound. */
    public Range {
      field = Names.valid(field);
      min = Quality.valueOf(min);
      max = Quality.valueOf(max);
      if (min == null && max == null) {
        throw new ModelException("the range of " + field + " has no bound. Give it min or max");
      }
    }

    @Override
    public String toString() {
      if (min == null || max == null) {
        return field + (min == null ? " is at most " + max : " is at least " + min);
      }
      return field + " is from " + min + " to " + max;
    }
  }

  /** The whole of a text field matches a regular expression. */
  public record Pattern(String field, String regex) implements Demand {
    /** Folds the name. */
    public Pattern {
      field = Names.valid(field);
      regex = TransferDefinition.formula(regex);
    }

    @Override
    public String toString() {
      return field + " matches " + regex;
    }
  }

  /** A condition is not false. As in SQL, one that an empty value leaves unknown passes. */
  public record Condition(String text) implements Demand {
    /** Refuses text that cannot be stored. */
    public Condition {
      text = TransferDefinition.formula(text);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /**
   * Master data, or another store with a key, has a row for the record.
   *
   * @param by formulas for its key fields; any other takes the source's field of the same name
   */
  public record Exists(String in, Map<String, String> by) implements Demand {
    /** Folds the names. */
    public Exists {
      in = Names.valid(in);
      by = TransferDefinition.byField(by);
      by.values().forEach(TransferDefinition::formula);
    }

    @Override
    public String toString() {
      return "exists in "
          + in
          + by.entrySet().stream()
              .map(key -> " by " + key.getKey() + " = " + key.getValue())
              .collect(Collectors.joining(","));
    }
  }

  /** See {@link Required}. */
  public static Check required(String name, String field) {
    return new Check(name, new Required(field), false);
  }

  /** See {@link Range}. */
  public static Check range(String name, String field, @Nullable String min, @Nullable String max) {
    return new Check(name, new Range(field, min, max), false);
  }

  /** See {@link Pattern}. */
  public static Check pattern(String name, String field, String regex) {
    return new Check(name, new Pattern(field, regex), false);
  }

  /** See {@link Condition}. */
  public static Check condition(String name, String condition) {
    return new Check(name, new Condition(condition), false);
  }

  /** See {@link Exists}. */
  public static Check exists(String name, String in, Map<String, String> by) {
    return new Check(name, new Exists(in, by), false);
  }

  /** This check, which only counts the records that fail it. */
  public Check warning() {
    return new Check(name, demand, true);
  }

  @Override
  public String toString() {
    return demand + (warns ? " (warns)" : "");
  }
}

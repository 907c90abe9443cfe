package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * One step that a transfer takes on a field of its source, before its filter, checks and rules.
 * Values are spelt as in a file, and empty text stands for the empty value. On a field that is not
 * text, the steps also get a cell that cannot be read as it stands, and so can mend it.
 */
public sealed interface Cleansing {
  /** The steps that need no argument. */
  enum Simple implements Cleansing {
    /** Drops spaces, tabs, line breaks and no-break spaces at both ends. */
    TRIM,
    UPPER,
    LOWER;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /** Replaces each occurrence of a text, which is no pattern. */
  record Replace(String text, String with) implements Cleansing {
    /** Refuses to look for nothing. */
    public Replace {
      with = TransferDefinition.formula(with);
      if (Quality.valueOf(text) == null) {
        throw new ModelException(
            "replace has no text to look for. To fill empty values, use default");
      }
    }

    @Override
    public String toString() {
      return "replace '" + text + "' with '" + with + "'";
    }
  }

  /** Puts one value in the place of another. A value that is not listed stays. */
  record ValueMap(Map<String, String> values) implements Cleansing {
    /** Sorts the values. */
    public ValueMap {
      if (values.isEmpty() || values.size() > Limits.MAPPED_VALUES) {
        throw new ModelException(
            "a value map has from 1 to "
                + Limits.MAPPED_VALUES
                + " entries. Load more than that into a store, and look them up");
      }
      values.forEach(
          (from, to) -> {
            TransferDefinition.formula(to);
            if (Quality.valueOf(from) == null) {
              throw new ModelException("a value map cannot list the empty value. Use default");
            }
          });
      values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    @Override
    public String toString() {
      return "map " + values;
    }
  }

  /** Fills an empty value. */
  record Default(String value) implements Cleansing {
    /** Refuses an empty default. */
    public Default {
      if (Quality.valueOf(value) == null) {
        throw new ModelException("a default cannot be empty. Give it a value, or remove it");
      }
    }

    @Override
    public String toString() {
      return "default '" + value + "'";
    }
  }
}

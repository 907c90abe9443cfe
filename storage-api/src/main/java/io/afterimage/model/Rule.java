package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How a transfer gets the value of one target field from a record of its source. */
public sealed interface Rule {

  /** A formula over the source's fields. A field's name and a constant are formulas too. */
  record Formula(String text) implements Rule {
    /** Refuses text that cannot be stored. */
    public Formula {
      text = TransferDefinition.formula(text);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /**
   * A field of one row of another object, as it is when the record moves; empty if there is no row.
   *
   * @param in a store with a key, or a characteristic
   * @param by formulas for its key fields; any other takes the source's field of the same name
   * @param at a formula for the key date of a time-dependent attribute
   */
  record Lookup(String field, String in, Map<String, String> by, @Nullable String at)
      implements Rule {
    /** Folds the names. */
    public Lookup {
      field = Names.valid(field);
      in = Names.valid(in);
      by = TransferDefinition.byField(by);
      by.values().forEach(TransferDefinition::formula);
      at = at == null ? null : TransferDefinition.formula(at);
    }

    /** This lookup with a formula for one key field. */
    public Lookup by(String keyField, String formula) {
      return new Lookup(field, in, TransferDefinition.with(by, keyField, formula), at);
    }

    /** This lookup at a key date. */
    public Lookup at(String formula) {
      return new Lookup(field, in, by, formula);
    }

    @Override
    public String toString() {
      return "lookup of "
          + in
          + "."
          + field
          + by.entrySet().stream()
              .map(key -> " by " + key.getKey() + " = " + key.getValue())
              .collect(Collectors.joining(","))
          + (at == null ? "" : " at " + at);
    }
  }

  /**
   * An amount in another currency or unit, at the latest rate on or before a date, rounded once to
   * the target field. All but the name of the rates are formulas.
   */
  record Convert(String amount, String from, String to, String date, String rates) implements Rule {
    /** Refuses text that cannot be stored. */
    public Convert {
      List.of(amount, from, to, date).forEach(TransferDefinition::formula);
      rates = Names.valid(rates);
    }

    @Override
    public String toString() {
      return "conversion of %s from %s to %s at %s by %s".formatted(amount, from, to, date, rates);
    }
  }

  /**
   * A function that the program registers on the open warehouse under this name.
   *
   * @param version to be raised whenever its results change, so that the target is rebuilt
   * @param inputs the fields of the source that it is given
   */
  record JavaFunction(String name, int version, List<String> inputs) implements Rule {
    /** Folds the names. */
    public JavaFunction {
      name = Names.valid(name);
      inputs = inputs.stream().map(Names::valid).toList();
      if (version < 1) {
        throw new ModelException(
            "function " + name + " cannot have version " + version + ". Count from 1");
      }
    }

    @Override
    public String toString() {
      return name + "(" + String.join(", ", inputs) + "), version " + version;
    }
  }

  /** Looks a field up by the source's fields that are named as the object's key fields. */
  static Lookup lookup(String field, String in) {
    return new Lookup(field, in, Map.of(), null);
  }
}

package io.afterimage.internal.mapping;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.formula.Formula;
import io.afterimage.model.Rule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link Rule} whose names have been resolved. Every formula reads the transfer's source. */
public sealed interface Derivation {

  /** The names of the source's fields that it reads. */
  List<String> reads();

  /** The other object that it reads. Law 2 leaves such a value out. */
  default Optional<StoredObject> consults() {
    return Optional.empty();
  }

  /** A formula, a constant or a copy. */
  record Computed(Formula formula) implements Derivation {
    @Override
    public List<String> reads() {
      return List.copyOf(formula.fields());
    }
  }

  /**
   * A field of another store's row.
   *
   * @param by a value for each of the store's key fields in order, but for a time-dependent
   *     attribute only for the first; each is still to be trimmed and converted as that field is
   * @param at the key date, if and only if the attribute depends on time
   */
  record LookedUp(StoredObject store, StoredField field, List<Formula> by, @Nullable Formula at)
      implements Derivation {
    @Override
    public List<String> reads() {
      return fieldsOf(Stream.concat(by.stream(), Stream.ofNullable(at)));
    }

    @Override
    public Optional<StoredObject> consults() {
      return Optional.of(store);
    }
  }

  /** An exact amount, from one unit (text) to another at a date. */
  record Converted(Formula amount, Formula from, Formula to, Formula date, StoredObject rates)
      implements Derivation {
    @Override
    public List<String> reads() {
      return fieldsOf(Stream.of(amount, from, to, date));
    }

    @Override
    public Optional<StoredObject> consults() {
      return Optional.of(rates);
    }
  }

  /** A function written in Java. */
  record Called(Rule.JavaFunction function) implements Derivation {
    @Override
    public List<String> reads() {
      return function.inputs();
    }
  }

  private static List<String> fieldsOf(Stream<Formula> formulas) {
    return formulas.flatMap(formula -> formula.fields().stream()).distinct().toList();
  }
}

package io.afterimage.internal.source;

import com.google.common.collect.Maps;
import io.afterimage.error.ErrorCode;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.RecordMode;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a store's fields can hold, for values that come from no load. */
public final class StoredValues {
  private final RecordRules rules;

  /** The rules of a store's fields. */
  public StoredValues(StoreDefinition store) {
    this.rules = new RecordRules(store);
  }

  /** The fields that no record may leave empty. */
  public List<FieldDefinition> required() {
    return rules.definitions(rules.required());
  }

  /** The fields of the key, or of the semantic key. */
  public List<FieldDefinition> key() {
    return Arrays.stream(rules.key()).mapToObj(position -> rules.field(position).field()).toList();
  }

  /** The record modes that a load of these fields may not use, each with the reason. */
  public Map<RecordMode, String> refusedModes(List<String> sent) {
    BitSet positions = new BitSet();
    sent.forEach(field -> positions.set(rules.store().fieldNames().indexOf(field)));
    return Maps.transformValues(
        rules.refusedModes(positions), misfit -> String.valueOf(misfit.getMessage()));
  }

  /** Whether a text field drops the spaces at both ends. */
  public boolean trims(String field) {
    return rule(field).trims();
  }

  /**
   * A Java value as the field stores it.
   *
   * @param place says where the value came from, if it is refused
   * @param outcome says what then became of the data
   */
  public @Nullable Object stored(
      String field, @Nullable Object value, Supplier<String> place, String outcome) {
    try {
      return JavaValues.convert(rule(field), value, ZoneOffset.UTC);
    } catch (Misfit misfit) {
      throw misfit.in(field).at(place.get(), ErrorCode.RESULT_DOES_NOT_FIT, outcome + " ");
    }
  }

  /** The same, or why the field cannot store it. */
  public TextValues.Reading read(String field, @Nullable Object value) {
    try {
      return new TextValues.Reading(JavaValues.convert(rule(field), value, ZoneOffset.UTC), null);
    } catch (Misfit misfit) {
      return new TextValues.Reading(null, misfit.in(field).fault());
    }
  }

  private FieldRule rule(String field) {
    return rules.field(rules.store().fieldNames().indexOf(field));
  }
}

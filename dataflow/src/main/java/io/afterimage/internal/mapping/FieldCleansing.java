package io.afterimage.internal.mapping;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import io.afterimage.error.ModelException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.engine.LetterCase;
import io.afterimage.internal.source.TextValues;
import io.afterimage.model.Cleansing;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.model.Role;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The cleansing steps of one field of a source. On text they all run in the engine. On any other
 * type, those that work on values do; the rest mend a file's cells before these are read.
 */
public record FieldCleansing(StoredField field, List<Cleansing> steps) {
  /** What {@link Cleansing.Simple#TRIM} drops. */
  public static final String BLANKS = " \t\n\r\u00a0";

  /** A field of a source as it is seen after some fields have been cleansed. */
  static FieldDefinition seen(StoredField field, List<FieldCleansing> all) {
    return all.stream()
        .filter(one -> one.field.equals(field))
        .findFirst()
        .map(FieldCleansing::cleansed)
        .orElse(field.definition());
  }

  /**
   * The field as the filter, the checks and the rules see it: cleansed text may have any length.
   */
  public FieldDefinition cleansed() {
    return field.type().isText()
        ? FieldDefinition.of(field.name(), Role.PLAIN, FieldType.TEXT)
        : field.definition();
  }

  /**
   * A value that the model names, or null for empty text.
   *
   * @throws ModelException if the field cannot hold it
   */
  public @Nullable Object value(String text) {
    return valueOf(cleansed(), text);
  }

  /** The entries of a map whose keys are values of the field. */
  public Map<Object, @Nullable Object> byValue(Cleansing.ValueMap map) {
    Map<Object, @Nullable Object> values = new LinkedHashMap<>();
    map.values()
        .forEach(
            (from, to) -> {
              Object key = keyOf(from);
              if (key != null && values.containsKey(key)) {
                throw new ModelException(
                    "the map lists the value " + TextValues.quoted(from) + " twice. Remove one");
              }
              if (key != null) {
                values.put(key, value(to));
              }
            });
    return values;
  }

  /** What it does to a cell before that is read, if anything. */
  public Optional<UnaryOperator<String>> mending() {
    List<UnaryOperator<String>> mends =
        field.type().isText()
            ? List.of()
            : steps.stream().flatMap(step -> mending(step).stream()).toList();
    return mends.stream().reduce((first, then) -> cell -> then.apply(first.apply(cell)));
  }

  /** Refuses a value that the field cannot hold. */
  FieldCleansing checked() {
    for (Cleansing step : steps) {
      if (step instanceof Cleansing.Default fallback && value(fallback.value()) == null) {
        throw new ModelException("the default is empty. Give it a value, or remove it");
      } else if (step instanceof Cleansing.Replace replace) {
        List.of(replace.text(), replace.with())
            .forEach(
                text ->
                    valueOf(FieldDefinition.of(field.name(), Role.PLAIN, FieldType.TEXT), text));
      } else if (step instanceof Cleansing.ValueMap map) {
        byValue(map);
        map.values().values().forEach(this::value);
        if (map.values().keySet().stream()
            .anyMatch(from -> from.length() > Limits.LABEL_CHARACTERS)) {
          throw new ModelException(
              "a mapped value has at most " + Limits.LABEL_CHARACTERS + " characters. Use replace");
        }
      }
    }
    return this;
  }

  static @Nullable Object valueOf(FieldDefinition field, String text) {
    TextValues.Reading reading = TextValues.read(field, text);
    if (reading.fault() != null) {
      throw new ModelException(
          reading.fault().cause() + ". Name a value that " + field.name() + " can hold");
    }
    return reading.value();
  }

  private @Nullable Object keyOf(String text) {
    return TextValues.read(cleansed(), text).value();
  }

  private Optional<UnaryOperator<String>> mending(Cleansing step) {
    if (step instanceof Cleansing.Simple simple) {
      return Optional.of(
          simple == Cleansing.Simple.TRIM
              ? CharMatcher.anyOf(BLANKS)::trimFrom
              : LetterCase.valueOf(simple.name())::apply);
    }
    if (step instanceof Cleansing.Replace replace) {
      return Optional.of(cell -> cell.replace(replace.text(), replace.with()));
    }
    Map<String, String> words =
        step instanceof Cleansing.ValueMap map
            ? Map.copyOf(Maps.filterKeys(map.values(), from -> keyOf(from) == null))
            : Map.of();
    return words.isEmpty()
        ? Optional.empty()
        : Optional.of(cell -> words.getOrDefault(cell.strip(), cell));
  }
}

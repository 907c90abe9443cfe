package io.afterimage.internal.source;

import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Limits;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.RecordMode;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a store asks of each record, wherever it comes from. Fields go by their position. */
final class RecordRules {
  private final StoreDefinition store;
  private final FieldRule[] fields;
  private final int[] key;
  private final Map<String, UnaryOperator<String>> mending;
  private final int sequence;

  RecordRules(StoreDefinition store) {
    this(store, Map.of());
  }

  /** With what is done to the cells of some fields before they are read. */
  RecordRules(StoreDefinition store, Map<String, UnaryOperator<String>> mending) {
    this.mending = mending;
    this.store = store;
    List<String> names = store.fieldNames();
    List<String> keyNames =
        store.type() == StoreType.WRITE_OPTIMIZED
            ? store.semanticKey()
            : store.key().stream().map(FieldDefinition::name).toList();
    this.key = keyNames.stream().mapToInt(names::indexOf).toArray();
    this.fields =
        store.fields().stream()
            .map(
                field ->
                    new FieldRule(
                        field, keyNames.contains(field.name()), store.type() == StoreType.CUBE))
            .toArray(FieldRule[]::new);
    this.sequence = store.sequence() == null ? -1 : names.indexOf(store.sequence());
  }

  StoreDefinition store() {
    return store;
  }

  int size() {
    return fields.length;
  }

  FieldRule field(int position) {
    return fields[position];
  }

  boolean mends() {
    return !mending.isEmpty();
  }

  /** The text to read for a cell of a field. A file's own numbers need no mending. */
  String mended(int position, String cell, CellKind kind) {
    UnaryOperator<String> mend = mends() && !kind.isNumber() ? mending.get(name(position)) : null;
    return mend == null ? cell : mend.apply(cell);
  }

  /** The positions of the key, or of the semantic key, in its order. */
  int[] key() {
    return key.clone();
  }

  /** The fields that no record may leave empty: the key and the sequence. */
  BitSet required() {
    BitSet required = new BitSet();
    Arrays.stream(key).forEach(required::set);
    if (sequence >= 0) {
      required.set(sequence);
    }
    return required;
  }

  List<FieldDefinition> definitions(BitSet positions) {
    return positions.stream().mapToObj(store.fields()::get).toList();
  }

  String names(BitSet positions) {
    return positions.stream().mapToObj(this::name).collect(Collectors.joining(", "));
  }

  /** The record modes that a load which sends these fields may not use, each with the reason. */
  Map<RecordMode, Misfit> refusedModes(BitSet sent) {
    Map<RecordMode, Misfit> refused = new EnumMap<>(RecordMode.class);
    if (store.type() == StoreType.DIRECT_UPDATE) {
      for (RecordMode mode : List.of(RecordMode.ADDITIVE, RecordMode.BEFORE)) {
        refused.put(
            mode,
            new Misfit(
                "record mode "
                    + mode.code()
                    + " has no meaning in the direct-update store "
                    + store.name(),
                "Send after images and deletions, or use a standard store"));
      }
    }
    refused.putAll(refusedDeletions());
    if (store.type() == StoreType.STANDARD) {
      definitions(sent).stream()
          .filter(field -> field.isFigure() && field.update() == UpdateRule.OVERWRITE)
          .findFirst()
          .ifPresent(figure -> refused.put(RecordMode.ADDITIVE, cannotAdd(figure.name())));
    }
    if (sequence >= 0 && sent.cardinality() < fields.length) {
      BitSet lacking = (BitSet) sent.clone();
      lacking.flip(0, fields.length);
      Misfit partial =
          new Misfit(
              "the record lacks "
                  + names(lacking)
                  + ", but "
                  + store.name()
                  + " has a sequence and takes only whole records",
              "Send every field, unless the load only deletes");
      Stream.of(RecordMode.values())
          .filter(mode -> !mode.deletes())
          .forEach(mode -> refused.put(mode, partial));
    }
    return refused;
  }

  /** Those of the modes that delete, whatever a load sends. */
  Map<RecordMode, Misfit> refusedDeletions() {
    return store.type() != StoreType.CUBE
        ? Map.of()
        : Map.of(
            RecordMode.DELETE,
            new Misfit(
                "a deletion does not say what to take away, and the cube "
                    + store.name()
                    + " only adds",
                "Send the figures negated with record mode R, or load into a standard store and transfer its changes"));
  }

  /** Checks a record whose values each fit their field. */
  void check(RecordMode mode, @Nullable Object[] values, Map<RecordMode, Misfit> refusedModes) {
    checkKey(values);
    Misfit refusal = refusedModes.get(mode);
    if (refusal != null) {
      throw refusal;
    }
    if (sequence >= 0 && values[sequence] == null) {
      throw new Misfit(
              "the sequence value is empty, so the record has no place among those of its key",
              "Give every record a sequence value, deletions too")
          .in(name(sequence));
    }
  }

  void checkKey(@Nullable Object[] values) {
    int characters = 0;
    for (int position : key) {
      Object value = values[position];
      if (value == null) {
        throw new Misfit("the key is empty", "Fill it in, or remove the record").in(name(position));
      }
      if (value instanceof String text) {
        characters += text.length();
      }
    }
    // A char takes at most three bytes, so short keys need no encoding.
    if (characters * 3 > Limits.KEY_BYTES) {
      checkKeyBytes(values);
    }
  }

  private void checkKeyBytes(@Nullable Object[] values) {
    int bytes = 0;
    for (int position : key) {
      if (values[position] instanceof String text) {
        bytes += text.getBytes(StandardCharsets.UTF_8).length;
      }
      if (bytes > Limits.KEY_BYTES) {
        throw new Misfit(
                "the key has more than " + Limits.KEY_BYTES + " bytes, which is the limit",
                "Shorten it, or choose another key")
            .in(name(position));
      }
    }
  }

  private String name(int position) {
    return fields[position].field().name();
  }

  private static Misfit cannotAdd(String figure) {
    return new Misfit(
            "record mode A adds, but " + figure + " is overwritten",
            "Send after images, leave the field out, or declare it with update: sum")
        .in(figure);
  }
}

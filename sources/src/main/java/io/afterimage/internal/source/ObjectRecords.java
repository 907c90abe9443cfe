package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.store.Image;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.RecordMode;
import io.afterimage.store.Row;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Java records, maps and rows of one load, as typed records. Threads may share it. */
public final class ObjectRecords {
  private static final int SKIPPED = -1;
  private static final int MOST_SHAPES = 1_000;

  private final RecordRules rules;
  private final FieldNames names;
  private final ZoneId zone;
  private final boolean fieldsNamed;
  private final Map<Class<?>, Components> classes = new ConcurrentHashMap<>();
  private final Map<List<?>, Shape> shapes = new ConcurrentHashMap<>();
  private final BitSet sentByDeletions;
  private volatile @Nullable Settled settled;

  /** The fields that the load sends, and the record modes which that rules out. */
  private record Settled(BitSet fields, Map<RecordMode, Misfit> refusedModes) {}

  private record Components(MethodHandle[] accessors, Shape shape) {}

  /** A list of names, matched to the fields. What was checked for it once is not checked again. */
  private static final class Shape {
    final int[] targets;
    final BitSet fields = new BitSet();
    volatile @Nullable Settled agreed;
    volatile boolean deleted;

    Shape(int size) {
      this.targets = new int[size];
    }
  }

  /**
   * Starts a load.
   *
   * @throws RefusedException if the options name a field that the store lacks
   */
  public ObjectRecords(StoreDefinition store, LoadOptions options) {
    this.rules = new RecordRules(store);
    this.names = new FieldNames(store);
    this.zone = options.zone();
    this.sentByDeletions = rules.required();
    this.fieldsNamed = options.sentFields().isPresent();
    if (fieldsNamed) {
      try {
        BitSet fields = match(options.sentFields().orElseThrow()).fields;
        fields.or(rules.required());
        this.settled = new Settled(fields, rules.refusedModes(fields));
      } catch (Misfit misfit) {
        throw misfit.at("The fields of the load", ErrorCode.BAD_RECORD);
      }
    }
  }

  /**
   * The values of a Java record, a map or a row, one for each field of the store.
   *
   * @throws RefusedException if a value does not fit, or the record breaks a rule of the store
   */
  public @Nullable Object[] convert(RecordMode mode, Object record) {
    try {
      @Nullable Object[] values = new Object[rules.size()];
      Shape shape = fill(values, record);
      if (mode.deletes()) {
        rules.check(mode, values, rules.refusedDeletions());
        noteDeletion(shape);
      } else {
        Settled agreed = shape.agreed;
        rules.check(mode, values, (agreed == null ? agree(shape) : agreed).refusedModes());
      }
      return values;
    } catch (Misfit misfit) {
      throw misfit.at("Record " + Misfit.shown(String.valueOf(record)), ErrorCode.BAD_RECORD);
    }
  }

  /**
   * The values of a deletion by key, one for each field of the store.
   *
   * @throws RefusedException if the key does not fit, or the store has a sequence
   */
  public @Nullable Object[] key(Object... key) {
    try {
      Misfit refusal = rules.refusedDeletions().get(RecordMode.DELETE);
      if (refusal != null) {
        throw refusal;
      }
      String sequence = rules.store().sequence();
      if (sequence != null) {
        throw new Misfit(
                "a deletion needs a sequence value, which a key alone lacks",
                "Add a record that holds the key and " + sequence + ", with RecordMode.DELETE")
            .in(sequence);
      }
      return fillKey(rules, key, zone);
    } catch (Misfit misfit) {
      throw misfit.at(keyPlace(key), ErrorCode.BAD_RECORD);
    }
  }

  /**
   * A key as it is stored, for a look-up. A timestamp with no offset is in UTC.
   *
   * @throws RefusedException if no row could have it
   */
  public static List<Object> keyValues(StoreDefinition store, Object... key) {
    RecordRules rules = new RecordRules(store);
    try {
      @Nullable Object[] values = fillKey(rules, key, ZoneOffset.UTC);
      return Arrays.stream(rules.key())
          .mapToObj(position -> Objects.requireNonNull(values[position]))
          .toList();
    } catch (Misfit misfit) {
      throw misfit.at(keyPlace(key), ErrorCode.BAD_RECORD, "");
    }
  }

  /**
   * The fields that the load sends so far, in the store's order. If only deletions came, they are
   * the key and the sequence. A write-optimized store keeps records unapplied, so there the fields
   * of deletions count too.
   */
  public synchronized List<FieldDefinition> sent() {
    BitSet fields = (BitSet) sentByDeletions.clone();
    Settled known = settled;
    if (known != null) {
      fields.or(known.fields());
    }
    return rules.definitions(fields);
  }

  private Shape fill(@Nullable Object[] values, Object record) {
    if (record instanceof Image image) {
      return fill(values, image.row());
    }
    if (record instanceof Record) {
      Components components = classes.get(record.getClass());
      if (components == null) {
        components = classes.computeIfAbsent(record.getClass(), this::inspect);
      }
      MethodHandle[] accessors = components.accessors();
      for (int i = 0; i < accessors.length; i++) {
        put(values, components.shape().targets[i], access(accessors[i], record));
      }
      return components.shape();
    }
    if (record instanceof Row row) {
      Shape shape = shape(row.fields());
      for (int i = 0; i < shape.targets.length; i++) {
        put(values, shape.targets[i], row.get(i));
      }
      return shape;
    }
    if (record instanceof Map<?, ?> map) {
      Shape shape = shape(Arrays.asList(map.keySet().toArray()));
      int i = 0;
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        put(values, shape.targets[i++], entry.getValue());
      }
      return shape;
    }
    throw new Misfit("this is not a Java record, a Map or a Row", "Send one of those");
  }

  private void put(@Nullable Object[] values, int position, @Nullable Object value) {
    if (position != SKIPPED) {
      values[position] = value(rules.field(position), value, zone);
    }
  }

  private static @Nullable Object value(FieldRule field, @Nullable Object value, ZoneId zone) {
    try {
      return JavaValues.convert(field, value, zone);
    } catch (Misfit misfit) {
      throw misfit.in(field.field().name());
    }
  }

  private static @Nullable Object[] fillKey(RecordRules rules, Object[] key, ZoneId zone) {
    int[] positions = rules.key();
    if (positions.length == 0) {
      throw new Misfit(
          rules.store().name() + " has no key", "Add a whole record with its record mode");
    }
    if (key.length != positions.length) {
      throw new Misfit(
          "the key of "
              + rules.store().name()
              + " is "
              + Arrays.stream(positions)
                  .mapToObj(rules.store().fieldNames()::get)
                  .collect(Collectors.joining(", ")),
          "Give one value for each key field, in that order");
    }
    @Nullable Object[] values = new Object[rules.size()];
    for (int i = 0; i < key.length; i++) {
      values[positions[i]] = value(rules.field(positions[i]), key[i], zone);
    }
    rules.checkKey(values);
    return values;
  }

  private static String keyPlace(Object[] key) {
    return "Key " + Misfit.shown(Arrays.toString(key));
  }

  private Shape shape(List<?> sentNames) {
    Shape shape = shapes.get(sentNames);
    if (shape == null) {
      shape = match(sentNames);
      // Maps that leave out their empty values come in ever new shapes.
      if (shapes.size() < MOST_SHAPES) {
        shapes.put(sentNames, shape);
      }
    }
    return shape;
  }

  private Shape match(List<?> sentNames) {
    Shape shape = new Shape(sentNames.size());
    for (int i = 0; i < sentNames.size(); i++) {
      String name = String.valueOf(sentNames.get(i));
      if (FieldNames.isLogColumn(name)) {
        shape.targets[i] = SKIPPED;
        continue;
      }
      int position = names.position(name);
      if (position < 0) {
        throw names.unknown(
            Misfit.quoted(name),
            FieldNames.isRecordMode(name)
                ? "Pass the record mode to add(mode, record)"
                : "Rename it, leave it out, or add it to the model");
      }
      if (shape.fields.get(position)) {
        throw new Misfit("the field is sent twice", "Remove " + Misfit.quoted(name))
            .in(rules.field(position).field().name());
      }
      shape.targets[i] = position;
      shape.fields.set(position);
    }
    return shape;
  }

  private Components inspect(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    MethodHandle[] accessors = new MethodHandle[components.length];
    try {
      for (int i = 0; i < components.length; i++) {
        Method accessor = components[i].getAccessor();
        accessor.setAccessible(true);
        accessors[i] =
            MethodHandles.lookup().unreflect(accessor).asType(MethodType.genericMethodType(1));
      }
    } catch (IllegalAccessException | InaccessibleObjectException closed) {
      throw new Misfit(
          type.getName() + " cannot be read from outside its module",
          "Open its package, or send maps");
    }
    return new Components(
        accessors, match(Stream.of(components).map(RecordComponent::getName).toList()));
  }

  private static @Nullable Object access(MethodHandle accessor, Object record) {
    try {
      return (Object) accessor.invokeExact(record);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable checked) {
      throw new IllegalStateException("An accessor declares no checked exception", checked);
    }
  }

  private synchronized Settled agree(Shape shape) {
    Settled known = settled;
    if (known == null) {
      known = new Settled(shape.fields, rules.refusedModes(shape.fields));
      settled = known;
    }
    BitSet difference = (BitSet) shape.fields.clone();
    difference.andNot(known.fields());
    if (!difference.isEmpty()) {
      throw disagreement("has " + rules.names(difference), known);
    }
    difference.or(known.fields());
    difference.andNot(shape.fields);
    if (!fieldsNamed && !difference.isEmpty()) {
      throw disagreement("lacks " + rules.names(difference), known);
    }
    shape.agreed = known;
    return known;
  }

  private Misfit disagreement(String difference, Settled known) {
    return new Misfit(
        "the record " + difference + ", but the load sends " + rules.names(known.fields()),
        "Send the same fields in every record, or name them all with LoadOptions.fields");
  }

  private void noteDeletion(Shape shape) {
    if (!shape.deleted && rules.store().type() == StoreType.WRITE_OPTIMIZED) {
      synchronized (this) {
        sentByDeletions.or(shape.fields);
      }
      shape.deleted = true;
    }
  }
}

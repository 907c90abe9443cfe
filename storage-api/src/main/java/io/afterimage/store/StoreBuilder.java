package io.afterimage.store;

import io.afterimage.error.ModelException;
import io.afterimage.model.Aggregate;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Role;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.UpdateRule;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link StoreDefinition} step by step. Each step returns a new builder.
 *
 * @param <S> the kind of store that it defines
 */
public final class StoreBuilder<S extends Store> {
  private final Class<S> storeClass;
  private final String name;
  private final StoreType type;
  private List<FieldDefinition> fields = List.of();
  private @Nullable String sequence;
  private boolean keepLoads = true;
  private List<String> semanticKey = List.of();
  private boolean unique;
  private List<Aggregate> aggregates = List.of();
  private @Nullable DeltaKind delta;
  private @Nullable String was;
  private @Nullable String label;

  private StoreBuilder(Class<S> storeClass, String name, StoreType type) {
    this.storeClass = storeClass;
    this.name = name;
    this.type = type;
  }

  /** Starts a store with a queue, an active table and a change log. */
  public static StoreBuilder<StandardStore> standardStore(String name) {
    return new StoreBuilder<>(StandardStore.class, name, StoreType.STANDARD);
  }

  /** Starts a store that appends records as they come. */
  public static StoreBuilder<WriteOptimizedStore> writeOptimizedStore(String name) {
    return new StoreBuilder<>(WriteOptimizedStore.class, name, StoreType.WRITE_OPTIMIZED);
  }

  /** Starts a store that is changed by key, visibly at once. */
  public static StoreBuilder<DirectUpdateStore> directUpdateStore(String name) {
    return new StoreBuilder<>(DirectUpdateStore.class, name, StoreType.DIRECT_UPDATE);
  }

  /** Starts an InfoCube. */
  public static StoreBuilder<Cube> cube(String name) {
    return new StoreBuilder<>(Cube.class, name, StoreType.CUBE);
  }

  /** Adds a dimension to a cube. */
  public StoreBuilder<S> dimension(String field, FieldType fieldType) {
    return field(field, fieldType);
  }

  /** Adds an aggregate to a cube, of levels such as {@code customer} and {@code due.month}. */
  public StoreBuilder<S> aggregate(String aggregate, String... levels) {
    Aggregate added = Aggregate.of(aggregate, List.of(levels));
    return with(
        next -> next.aggregates = Stream.concat(aggregates.stream(), Stream.of(added)).toList());
  }

  /** Says what the records of a write-optimized store are, which a transfer from it must know. */
  public StoreBuilder<S> delta(DeltaKind kind) {
    return with(next -> next.delta = kind);
  }

  /** Adds a key field. */
  public StoreBuilder<S> key(String field, FieldType fieldType) {
    return field(FieldDefinition.of(field, Role.KEY, fieldType));
  }

  /** Adds a plain field. */
  public StoreBuilder<S> field(String field, FieldType fieldType) {
    return field(FieldDefinition.of(field, Role.PLAIN, fieldType));
  }

  /** Adds a field of any role, with all its settings. */
  public StoreBuilder<S> field(FieldDefinition field) {
    return with(next -> next.fields = Stream.concat(fields.stream(), Stream.of(field)).toList());
  }

  /** Adds a figure that a store overwrites, and a cube sums. */
  public StoreBuilder<S> figure(String field, FieldType fieldType) {
    return figure(field, fieldType, UpdateRule.OVERWRITE);
  }

  /** Adds a figure with an update rule. */
  public StoreBuilder<S> figure(String field, FieldType fieldType, UpdateRule rule) {
    return field(FieldDefinition.of(field, Role.FIGURE, fieldType).update(rule));
  }

  /** Orders a key's records by this field instead of their arrival. */
  public StoreBuilder<S> sequence(String field) {
    return with(next -> next.sequence = field);
  }

  /** Whether activated loads are kept, which they are by default. Rollback needs them. */
  public StoreBuilder<S> keepLoads(boolean keep) {
    return with(next -> next.keepLoads = keep);
  }

  /** Routes all records that agree in these fields to one package. */
  public StoreBuilder<S> semanticKey(String... keyFields) {
    return with(next -> next.semanticKey = List.of(keyFields));
  }

  /** Refuses a load that repeats a semantic key. */
  public StoreBuilder<S> unique() {
    return with(next -> next.unique = true);
  }

  /** Renames the store that has this name now. */
  public StoreBuilder<S> was(String formerName) {
    return with(next -> next.was = formerName);
  }

  /** Gives the store a name for people. */
  public StoreBuilder<S> label(String text) {
    return with(next -> next.label = text);
  }

  /**
   * The definition.
   *
   * @throws ModelException if it is not valid
   */
  public StoreDefinition build() {
    return new StoreDefinition(
        name,
        type,
        fields,
        sequence,
        keepLoads,
        semanticKey,
        unique,
        was,
        label,
        aggregates,
        delta,
        null);
  }

  Class<S> storeClass() {
    return storeClass;
  }

  private StoreBuilder<S> with(Consumer<StoreBuilder<S>> change) {
    StoreBuilder<S> next = new StoreBuilder<>(storeClass, name, type);
    next.fields = fields;
    next.sequence = sequence;
    next.keepLoads = keepLoads;
    next.semanticKey = semanticKey;
    next.unique = unique;
    next.aggregates = aggregates;
    next.delta = delta;
    next.was = was;
    next.label = label;
    change.accept(next);
    return next;
  }
}

package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.DEFINITION;
import static io.afterimage.internal.catalog.Tables.FIELD;
import static io.afterimage.internal.catalog.Tables.ID;
import static io.afterimage.internal.catalog.Tables.MODEL;
import static io.afterimage.internal.catalog.Tables.NAME;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.ORDINAL;
import static io.afterimage.internal.catalog.Tables.VERSION;

import com.github.benmanes.caffeine.cache.Cache;
import io.afterimage.internal.engine.Session;
import io.afterimage.model.Aggregate;
import io.afterimage.model.Conversion;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.MasterData;
import io.afterimage.model.ModelVersion;
import io.afterimage.model.Role;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.UpdateRule;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Every applied version of every definition, as one transaction sees them. */
public final class Definitions {
  static final Field<Integer> SINCE = Tables.smallNumber("since_version");
  static final Field<Integer> UNTIL = Tables.smallNumber("until_version");
  private static final Field<String> STORE_TYPE = Tables.text("store_type");
  private static final Field<String> SEQUENCE = Tables.text("sequence_field");
  private static final Field<Boolean> KEEP_LOADS = Tables.truth("keep_loads");
  private static final Field<String> SEMANTIC_KEY = Tables.text("semantic_key");
  private static final Field<Boolean> UNIQUE = Tables.truth("is_unique");
  private static final Field<String> LABEL = Tables.text("label");
  private static final Field<String> AGGREGATES = Tables.text("aggregates");
  private static final Field<String> DELTA = Tables.text("delta_kind");
  private static final Field<String> CHARACTERISTIC = Tables.text("characteristic");
  private static final Field<String> ASPECT = Tables.text("aspect");
  private static final Field<String> STOCK = Tables.text("stock");
  private static final Field<Integer> FIELD_ID = Tables.smallNumber("field_id");
  private static final Field<String> ROLE = Tables.text("field_role");
  private static final Field<String> TYPE = Tables.text("field_type");
  private static final Field<String> UPDATE = Tables.text("update_rule");
  private static final Field<String> CONVERSION = Tables.text("conversion_rule");
  private static final Field<String> UNIT = Tables.text("unit");
  private static final Field<Long> APPLIED = Tables.number("applied");
  private static final Field<String> SUMMARY = Tables.text("summary");

  private final DSLContext sql;
  private final Cache<Key, StoredObject> cache;
  private final ModelMemory memory;

  /** A committed version of a definition never changes. */
  record Key(long object, int version) {
    static Key of(Record row) {
      return new Key(row.get(OBJECT_ID), row.get(SINCE));
    }
  }

  Definitions(Session session, Cache<Key, StoredObject> cache) {
    this(session, cache, null);
  }

  Definitions(
      Session session,
      Cache<Key, StoredObject> cache,
      @Nullable Cache<List<Object>, Object> answers) {
    this.sql = session.sql();
    this.memory = new ModelMemory(session, answers);
    this.cache = cache;
  }

  /**
   * An immutable answer that follows from the model alone, worked out once for each version.
   *
   * @param topic the class that asks, which always gets answers of one type
   */
  public <T> T recall(Class<?> topic, Object question, Supplier<T> answering) {
    return memory.recall(topic, question, answering);
  }

  /** The transfers between the objects. */
  public Transfers transfers() {
    return new Transfers(sql, memory);
  }

  /** The sources outside the warehouse. */
  public Sources sources() {
    return new Sources(sql, memory);
  }

  /** The process chains. */
  public ChainDefinitions chains() {
    return new ChainDefinitions(sql, memory);
  }

  /** All objects, by name. */
  public List<StoredObject> current() {
    return where(UNTIL.isNull());
  }

  /** The object of this name, in any letter case. */
  public Optional<StoredObject> named(String name) {
    return where(UNTIL.isNull().and(Tables.hasName(name))).stream().findFirst();
  }

  /** The object of this id, unless it has been dropped. */
  public Optional<StoredObject> byId(long object) {
    return where(UNTIL.isNull().and(OBJECT_ID.eq(object))).stream().findFirst();
  }

  /** All objects as they were in a version of the model, by name. */
  public List<StoredObject> at(int version) {
    return where(heldAt(version));
  }

  /** An object as it was in a version of the model that had it. */
  public StoredObject at(long object, int version) {
    return where(heldAt(version).and(OBJECT_ID.eq(object))).get(0);
  }

  /** The version of the model, or 0 before the first. */
  public int version() {
    return memory.version();
  }

  /** Every version of the model, oldest first. */
  public List<ModelVersion> history() {
    return sql.select(VERSION, APPLIED, SUMMARY)
        .from(MODEL)
        .orderBy(VERSION)
        .fetch(
            row ->
                new ModelVersion(row.value1(), Instant.ofEpochMilli(row.value2()), row.value3()));
  }

  /** Starts the next version of the model, and returns its number. */
  public int newVersion(String summary) {
    int version = (int) next(sql, MODEL, VERSION, DSL.noCondition());
    sql.insertInto(MODEL, VERSION, APPLIED, SUMMARY)
        .values(version, System.currentTimeMillis(), Tables.shortened(summary))
        .execute();
    return version;
  }

  /** An id that no object or source has ever had. */
  public long newObjectId() {
    return Math.max(
        next(sql, DEFINITION, OBJECT_ID, DSL.noCondition()),
        next(sql, Tables.SOURCE, OBJECT_ID, DSL.noCondition()));
  }

  /** The first id that no field of this object has ever had. */
  public int newFieldId(long object) {
    return (int) next(sql, FIELD, FIELD_ID, OBJECT_ID.eq(object));
  }

  /** Makes this the object's current definition. */
  public void save(StoredObject object) {
    if (retire(object.id(), object.version()) == 0) {
      LogMarks.create(sql, object.id());
    }
    StoreDefinition store = object.definition();
    Optional<MasterData> masterData = Optional.ofNullable(store.masterData());
    sql.insertInto(DEFINITION)
        .set(OBJECT_ID, object.id())
        .set(SINCE, object.version())
        .set(NAME, store.name())
        .set(STORE_TYPE, store.type().name())
        .set(SEQUENCE, store.sequence())
        .set(KEEP_LOADS, store.keepLoads())
        .set(SEMANTIC_KEY, String.join(",", store.semanticKey()))
        .set(UNIQUE, store.unique())
        .set(LABEL, store.label())
        .set(
            AGGREGATES,
            store.aggregates().stream()
                .map(aggregate -> aggregate.name() + "," + String.join(",", aggregate.levelNames()))
                .collect(Collectors.joining(";")))
        .set(DELTA, Optional.ofNullable(store.delta()).map(DeltaKind::name).orElse(null))
        .set(CHARACTERISTIC, masterData.map(MasterData::characteristic).orElse(null))
        .set(ASPECT, masterData.map(held -> held.aspect().name()).orElse(null))
        .execute();
    saveFields(sql, object.id(), object.version(), object.fields());
  }

  static void saveFields(DSLContext sql, long object, int version, List<StoredField> fields) {
    int ordinal = 0;
    for (StoredField stored : fields) {
      FieldDefinition field = stored.definition();
      sql.insertInto(FIELD)
          .set(OBJECT_ID, object)
          .set(SINCE, version)
          .set(FIELD_ID, stored.id())
          .set(ORDINAL, ordinal++)
          .set(NAME, field.name())
          .set(ROLE, field.role().name())
          .set(TYPE, field.type().toString())
          .set(UPDATE, field.update().name())
          .set(CONVERSION, field.conversion().name())
          .set(UNIT, field.unit())
          .set(STOCK, field.stock())
          .set(LABEL, field.label())
          .execute();
    }
  }

  /** Ends an object with this version of the model, and forgets its requests and subscribers. */
  public void drop(long object, int version) {
    retire(object, version);
    sql.deleteFrom(Tables.OBJECT).where(ID.eq(object)).execute();
    for (Table<?> table :
        List.of(
            Tables.OPEN_LOAD,
            Tables.REQUEST,
            Tables.FILE,
            Tables.REVISION,
            Tables.SUBSCRIBER,
            Tables.HELD,
            Tables.HELD_CELL,
            Tables.PASS_RATE,
            Tables.READING,
            Tables.MATCH_MEMBER,
            Tables.SEEN_ROW,
            Tables.TRANSFER_POSITION)) {
      sql.deleteFrom(table).where(OBJECT_ID.eq(object)).execute();
    }
  }

  private int retire(long object, int version) {
    return sql.update(DEFINITION)
        .set(UNTIL, version)
        .where(OBJECT_ID.eq(object), UNTIL.isNull())
        .execute();
  }

  static long next(
      DSLContext sql, Table<?> table, Field<? extends Number> id, Condition condition) {
    Number highest = sql.select(DSL.max(id)).from(table).where(condition).fetchSingle().value1();
    return highest == null ? 1 : highest.longValue() + 1;
  }

  static Condition heldAt(int version) {
    return SINCE.le(version).and(UNTIL.isNull().or(UNTIL.gt(version)));
  }

  private List<StoredObject> where(Condition condition) {
    return recall(Definitions.class, condition, () -> read(condition));
  }

  private List<StoredObject> read(Condition condition) {
    return sql
        .select(
            OBJECT_ID,
            SINCE,
            NAME,
            STORE_TYPE,
            SEQUENCE,
            KEEP_LOADS,
            SEMANTIC_KEY,
            UNIQUE,
            LABEL,
            AGGREGATES,
            DELTA,
            CHARACTERISTIC,
            ASPECT)
        .from(DEFINITION)
        .where(condition)
        .orderBy(NAME)
        .fetch()
        .stream()
        .map(row -> cache.get(Key.of(row), key -> object(key, row)))
        .toList();
  }

  /** The fields of every version of the objects or sources that a condition on their id selects. */
  static Map<Key, List<StoredField>> fields(DSLContext sql, Condition condition) {
    return sql.select(
            OBJECT_ID, SINCE, FIELD_ID, NAME, ROLE, TYPE, UPDATE, CONVERSION, UNIT, LABEL, STOCK)
        .from(FIELD)
        .where(condition)
        .orderBy(ORDINAL)
        .fetchGroups(Key::of, Definitions::field);
  }

  private StoredObject object(Key key, Record row) {
    List<StoredField> fields =
        fields(sql, OBJECT_ID.eq(key.object()).and(SINCE.eq(key.version())))
            .getOrDefault(key, List.of());
    String semanticKey = row.get(SEMANTIC_KEY);
    StoreDefinition definition =
        new StoreDefinition(
            row.get(NAME),
            StoreType.valueOf(row.get(STORE_TYPE)),
            fields.stream().map(StoredField::definition).toList(),
            row.get(SEQUENCE),
            row.get(KEEP_LOADS),
            semanticKey.isEmpty() ? List.of() : List.of(semanticKey.split(",")),
            row.get(UNIQUE),
            null,
            row.get(LABEL),
            aggregates(row.get(AGGREGATES)),
            row.get(DELTA) == null ? null : DeltaKind.valueOf(row.get(DELTA)),
            row.get(ASPECT) == null
                ? null
                : new MasterData(
                    row.get(CHARACTERISTIC), MasterData.Aspect.valueOf(row.get(ASPECT))));
    return new StoredObject(key.object(), key.version(), definition, List.copyOf(fields));
  }

  private static List<Aggregate> aggregates(String stored) {
    return Stream.of(stored.split(";"))
        .filter(aggregate -> !aggregate.isEmpty())
        .map(aggregate -> List.of(aggregate.split(",")))
        .map(words -> Aggregate.of(words.get(0), words.subList(1, words.size())))
        .toList();
  }

  private static StoredField field(Record row) {
    return new StoredField(
        row.get(FIELD_ID),
        new FieldDefinition(
            row.get(NAME),
            Role.valueOf(row.get(ROLE)),
            FieldType.parse(row.get(TYPE)),
            UpdateRule.valueOf(row.get(UPDATE)),
            Conversion.valueOf(row.get(CONVERSION)),
            row.get(UNIT),
            null,
            row.get(LABEL),
            row.get(STOCK)));
  }
}

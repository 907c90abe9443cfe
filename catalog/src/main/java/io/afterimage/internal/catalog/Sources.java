package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Definitions.SINCE;
import static io.afterimage.internal.catalog.Definitions.UNTIL;
import static io.afterimage.internal.catalog.Tables.NAME;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.SOURCE;
import static io.afterimage.internal.catalog.Tables.SOURCE_SETTING;

import io.afterimage.model.SourceDefinition;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** Every applied version of every source, as one transaction sees them. Lists are by name. */
public final class Sources {
  private static final Field<String> TERM = Tables.text("term");

  private final DSLContext sql;
  private final ModelMemory memory;

  Sources(DSLContext sql, ModelMemory memory) {
    this.memory = memory;
    this.sql = sql;
  }

  /** All that there are now. */
  public List<StoredSource> all() {
    return where(UNTIL.isNull());
  }

  /** All as they were in a version of the model. */
  public List<StoredSource> at(int version) {
    return where(Definitions.heldAt(version));
  }

  /** The source of this name, in any letter case. */
  public Optional<StoredSource> named(String name) {
    return where(UNTIL.isNull().and(Tables.hasName(name))).stream().findFirst();
  }

  /** Makes this the source's current definition. */
  public void save(StoredSource source) {
    drop(source.id(), source.version());
    sql.insertInto(SOURCE, OBJECT_ID, SINCE, NAME)
        .values(source.id(), source.version(), source.name())
        .execute();
    source
        .definition()
        .settings()
        .forEach(
            (key, value) ->
                sql.insertInto(SOURCE_SETTING, OBJECT_ID, SINCE, NAME, TERM)
                    .values(source.id(), source.version(), key, value)
                    .execute());
    Definitions.saveFields(
        sql, source.id(), source.version(), StoredSource.numbered(source.definition().fields()));
  }

  /** Ends a source with this version of the model. */
  public void drop(long source, int version) {
    sql.update(SOURCE).set(UNTIL, version).where(OBJECT_ID.eq(source), UNTIL.isNull()).execute();
  }

  private List<StoredSource> where(Condition condition) {
    return memory.recall(Sources.class, condition, () -> read(condition));
  }

  private List<StoredSource> read(Condition condition) {
    List<? extends Record> rows =
        sql.select(OBJECT_ID, SINCE, NAME).from(SOURCE).where(condition).orderBy(NAME).fetch();
    if (rows.isEmpty()) {
      return List.of();
    }
    Condition wanted = OBJECT_ID.in(DSL.select(OBJECT_ID).from(SOURCE).where(condition));
    Map<Definitions.Key, Map<String, String>> settings = new HashMap<>();
    for (Record setting :
        sql.select(OBJECT_ID, SINCE, NAME, TERM).from(SOURCE_SETTING).where(wanted).fetch()) {
      settings
          .computeIfAbsent(Definitions.Key.of(setting), key -> new LinkedHashMap<>())
          .put(setting.get(NAME), setting.get(TERM));
    }
    Map<Definitions.Key, List<StoredField>> fields = Definitions.fields(sql, wanted);
    return rows.stream()
        .map(
            row -> {
              Definitions.Key key = Definitions.Key.of(row);
              return new StoredSource(
                  key.object(),
                  key.version(),
                  SourceDefinition.of(
                      row.get(NAME),
                      settings.getOrDefault(key, Map.of()),
                      fields.getOrDefault(key, List.of()).stream()
                          .map(StoredField::definition)
                          .toList()));
            })
        .toList();
  }
}

package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Definitions.SINCE;
import static io.afterimage.internal.catalog.Definitions.UNTIL;
import static io.afterimage.internal.catalog.Tables.NAME;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.SOURCE;
import static io.afterimage.internal.catalog.Tables.SOURCE_SETTING;

import io.afterimage.model.SourceDefinition;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;

/** Every applied version of every source, as one transaction sees them. Lists are by name. */
public final class Sources {
  private static final Field<String> TERM = Tables.text("term");

  private final DSLContext sql;

  Sources(DSLContext sql) {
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
    return sql
        .select(OBJECT_ID, SINCE, NAME)
        .from(SOURCE)
        .where(condition)
        .orderBy(NAME)
        .fetch()
        .stream()
        .map(row -> source(row.value1(), row.value2(), row.value3()))
        .toList();
  }

  private StoredSource source(long id, int version, String name) {
    return new StoredSource(
        id,
        version,
        SourceDefinition.of(
            name,
            sql.select(NAME, TERM)
                .from(SOURCE_SETTING)
                .where(OBJECT_ID.eq(id), SINCE.eq(version))
                .fetchMap(NAME, TERM),
            Definitions.fields(sql, id, version).stream().map(StoredField::definition).toList()));
  }
}

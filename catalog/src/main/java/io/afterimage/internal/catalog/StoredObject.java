package io.afterimage.internal.catalog;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.Names;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/**
 * One version of a store's definition, with the ids that lead to its tables and columns.
 *
 * @param version the version of the model that brought this definition
 * @param fields in the order of the definition's
 * @param external the source whose records this describes; null for a store, which alone has tables
 */
public record StoredObject(
    long id,
    int version,
    StoreDefinition definition,
    List<StoredField> fields,
    @Nullable StoredSource external) {

  /** A store. */
  public StoredObject(long id, int version, StoreDefinition definition, List<StoredField> fields) {
    this(id, version, definition, fields, null);
  }

  /** The store's name. */
  public String name() {
    return definition.name();
  }

  /** One of its tables. */
  public Table<?> table(Part part) {
    return Sql.table(name() + "_" + Names.fold(part.name()));
  }

  /** The table that takes the packages of a load before it commits. */
  public Table<?> intake() {
    return table(definition.type() == StoreType.WRITE_OPTIMIZED ? Part.RECORDS : Part.QUEUE);
  }

  /** The columns of all fields. */
  public List<Column> columns() {
    return StoredField.columns(fields);
  }

  /** The key fields. */
  public List<StoredField> keyFields() {
    return fields.stream().filter(field -> field.definition().isKey()).toList();
  }

  /** The columns of the key. */
  public List<Column> key() {
    return StoredField.columns(keyFields());
  }

  /** The fields outside the key. */
  public List<StoredField> values() {
    return fields.stream().filter(field -> !field.definition().isKey()).toList();
  }

  /** The field of a name that the definition has. */
  public StoredField field(String name) {
    return fields.stream().filter(field -> field.name().equals(name)).findFirst().orElseThrow();
  }

  /** The field of this id, unless it has been dropped. */
  public Optional<StoredField> field(int fieldId) {
    return fields.stream().filter(field -> field.id() == fieldId).findFirst();
  }

  /** Names a key in a message, from values that start with it. */
  public String describeKey(List<@Nullable Object> values) {
    return describe(keyFields(), values);
  }

  /** Names the values of some fields in a message. */
  public static String describe(List<StoredField> fields, List<@Nullable Object> values) {
    return IntStream.range(0, fields.size())
        .mapToObj(
            i ->
                fields.get(i).name()
                    + " = "
                    + Dialect.spell(Objects.requireNonNullElse(values.get(i), "")))
        .collect(Collectors.joining(", "));
  }

  /** The SID tables of a cube, by name; a store has none. */
  public List<String> sidTables() {
    return fields.stream()
        .filter(field -> definition.type() == StoreType.CUBE && !field.definition().isFigure())
        .map(StoredField::sidTable)
        .sorted()
        .toList();
  }

  /** The field that orders a key's records, if there is one. */
  public Optional<StoredField> sequence() {
    return Optional.ofNullable(definition.sequence()).map(this::field);
  }
}

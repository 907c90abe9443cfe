package io.afterimage.internal.catalog;

import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Role;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.UpdateRule;
import io.afterimage.model.WarehouseOrigin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One version of a source's definition. Sources and stores draw their ids from one series.
 *
 * @param version the version of the model that brought this definition
 */
public record StoredSource(long id, int version, SourceDefinition definition) {
  /** The source's name. */
  public String name() {
    return definition.name();
  }

  /** Its staging store among these objects, if it has one. */
  public Optional<StoredObject> staging(List<StoredObject> objects) {
    return objects.stream().filter(one -> one.name().equals(definition.staging())).findFirst();
  }

  /** What a transfer into a target reads: its records, described as a write-optimized store's. */
  public StoredObject records(StoreDefinition target, List<StoredObject> objects) {
    List<FieldDefinition> declared =
        staging(objects)
            .map(store -> store.definition().fields())
            .orElse(definition.fields().isEmpty() ? target.fields() : definition.fields());
    List<FieldDefinition> fields = new ArrayList<>();
    // A change log negates its own figures, whatever the target makes of them.
    boolean isLog = definition.origin() instanceof WarehouseOrigin;
    declared.forEach(field -> fields.add(isLog ? field : received(field, target)));
    Optional.ofNullable(definition.deleteFlag())
        .map(SourceDefinition.DeleteFlag::column)
        .filter(flag -> fields.stream().noneMatch(field -> field.name().equals(flag)))
        .ifPresent(flag -> fields.add(FieldDefinition.of(flag, Role.PLAIN, FieldType.text(100))));
    StoreDefinition records =
        SourceDefinition.records(name(), fields, definition.delta(), definition.origin().key());
    return new StoredObject(id, version, records, numbered(records.fields()), this);
  }

  /** A source's fields are known by their names, so their ids only say where they stand. */
  static List<StoredField> numbered(List<FieldDefinition> fields) {
    List<StoredField> all = new ArrayList<>();
    fields.forEach(field -> all.add(new StoredField(all.size() + 1, field)));
    return List.copyOf(all);
  }

  /** What the target has as a figure comes negated in a before image, however it is listed. */
  private static FieldDefinition received(FieldDefinition field, StoreDefinition target) {
    boolean isFigure =
        field.isFigure()
            || (field.type().isExactNumber()
                && target.field(field.name()).filter(FieldDefinition::isFigure).isPresent());
    return new FieldDefinition(
        field.name(),
        isFigure ? Role.FIGURE : Role.PLAIN,
        field.type(),
        UpdateRule.OVERWRITE,
        field.conversion(),
        field.unit(),
        null,
        field.label());
  }
}

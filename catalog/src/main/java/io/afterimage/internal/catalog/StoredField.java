package io.afterimage.internal.catalog;

import io.afterimage.internal.engine.Column;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import java.util.List;
import java.util.Set;

/** A field with the id that it keeps through renames. */
public record StoredField(int id, FieldDefinition definition) {
  /** Names that some engine keeps for columns of its own. */
  private static final Set<String> TAKEN =
      Set.of("rowid", "ctid", "tableoid", "xmin", "xmax", "cmin", "cmax");

  /** The field's name. */
  public String name() {
    return definition.name();
  }

  /** The field's type. */
  public FieldType type() {
    return definition.type();
  }

  /** Its column in every table of the store. */
  public Column column() {
    return new Column(TAKEN.contains(name()) ? name() + "_" : name(), type());
  }

  /** The SID table of a dimension. Cubes share it by name; texts of all lengths share one. */
  public String sidTable() {
    FieldType type = type();
    String kind =
        type.kind() == FieldType.Kind.DECIMAL
            ? "dec" + type.size() + "_" + type.scale()
            : type.toString();
    return name() + (type.isText() ? "_sid" : "_sid_" + kind);
  }

  /** The columns of these fields. */
  public static List<Column> columns(List<StoredField> fields) {
    return fields.stream().map(StoredField::column).toList();
  }
}

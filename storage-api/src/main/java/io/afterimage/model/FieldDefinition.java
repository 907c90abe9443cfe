package io.afterimage.model;

import io.afterimage.error.ModelException;
import org.jspecify.annotations.Nullable;

/**
 * One field of a store, or a column of a query's result. Only the latter can have a dot in its
 * name.
 *
 * @param unit the field that holds this figure's currency or unit of measure
 * @param was the name that the field had before, so that applying the model renames it
 * @param label a name for people; a file's header may use it too
 * @param stock the date dimension along which a cube's figure is a balance of its movements
 */
public record FieldDefinition(
    String name,
    Role role,
    FieldType type,
    UpdateRule update,
    Conversion conversion,
    @Nullable String unit,
    @Nullable String was,
    @Nullable String label,
    @Nullable String stock) {

  /** Refuses settings that do not go together. */
  public FieldDefinition {
    name = Names.validColumn(name);
    unit = Names.validOrNull(unit);
    was = Names.validOrNull(was);
    stock = Names.validOrNull(stock);
    Names.checkLabel(name, label);
    if (name.replace("_", "").equals("recordmode")) {
      throw new ModelException(
          name + " cannot be a field: that column holds the record mode. Choose another name");
    }
    if (role == Role.FIGURE && !type.isExactNumber()) {
      throw new ModelException(
          "figure "
              + name
              + " is "
              + type
              + ", but figures are integer, bigint or decimal. Change its type, or list it under fields");
    }
    if (role == Role.KEY && type.equals(FieldType.DOUBLE)) {
      throw new ModelException(
          "key field " + name + " cannot be double, which is not exact. Use decimal(p,s)");
    }
    if (role != Role.FIGURE && (update != UpdateRule.OVERWRITE || unit != null)) {
      throw new ModelException(
          name
              + " has "
              + (unit == null ? "update: " + update : "a unit")
              + ", which only figures can have. List it under figures");
    }
    if (conversion != Conversion.NONE && type.kind() != FieldType.Kind.CODE) {
      throw new ModelException(
          name + " has conversion: " + conversion + ", which needs the type text(n), not " + type);
    }
  }

  /** A field that is no stock figure. */
  public FieldDefinition(
      String name,
      Role role,
      FieldType type,
      UpdateRule update,
      Conversion conversion,
      @Nullable String unit,
      @Nullable String was,
      @Nullable String label) {
    this(name, role, type, update, conversion, unit, was, label, null);
  }

  /** A field with no further settings. */
  public static FieldDefinition of(String name, Role role, FieldType type) {
    return new FieldDefinition(
        name, role, type, UpdateRule.OVERWRITE, Conversion.NONE, null, null, null);
  }

  /** This field with another type. */
  public FieldDefinition type(FieldType other) {
    return new FieldDefinition(name, role, other, update, conversion, unit, was, label, stock);
  }

  /** This figure with another update rule. */
  public FieldDefinition update(UpdateRule rule) {
    return new FieldDefinition(name, role, type, rule, conversion, unit, was, label, stock);
  }

  /** This code with a conversion. */
  public FieldDefinition conversion(Conversion applied) {
    return new FieldDefinition(name, role, type, update, applied, unit, was, label, stock);
  }

  /** This figure, measured in what the named field holds. */
  public FieldDefinition unit(@Nullable String field) {
    return new FieldDefinition(name, role, type, update, conversion, field, was, label, stock);
  }

  /** This figure of a cube, as the balance of its movements along a date dimension. */
  public FieldDefinition stock(@Nullable String dimension) {
    return new FieldDefinition(name, role, type, update, conversion, unit, was, label, dimension);
  }

  /** This field, formerly known by another name. */
  public FieldDefinition was(@Nullable String formerName) {
    return new FieldDefinition(
        name, role, type, update, conversion, unit, formerName, label, stock);
  }

  /** This field with a name for people. */
  public FieldDefinition label(@Nullable String text) {
    return new FieldDefinition(name, role, type, update, conversion, unit, was, text, stock);
  }

  /** Whether this is part of the key. */
  public boolean isKey() {
    return role == Role.KEY;
  }

  /** Whether this is a figure. */
  public boolean isFigure() {
    return role == Role.FIGURE;
  }
}

package io.afterimage.internal.modelfile;

import io.afterimage.error.ModelException;
import io.afterimage.internal.text.Spelling;
import io.afterimage.model.Conversion;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import io.afterimage.model.Role;
import io.afterimage.model.UpdateRule;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One field: its type alone, or the long form with its settings. */
final class FieldEntry {
  private static final List<String> TYPE_NAMES =
      List.of("text", "integer", "bigint", "decimal", "double", "boolean", "date", "timestamp");

  /** What SQL and programming languages call our types. */
  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "int", "integer",
          "long", "bigint",
          "string", "text",
          "char", "text",
          "varchar", "text",
          "numeric", "decimal",
          "number", "decimal",
          "float", "double",
          "bool", "boolean",
          "datetime", "timestamp");

  private FieldEntry() {}

  static FieldDefinition read(String name, Role role, YamlValue value) {
    if (!value.isMapping()) {
      FieldType type = type(name, value);
      return value.place().check(() -> FieldDefinition.of(Names.valid(name), role, type));
    }
    YamlSettings settings =
        value.settings(
            "field " + Spelling.shorten(name),
            "type",
            "update",
            "unit",
            "stock",
            "conversion",
            "was",
            "label");
    return read(name, role, value, settings);
  }

  /** The fields that a setting lists. */
  static List<FieldDefinition> readAll(YamlSettings settings, String list, Role role) {
    return settings.read(list, YamlValue::entries).orElse(Map.of()).entrySet().stream()
        .map(field -> read(field.getKey(), role, field.getValue()))
        .toList();
  }

  /** A field in the long form, whose settings may be among others. */
  static FieldDefinition read(String name, Role role, YamlValue value, YamlSettings settings) {
    FieldType type = type(name, settings.get("type").orElseThrow(() -> noType(name, value)));
    UpdateRule update =
        settings
            .read("update", (rule, what) -> rule.choice(what, UpdateRule.values()))
            .orElse(UpdateRule.OVERWRITE);
    Conversion conversion =
        settings
            .read("conversion", (rule, what) -> rule.choice(what, Conversion.values()))
            .orElse(Conversion.NONE);
    String unit = settings.read("unit", YamlValue::name).orElse(null);
    String stock = settings.read("stock", YamlValue::name).orElse(null);
    String was = settings.read("was", YamlValue::name).orElse(null);
    String label = settings.read("label", YamlValue::text).orElse(null);
    return value
        .place()
        .check(
            () ->
                new FieldDefinition(
                    Names.valid(name), role, type, update, conversion, unit, was, label, stock));
  }

  static YamlWriter writeAll(List<FieldDefinition> fields) {
    YamlWriter list = new YamlWriter();
    for (FieldDefinition field : fields) {
      YamlWriter longForm = longForm(field);
      if (longForm.size() == 1) {
        list.put(field.name(), field.type().toString());
      } else {
        list.put(field.name(), longForm);
      }
    }
    return list;
  }

  static YamlWriter longForm(FieldDefinition field) {
    return new YamlWriter()
        .put("type", field.type().toString())
        .put("update", field.update(), UpdateRule.OVERWRITE)
        .put("unit", field.unit())
        .put("stock", field.stock())
        .put("conversion", field.conversion(), Conversion.NONE)
        .put("was", field.was())
        .put("label", field.label());
  }

  static FieldType type(String field, YamlValue value) {
    if (value.isEmpty()) {
      throw noType(field, value);
    }
    String owner = "field " + Spelling.shorten(field);
    String spelling = Spelling.shorten(value.text("the type of " + owner));
    try {
      return FieldType.parse(spelling);
    } catch (ModelException refused) {
      throw value.place().refusal(owner + ": " + refused.getMessage() + guess(spelling));
    }
  }

  private static String guess(String spelling) {
    String name = Names.fold(spelling.split("\\(", -1)[0].strip());
    String size = spelling.contains("(") ? spelling.substring(spelling.indexOf('(')) : "";
    return Optional.ofNullable(OTHER_NAMES.get(name))
        .or(() -> Spelling.nearest(name, TYPE_NAMES))
        .map(
            type ->
                switch (type) {
                  case "decimal" -> type + (size.isEmpty() ? "(15,2)" : size);
                  case "text" -> type + size;
                  default -> type;
                })
        .filter(type -> !type.equalsIgnoreCase(spelling))
        .map(type -> ". Did you mean " + type + "?")
        .orElse("");
  }

  private static ModelException noType(String field, YamlValue value) {
    return value
        .place()
        .refusal(
            "field "
                + Spelling.shorten(field)
                + " has no type. Give it one, such as text(10) or integer");
  }
}

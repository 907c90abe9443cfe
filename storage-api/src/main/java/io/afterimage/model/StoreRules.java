package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What makes a store's definition valid as a whole. */
record StoreRules(String store, StoreType type, List<FieldDefinition> fields) {

  void checkFields() {
    refuseIf(fields.isEmpty(), "has no field. Declare at least one");
    refuseIf(
        fields.size() > Limits.FIELDS,
        "has " + fields.size() + " fields, and the limit is " + Limits.FIELDS + ". Split it");
    long keyFields = fields.stream().filter(FieldDefinition::isKey).count();
    if (type == StoreType.WRITE_OPTIMIZED) {
      refuseIf(
          keyFields > 0,
          "is write-optimized and takes no key. List those under fields, and name them in semantic_key");
    } else {
      refuseIf(keyFields == 0, "has no key. Declare at least one key field");
      refuseIf(
          keyFields > Limits.KEY_FIELDS,
          "has " + keyFields + " key fields, and the limit is " + Limits.KEY_FIELDS);
    }
    // Headers match fields with punctuation ignored, so names must differ by more than that.
    Map<String, String> seen = new HashMap<>();
    for (FieldDefinition field : fields) {
      String twin = seen.put(field.name().replace("_", ""), field.name());
      refuseIf(field.name().equals(twin), "declares " + twin + " twice. Remove or rename one");
      refuseIf(
          twin != null,
          "has the fields "
              + twin
              + " and "
              + field.name()
              + ", which a file's header could not tell apart. Rename one");
      refuseIf(
          type != StoreType.STANDARD && field.update() != UpdateRule.OVERWRITE,
          "is "
              + type
              + ", so "
              + field.name()
              + " cannot have update: "
              + field.update()
              + ". Use a standard store");
      String unit = field.unit();
      if (unit != null) {
        refuseIf(
            !named(unit, "the unit of " + field.name()).type().isText(),
            "names "
                + unit
                + " as the unit of "
                + field.name()
                + ", but a unit must be a text field");
      }
    }
  }

  void checkSequence(@Nullable String sequence) {
    if (sequence == null) {
      return;
    }
    refuseIf(
        type != StoreType.STANDARD, "is " + type + ", and only a standard store has a sequence");
    FieldDefinition ordering = named(sequence, "its sequence");
    FieldType.Kind kind = ordering.type().kind();
    refuseIf(
        ordering.role() != Role.PLAIN,
        "names " + sequence + " as its sequence, which must be listed under fields");
    refuseIf(
        kind == FieldType.Kind.TEXT
            || kind == FieldType.Kind.DOUBLE
            || kind == FieldType.Kind.BOOLEAN,
        "cannot be ordered by "
            + sequence
            + ", which is "
            + ordering.type()
            + ". Use an exact number, a date, a timestamp or text(n)");
    for (FieldDefinition field : fields) {
      refuseIf(
          field.update() != UpdateRule.OVERWRITE,
          "has a sequence, so "
              + field.name()
              + " cannot have update: "
              + field.update()
              + ". Remove one of the two");
    }
  }

  void checkSemanticKey(List<String> semanticKey, boolean unique) {
    refuseIf(
        type != StoreType.WRITE_OPTIMIZED && (unique || !semanticKey.isEmpty()),
        "is " + type + ", and only a write-optimized store has semantic_key and unique");
    refuseIf(unique && semanticKey.isEmpty(), "is unique, but has no semantic_key. Name one");
    refuseIf(
        semanticKey.size() > Limits.KEY_FIELDS,
        "has more than " + Limits.KEY_FIELDS + " fields in its semantic_key");
    refuseIf(
        Set.copyOf(semanticKey).size() < semanticKey.size(),
        "names a field twice in its semantic_key");
    for (String name : semanticKey) {
      FieldDefinition field = named(name, "part of its semantic_key");
      refuseIf(
          field.isFigure() || field.type().equals(FieldType.DOUBLE),
          "cannot have " + name + " in its semantic_key: it is a figure or a double");
    }
  }

  void checkKeepLoads(boolean keepLoads) {
    refuseIf(
        type != StoreType.STANDARD && !keepLoads,
        "is " + type + ", and only a standard store has keep_loads");
  }

  private FieldDefinition named(String name, String use) {
    return fields.stream()
        .filter(field -> field.name().equals(name))
        .findFirst()
        .orElseThrow(() -> refusal("names " + name + " as " + use + ", but has no such field"));
  }

  private void refuseIf(boolean broken, String cause) {
    if (broken) {
      throw refusal(cause);
    }
  }

  private ModelException refusal(String cause) {
    return new ModelException("store " + store + " " + cause);
  }
}

package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.HashMap;
import java.util.HashSet;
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
    if (type == StoreType.CUBE) {
      checkCube();
    } else if (type == StoreType.WRITE_OPTIMIZED) {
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
      String twin = seen.put(Names.valid(field.name()).replace("_", ""), field.name());
      refuseIf(field.name().equals(twin), "declares " + twin + " twice. Remove or rename one");
      refuseIf(
          twin != null,
          "has the fields "
              + twin
              + " and "
              + field.name()
              + ", which a file's header could not tell apart. Rename one");
      refuseIf(
          type != StoreType.STANDARD
              && type != StoreType.CUBE
              && field.update() != UpdateRule.OVERWRITE,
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

  void checkStocks() {
    for (FieldDefinition field : fields) {
      String stock = field.stock();
      if (stock != null) {
        refuseIf(
            type != StoreType.CUBE || !field.isFigure(),
            "cannot have stock on " + field.name() + ": only a cube's figure can be a stock");
        refuseIf(
            !named(stock, "the stock date of " + field.name()).type().equals(FieldType.DATE),
            "names "
                + stock
                + " as the stock date of "
                + field.name()
                + ", which must be a dimension of type date");
      }
    }
  }

  void checkAggregates(List<Aggregate> aggregates) {
    refuseIf(
        type != StoreType.CUBE && !aggregates.isEmpty(),
        "is " + type + ", and only a cube has aggregates");
    refuseIf(
        aggregates.size() > Limits.AGGREGATES,
        "has more than " + Limits.AGGREGATES + " aggregates. Remove some");
    Set<String> names = new HashSet<>();
    for (Aggregate aggregate : aggregates) {
      refuseIf(
          !names.add(aggregate.name()),
          "declares the aggregate " + aggregate.name() + " twice. Remove or rename one");
      for (Aggregate.Level level : aggregate.levels()) {
        FieldDefinition field =
            named(level.dimension(), "part of the aggregate " + aggregate.name());
        String listed = "lists " + level + " in the aggregate " + aggregate.name();
        refuseIf(
            field.isFigure(), listed + ", but an aggregate has all figures by itself. Remove it");
        refuseIf(
            level.part() != null && !field.type().equals(FieldType.DATE),
            listed + ", but only a date has calendar parts. List " + field.name() + " itself");
      }
    }
  }

  void checkDelta(@Nullable DeltaKind delta) {
    refuseIf(
        delta != null && type != StoreType.WRITE_OPTIMIZED,
        "is " + type + ", and only a write-optimized store has delta");
  }

  void checkMasterData(@Nullable MasterData masterData) {
    if (masterData != null) {
      List<String> key =
          fields.stream().filter(FieldDefinition::isKey).map(FieldDefinition::name).toList();
      refuseIf(
          type != StoreType.STANDARD
              || !store.equals(masterData.aspect().storeOf(masterData.characteristic()))
              || !key.equals(masterData.key()),
          "does not have the name and key of the "
              + masterData
              + ". Define it with Characteristic or Rates");
    }
  }

  private void checkCube() {
    refuseIf(
        fields.stream().allMatch(FieldDefinition::isFigure),
        "has no dimension. Declare at least one");
    for (FieldDefinition field : fields) {
      String name = field.name();
      refuseIf(field.isKey(), "takes no key. Declare " + name + " as a dimension");
      refuseIf(
          name.equals("count"),
          "cannot have a field count: that is the number of its source rows. Rename it");
      refuseIf(
          field.type().equals(FieldType.DOUBLE),
          "cannot have the dimension " + name + " as double, which is not exact. Use decimal(p,s)");
      refuseIf(
          field.isFigure() && field.update() != UpdateRule.SUM,
          "only adds, so "
              + name
              + " cannot have update: "
              + field.update()
              + ". Use a standard store");
    }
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
    return new ModelException((type == StoreType.CUBE ? "cube " : "store ") + store + " " + cause);
  }
}

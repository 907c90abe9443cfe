package io.afterimage.model;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A store or a cube.
 *
 * @param fields the key, then the plain fields, then the figures, each in declared order
 * @param sequence the field that orders a key's records in a standard store, instead of arrival
 * @param keepLoads whether a standard store keeps activated loads, which rollback needs
 * @param semanticKey the fields by which a write-optimized store routes records to packages
 * @param unique whether a write-optimized store refuses a repeated semantic key
 * @param was the name that the store had before, so that applying the model renames it
 * @param label a name for people
 * @param aggregates those of a cube, by name
 * @param delta what the records of a write-optimized store are, which a transfer from it must know
 * @param masterData the master data that a standard store holds, if any
 */
public record StoreDefinition(
    String name,
    StoreType type,
    List<FieldDefinition> fields,
    @Nullable String sequence,
    boolean keepLoads,
    List<String> semanticKey,
    boolean unique,
    @Nullable String was,
    @Nullable String label,
    List<Aggregate> aggregates,
    @Nullable DeltaKind delta,
    @Nullable MasterData masterData) {

  /** Puts the fields in order, and refuses a store that could not keep its promises. */
  public StoreDefinition {
    name = Names.valid(name);
    was = Names.validOrNull(was);
    sequence = Names.validOrNull(sequence);
    Names.checkLabel(name, label);
    aggregates = aggregates.stream().sorted(Comparator.comparing(Aggregate::name)).toList();
    fields =
        fields.stream()
            .map(field -> type == StoreType.CUBE ? summed(field) : field)
            .sorted(Comparator.comparing(FieldDefinition::role))
            .toList();
    semanticKey = semanticKey.stream().map(Names::valid).toList();
    StoreRules rules = new StoreRules(name, type, fields);
    rules.checkFields();
    rules.checkSequence(sequence);
    rules.checkSemanticKey(semanticKey, unique);
    rules.checkKeepLoads(keepLoads);
    rules.checkStocks();
    rules.checkAggregates(aggregates);
    rules.checkDelta(delta);
    rules.checkMasterData(masterData);
  }

  /** A store with no aggregates, kind of delta or master data. */
  public StoreDefinition(
      String name,
      StoreType type,
      List<FieldDefinition> fields,
      @Nullable String sequence,
      boolean keepLoads,
      List<String> semanticKey,
      boolean unique,
      @Nullable String was,
      @Nullable String label) {
    this(
        name,
        type,
        fields,
        sequence,
        keepLoads,
        semanticKey,
        unique,
        was,
        label,
        List.of(),
        null,
        null);
  }

  /** This definition with other fields. */
  public StoreDefinition withFields(List<FieldDefinition> others) {
    return new StoreDefinition(
        name,
        type,
        others,
        sequence,
        keepLoads,
        semanticKey,
        unique,
        was,
        label,
        aggregates,
        delta,
        masterData);
  }

  /** Whether the store holds this kind of master data. */
  public boolean holds(MasterData.Aspect aspect) {
    return masterData != null && masterData.aspect() == aspect;
  }

  /** The key fields; a write-optimized store and a cube have none. */
  public List<FieldDefinition> key() {
    return fields.stream().filter(FieldDefinition::isKey).toList();
  }

  /** The names of all fields, in order. */
  public List<String> fieldNames() {
    return fields.stream().map(FieldDefinition::name).toList();
  }

  /** The field of this name, in any letter case. */
  public Optional<FieldDefinition> field(String fieldName) {
    String folded = Names.fold(fieldName);
    return fields.stream().filter(field -> field.name().equals(folded)).findFirst();
  }

  private static FieldDefinition summed(FieldDefinition field) {
    return field.isFigure() && field.update() == UpdateRule.OVERWRITE
        ? field.update(UpdateRule.SUM)
        : field;
  }
}

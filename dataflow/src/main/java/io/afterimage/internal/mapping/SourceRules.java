package io.afterimage.internal.mapping;

import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredSource;
import io.afterimage.internal.source.StoredValues;
import io.afterimage.model.DatabaseOrigin;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FolderOrigin;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import io.afterimage.model.TransferDefinition.Mode;
import io.afterimage.model.UpdateRule;
import io.afterimage.model.WarehouseOrigin;
import java.util.List;

/** Refuses a source, or a transfer from one, that could bring a record twice or misread it. */
public final class SourceRules {
  private SourceRules() {}

  /** Checks a source's staging store among the objects as they will be. */
  public static void checkStaging(StoredSource source, List<StoredObject> objects) {
    String name = source.definition().staging();
    if (name == null) {
      return;
    }
    StoreDefinition store = source.staging(objects).map(StoredObject::definition).orElse(null);
    if (store == null || store.type() != StoreType.WRITE_OPTIMIZED) {
      throw FlowRules.refusal(
          "source %s: staging names %s, which is no write-optimized store. Define one with the source's fields, and name that"
              .formatted(source.name(), name));
    }
    SourceDefinition.DeleteFlag flag = source.definition().deleteFlag();
    if (flag != null && store.field(flag.column()).isEmpty()) {
      throw FlowRules.refusal(
          "source %s: its staging store %s must keep the delete_flag too. Give it the field %s"
              .formatted(source.name(), name, flag.column()));
    }
    if (store.delta() != null && store.delta() != source.definition().delta()) {
      throw FlowRules.refusal(
          "source %s says delta: %s, but its staging store %s says delta: %s. Make the two agree"
              .formatted(source.name(), source.definition().delta(), name, store.delta()));
    }
  }

  /** A staging store also keeps what was rolled back or replaced, so no transfer may touch it. */
  public static void checkApart(StoredSource source, TransferDefinition transfer) {
    String staging = source.definition().staging();
    if (transfer.from().equals(staging) || transfer.to().equals(staging)) {
      throw FlowRules.refusal(
          "transfer %s: %s is the staging store of %s, and keeps even what was rolled back or replaced. Transfer from %3$s, into another object"
              .formatted(transfer.name(), staging, source.name()));
    }
  }

  /** Checks a transfer from a source. */
  static void check(Mapping mapping, SourceDefinition source) {
    boolean isDelta = mapping.transfer().definition().mode() == Mode.DELTA;
    if (source.origin() instanceof WarehouseOrigin other) {
      refuseIf(mapping, !isDelta, "%s is read by its change log. Remove mode");
      checkUndoing(mapping, other.key());
      return;
    }
    boolean adds =
        source.delta() == DeltaKind.ADDITIVE || source.delta() == DeltaKind.BEFORE_AND_AFTER;
    refuseIf(
        mapping,
        source.origin() instanceof FolderOrigin && !isDelta,
        "each file of %s is read once. Remove mode; if each file is the whole truth, give the source delta: snapshot");
    if (source.origin() instanceof DatabaseOrigin database && isDelta) {
      DatabaseOrigin.Rising rising = database.rising();
      refuseIf(
          mapping,
          rising == null && adds,
          "each run would read all of %s, and add its rows again. Give the source a rising column, or say mode: snapshot");
      refuseIf(
          mapping,
          rising != null && source.delta() == DeltaKind.SNAPSHOT,
          "a snapshot of only the newest rows of %s would delete all others. Remove rising, or say delta: after-images");
      refuseIf(
          mapping,
          rising != null && adds && rising.key().isEmpty(),
          "the rows in the window of %s are read again, and must not add twice. List the columns that tell them apart under key");
    }
    refuseIf(
        mapping,
        source.delta() == DeltaKind.BEFORE_AND_AFTER
            && mapping.assignments().stream().anyMatch(one -> losesSign(mapping, one)),
        "a before image has its figures negated, but a figure's rule reads only what %s lists under fields. List the amounts under figures");
    checkDeleteFlag(mapping, source);
  }

  /** A rollback in the other warehouse must be able to take back what its images did here. */
  private static void checkUndoing(Mapping mapping, List<String> key) {
    StoreDefinition target = mapping.target().definition();
    if (target.key().isEmpty()) {
      return;
    }
    refuseIf(
        mapping,
        target.sequence() != null
            || mapping.assignments().stream()
                .anyMatch(one -> one.update() == UpdateRule.MIN || one.update() == UpdateRule.MAX),
        "a sequence field, min or max in the target would ignore a rollback in %s. Use overwrite or sum, and no sequence");
    refuseIf(
        mapping,
        mapping.assignments().stream().anyMatch(Assignment::overwrites)
            && !mapping.copiesIntoKey(key),
        "an overwritten field would outlast the row of %s that set it. Copy "
            + String.join(", ", key)
            + " into the target's key, or only sum");
  }

  private static boolean losesSign(Mapping mapping, Assignment assignment) {
    List<FieldDefinition> numbers =
        assignment.value().reads().stream()
            .map(name -> mapping.source().field(name).definition())
            .filter(field -> field.type().isExactNumber())
            .toList();
    return assignment.field().definition().isFigure()
        && !numbers.isEmpty()
        && mapping.source().definition().fields().stream().noneMatch(FieldDefinition::isFigure);
  }

  private static void checkDeleteFlag(Mapping mapping, SourceDefinition source) {
    SourceDefinition.DeleteFlag flag = source.deleteFlag();
    if (flag == null) {
      return;
    }
    refuseIf(
        mapping,
        mapping.target().definition().type() == StoreType.CUBE,
        "%s has a delete_flag, but a cube only adds. Put a standard store in between");
    try {
      StoredValues values = new StoredValues(mapping.source().definition());
      for (String value : flag.values()) {
        values.stored(flag.column(), value, () -> "delete_values", "");
      }
    } catch (RefusedException misfit) {
      refuseIf(
          mapping,
          true,
          "the delete_values of %s do not fit the type of its delete_flag. Correct them");
    }
  }

  private static void refuseIf(Mapping mapping, boolean broken, String cause) {
    if (broken) {
      throw FlowRules.refusal(
          "transfer " + mapping.name() + ": " + cause.formatted(mapping.source().name()));
    }
  }
}

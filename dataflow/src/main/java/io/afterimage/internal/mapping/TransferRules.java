package io.afterimage.internal.mapping;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.model.Conversion;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FolderOrigin;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition.Mode;
import io.afterimage.model.UpdateRule;
import java.util.HashSet;
import java.util.Set;

/** Refuses a transfer that could not run, or whose deltas would drift from a rebuild. */
final class TransferRules {
  private static final String STAGE = "Put a standard store in between, and transfer from that";

  private final Mapping mapping;
  private final StoreDefinition source;
  private final StoreDefinition target;
  private final Mode mode;

  TransferRules(Mapping mapping) {
    this.mapping = mapping;
    this.source = mapping.source().definition();
    this.target = mapping.target().definition();
    this.mode = mapping.transfer().definition().mode();
  }

  void check() {
    checkSource();
    checkQuality();
    refuseIf(
        mapping.assignments().isEmpty(),
        "it writes nothing, as %s and %s have no field of the same name. Give it rules under map",
        source.name(),
        target.name());
    mapping.transfer().definition().update().keySet().forEach(this::checkOverride);
    mapping.assignments().forEach(this::checkUnit);
    mapping.assignments().forEach(this::checkUnitIsRead);
    if (mapping.derives()) {
      checkDerivedTarget();
      mapping.assignments().forEach(this::checkRetractable);
    } else {
      checkLoadedTarget();
      mapping.assignments().forEach(this::checkLoadable);
    }
  }

  private void checkSource() {
    refuseIf(
        source.type() == StoreType.CUBE,
        "%s is a cube, which cannot be a source. Transfer from a store that fills it",
        source.name());
    refuseIf(
        source.type() == StoreType.DIRECT_UPDATE && mode == Mode.DELTA,
        "%s is a direct-update store, which keeps no deltas. Say mode: snapshot, or mode: full",
        source.name());
    refuseIf(
        source.type() == StoreType.WRITE_OPTIMIZED && source.delta() == null,
        "%s does not say what its records are. Give it delta: after-images, snapshot, additive or before-and-after",
        source.name());
  }

  private void checkQuality() {
    boolean holds = mapping.transfer().definition().quality().errors() > 0;
    refuseIf(
        holds && mapping.derives(),
        "it reads a change log, so %s must follow every row of %s, and cannot hold some back. Give errors to the transfer that fills %2$s, leave such rows out with where, or let its checks only warn",
        target.name(),
        source.name());
    refuseIf(
        holds && mapping.records() == DeltaKind.SNAPSHOT && target.type() != StoreType.STANDARD,
        "a snapshot that lacked its held records would delete their rows downstream of %s. Remove errors, or lead the transfer into a standard store",
        target.name());
    boolean readsFiles =
        mapping.external().filter(one -> one.origin() instanceof FolderOrigin).isPresent();
    for (FieldCleansing cleansing : mapping.cleansing()) {
      refuseIf(
          (!readsFiles || mapping.isStaged()) && cleansing.mending().isPresent(),
          "%s.%s is %s and comes from no file, or through staging, so it has no text to cleanse. Keep only default, and a map of values that it can hold",
          source.name(),
          cleansing.field().name(),
          cleansing.field().type());
    }
  }

  private void checkOverride(String field) {
    refuseIf(
        mapping.derives(),
        "it overrides the update rule of %s, but from a change log a field keeps its own. Declare the rule in %s",
        field,
        target.name());
    refuseIf(
        target.type() != StoreType.STANDARD
            || target.sequence() != null
            || mapping
                .assignment(field)
                .filter(one -> one.field().definition().isFigure())
                .isEmpty(),
        "it overrides the update rule of %s, which it can only for a figure that it writes to a standard store without a sequence field. Remove it from update",
        field);
  }

  /**
   * An amount travels with its unit. That is all that a derived store needs: a unit outside its key
   * is overwritten, so it has one writer, and that one has one source row behind each key.
   */
  private void checkUnit(Assignment assignment) {
    String unit = assignment.field().definition().unit();
    if (unit == null
        || assignment.update() != UpdateRule.SUM
        || mapping.assignment(unit).isPresent()) {
      return;
    }
    boolean derivesStore = mapping.derives() && target.type() == StoreType.STANDARD;
    boolean losesUnit =
        assignment.value().consults().isEmpty()
            && assignment.value().reads().stream()
                .anyMatch(read -> mapping.source().field(read).definition().unit() != null);
    refuseIf(
        derivesStore || losesUnit,
        "it adds to %s.%s but does not write its unit %s, so amounts in different units could be added. Give %3$s a rule under map%4$s",
        target.name(),
        assignment.field().name(),
        unit,
        derivesStore ? ", and make it a key field if several rows meet in one" : "");
  }

  /** A transfer that neither moves, tests nor converts an amount's unit cannot keep units apart. */
  private void checkUnitIsRead(Assignment assignment) {
    if (assignment.update() != UpdateRule.SUM) {
      return;
    }
    Set<String> read =
        new HashSet<>(mapping.filter() == null ? Set.of() : mapping.filter().fields());
    mapping.assignments().forEach(any -> read.addAll(any.value().reads()));
    for (String figure : assignment.value().reads()) {
      String unit = mapping.source().field(figure).definition().unit();
      refuseIf(
          unit != null && !read.contains(unit),
          "it adds %s to %s.%s whatever its %s, so amounts in different units could be added. Give the target that unit too, or choose one with where",
          figure,
          target.name(),
          assignment.field().name(),
          String.valueOf(unit));
    }
  }

  private void checkDerivedTarget() {
    refuseIf(
        target.type() != StoreType.STANDARD && target.type() != StoreType.CUBE,
        "%s is a %s, which cannot follow a change log. Make it a standard store, or say mode: full",
        target.name(),
        target.type().noun());
    refuseIf(
        target.sequence() != null,
        "%s has the sequence field %s, which would ignore a correction from the change log as stale. Keep the sequence in %s alone",
        target.name(),
        String.valueOf(target.sequence()),
        source.name());
    for (FieldDefinition field : target.fields()) {
      refuseIf(
          field.update() == UpdateRule.MIN || field.update() == UpdateRule.MAX,
          "%s.%s has update: %s, which cannot take back a value that leaves %s. Use sum or overwrite, or say mode: snapshot",
          target.name(),
          field.name(),
          field.update(),
          source.name());
    }
  }

  private void checkRetractable(Assignment assignment) {
    String field = assignment.field().name();
    boolean overwrites = target.type() == StoreType.STANDARD && assignment.overwrites();
    refuseIf(
        !overwrites && assignment.value().consults().isPresent(),
        "%s.%s is %s, and its lookup could give another value when a row is taken back. Look it up into an overwrite field of a standard store with the key of %s, and transfer from that",
        target.name(),
        field,
        target.type() == StoreType.CUBE
            ? "in a cube"
            : assignment.field().definition().isKey() ? "in the key" : "a sum",
        source.name());
    if (overwrites) {
      for (StoredField key : mapping.source().keyFields()) {
        refuseIf(
            mapping.cleanses(key.name()),
            "%s.%s is overwritten, but several rows of %s can meet in one row there, as their key %s is cleansed. Cleanse it on the way into %3$s",
            target.name(),
            field,
            source.name(),
            key.name());
        refuseIf(
            mapping.assignments().stream().noneMatch(one -> isKeyCopy(one, key.definition())),
            "%s.%s is overwritten, but several rows of %s can meet in one row there, as its key has no unconverted copy of %s. Add %4$s to the key, or %5$s",
            target.name(),
            field,
            source.name(),
            key.name(),
            (assignment.field().definition().isFigure()
                ? "give " + field + " update: sum"
                : "move " + field + " into the key"));
      }
    }
  }

  private void checkLoadedTarget() {
    DeltaKind records = mapping.records();
    refuseIf(
        target.type() == StoreType.CUBE && (!isDeltaOfAmounts() || mode == Mode.FULL),
        "%s into the cube %s would add a row again each time that it comes. " + STAGE,
        sent(),
        target.name());
    refuseIf(
        target.type() == StoreType.DIRECT_UPDATE && records != DeltaKind.AFTER_IMAGES,
        "%s is a direct-update store, which takes only after images, not %s. Make it a standard store",
        target.name(),
        sent());
    refuseIf(
        target.delta() != null
            && (target.delta() != records || (isDeltaOfAmounts() && mode == Mode.FULL)),
        "%s says delta: %s, but would get %s. Make the two agree",
        target.name(),
        String.valueOf(target.delta()),
        sent());
    for (String field : target.fieldNames()) {
      refuseIf(
          target.sequence() != null && mapping.assignment(field).isEmpty(),
          "%s has a sequence field, so a load sends all its fields. Give %s a rule under map",
          target.name(),
          field);
    }
  }

  private void checkLoadable(Assignment assignment) {
    if (target.type() != StoreType.STANDARD) {
      return;
    }
    String field = assignment.field().name();
    DeltaKind records = mapping.records();
    refuseIf(
        assignment.update() == UpdateRule.SUM
            && (records == DeltaKind.AFTER_IMAGES
                || (mode == Mode.FULL && records != DeltaKind.SNAPSHOT)),
        "%s into the sum %s.%s would add a row again each time that it comes. " + STAGE,
        sent(),
        target.name(),
        field);
    refuseIf(
        records == DeltaKind.ADDITIVE
            && assignment.overwrites()
            && assignment.field().definition().isFigure(),
        "additive records would overwrite %s.%s with a mere difference. Give it update: sum",
        target.name(),
        field);
  }

  private boolean isDeltaOfAmounts() {
    return mapping.records() == DeltaKind.ADDITIVE
        || mapping.records() == DeltaKind.BEFORE_AND_AFTER;
  }

  private String sent() {
    if (mode == Mode.FULL) {
      return "repeated full loads";
    }
    return switch (mapping.records()) {
      case AFTER_IMAGES -> "after images";
      case SNAPSHOT -> "snapshots";
      case ADDITIVE -> "additive records";
      case BEFORE_AND_AFTER -> "before and after images";
    };
  }

  /** A conversion that the value has been through already leaves it as it is. */
  private boolean isKeyCopy(Assignment assignment, FieldDefinition original) {
    FieldDefinition copy = assignment.field().definition();
    return copy.isKey()
        && mapping.original(assignment).filter(original::equals).isPresent()
        && (copy.conversion() == Conversion.NONE
            || (copy.conversion() == original.conversion()
                && (copy.conversion() == Conversion.UPPER || copy.type().equals(original.type()))));
  }

  private void refuseIf(boolean broken, String cause, Object... parts) {
    if (broken) {
      throw FlowRules.refusal("transfer " + mapping.name() + ": " + cause.formatted(parts));
    }
  }
}

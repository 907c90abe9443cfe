package io.afterimage.internal.mapping;

import io.afterimage.error.ModelException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.extraction.Extractor;
import io.afterimage.model.Consolidation;
import io.afterimage.model.Extraction;
import io.afterimage.model.FieldType;
import io.afterimage.model.Match;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import io.afterimage.model.TransferStep;
import java.util.List;

/** Refuses a step that could not run, or whose results could not be taken back. */
final class StepLaws {
  private StepLaws() {}

  /** What a step needs of its transfer's source. */
  static void checkSource(TransferDefinition transfer, StoredObject source) {
    refuseIf(
        !transfer.readsChangeLog(source.definition()),
        "its step must see a row as it was, to take back what that gave, and only the change log of a standard store tells that. %s",
        source.definition().type() == StoreType.STANDARD
            ? "Remove mode: " + transfer.mode()
            : "Lead " + source.name() + " into a standard store, and transfer from that");
  }

  /** What a step needs of the fields that it names. */
  static void checkFields(TransferStep step, StoredObject source) {
    if (step instanceof Extraction extraction) {
      StoredField field = source.field(extraction.field());
      refuseIf(
          !field.type().isText(),
          "it extracts from %s, which is %s. Name a text field",
          field.name(),
          field.type());
    } else if (step instanceof Consolidation consolidation) {
      for (String name : consolidation.by()) {
        StoredField field = source.field(name);
        refuseIf(
            field.type().equals(FieldType.DOUBLE)
                || (field.type().equals(FieldType.TEXT) && !field.definition().isKey()),
            "it consolidates by %s, but %s cannot tell groups apart as a key does. Declare it as text(n) or decimal(p,s)",
            name,
            field.type());
      }
      consolidation
          .keep()
          .forEach(
              (name, survivor) ->
                  refuseIf(
                      survivor.pick() == Consolidation.Pick.LONGEST
                          && !source.field(name).type().isText(),
                      "it keeps the longest %s, which is no text. Use max",
                      name));
    }
  }

  /** What a step needs of its transfer's rules and target. */
  static void check(Mapping mapping) {
    StepRule rule = mapping.step();
    if (rule == null) {
      return;
    }
    try {
      checkCleansing(mapping, rule);
      if (rule.step() instanceof Extraction extraction) {
        new Extractor(extraction);
      } else if (rule.step() instanceof Consolidation consolidation) {
        checkUnits(mapping, consolidation);
      } else {
        checkGroupIsOverwritten(mapping);
      }
    } catch (ModelException refused) {
      throw FlowRules.refusal("transfer " + mapping.name() + ": " + refused.getMessage());
    }
  }

  private static void checkCleansing(Mapping mapping, StepRule rule) {
    for (String name : mapping.transfer().definition().quality().cleansing().keySet()) {
      refuseIf(
          rule.output().field(name).definition().isKey()
              || rule.input().field(name).definition().isKey(),
          "it cleanses %s, by which its step tells rows apart. Cleanse it on its way into %s",
          name,
          rule.input().name());
    }
  }

  private static void checkUnits(Mapping mapping, Consolidation consolidation) {
    for (Assignment assignment : mapping.assignments()) {
      for (String read : assignment.value().reads()) {
        String unit = mapping.source().field(read).definition().unit();
        refuseIf(
            unit != null && !consolidation.by().contains(unit),
            "%s and its unit %s could survive from different rows. Add %2$s to by, or leave %1$s out",
            read,
            String.valueOf(unit));
      }
    }
  }

  /** A row's former group is not known when it is taken back. */
  private static void checkGroupIsOverwritten(Mapping mapping) {
    List<Assignment> readers =
        mapping.assignments().stream()
            .filter(one -> one.value().reads().contains(Match.GROUP))
            .toList();
    refuseIf(
        readers.isEmpty(),
        "no field of %s takes the group. Give it the field %s: bigint",
        mapping.target().name(),
        Match.GROUP);
    refuseIf(
        mapping.target().definition().type() != StoreType.STANDARD
            || !readers.stream().allMatch(Assignment::overwrites),
        "%s changes with other rows than its own, so it cannot go into a key, a sum or a cube. Match into a plain field of a standard store with the key of %s, and consolidate or transfer from that",
        Match.GROUP,
        mapping.source().name());
  }

  private static void refuseIf(boolean broken, String cause, Object... parts) {
    if (broken) {
      throw new ModelException(cause.formatted(parts));
    }
  }
}

package io.afterimage.internal.modelling;

import static io.afterimage.internal.mapping.FlowRules.refusal;

import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.HeldRecords;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.model.DatabaseOrigin;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.UpdateRule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.impl.DSL;

/**
 * Refuses a change to the transfers that would double, lose or silently empty what is there.
 *
 * @param before the transfers as they are now
 * @param leftOut the ids of those that the model does not name
 */
record Continuity(
    Session session, Definitions definitions, List<Mapping> before, Set<Long> leftOut) {

  /** Checks one transfer as it will be. */
  void check(Mapping next) {
    Mapping old = before.stream().filter(one -> idOf(one) == idOf(next)).findFirst().orElse(null);
    if (old == null) {
      refuseUnsaidRename(next);
    } else {
      old.assignments().forEach(was -> refuseLostField(old, was, next));
      refuseOtherReading(old, next);
      refuseLostRecords(old, next);
    }
    definitions
        .byId(next.target().id())
        .map(target -> new Work(session, target, definitions))
        .ifPresent(target -> refuseRowsInTheWay(next, target));
  }

  /** A renamed transfer that passed for a new one would bring all its rows a second time. */
  private void refuseUnsaidRename(Mapping next) {
    for (Mapping old : before) {
      if (leftOut.contains(idOf(old)) && sameEnds(old, next)) {
        throw refusal(
            "transfer %s is new, but %s already leads from %s to %s. If it is the same one, say was: %2$s; to have both, name both in the model"
                .formatted(next.name(), old.name(), next.source().name(), next.target().name()));
      }
    }
  }

  /**
   * The position in a database is a value of its rising column, and the digests of its keys. Staged
   * rows are a snapshot or they are not, whatever a later model says.
   */
  private void refuseOtherReading(Mapping old, Mapping next) {
    boolean otherRising =
        !rising(old).isEmpty() && !rising(next).isEmpty() && !rising(old).equals(rising(next));
    boolean otherKind =
        stagesRows(old)
            && stagesRows(next)
            && (old.records() == DeltaKind.SNAPSHOT) != (next.records() == DeltaKind.SNAPSHOT);
    if (sameEnds(old, next)
        && (otherRising || otherKind)
        && new Work(session, old.target(), definitions)
            .requests()
            .lastStandingOf(idOf(old))
            .isPresent()) {
      throw refusal(
          "transfer %s has read %s, so %s. Roll its loads back first, or define a new source"
              .formatted(
                  next.name(),
                  next.source().name(),
                  otherRising
                      ? "its rising and key cannot change"
                      : "its staged rows cannot change to or from snapshots"));
    }
  }

  private static boolean stagesRows(Mapping mapping) {
    return mapping
        .external()
        .filter(source -> source.staging() != null && source.origin() instanceof DatabaseOrigin)
        .isPresent();
  }

  private static List<Object> rising(Mapping mapping) {
    return mapping.external().map(SourceDefinition::origin).orElse(null)
                instanceof DatabaseOrigin database
            && database.rising() != null
        ? List.of(database.rising().column(), database.rising().key())
        : List.of();
  }

  private void refuseLostField(Mapping old, Assignment was, Mapping next) {
    Optional<Assignment> now =
        next.assignments().stream().filter(one -> one.field().id() == was.field().id()).findFirst();
    String field = was.field().name();
    if (leftOut.contains(idOf(old))
        && now.filter(one -> idsRead(next, one).equals(idsRead(old, was))).isEmpty()) {
      throw refusal(
          "transfer %s writes %s.%s from %s, and could not go on doing so. Name %1$s in the model too, with the rules that it is to have, or drop it first"
              .formatted(old.name(), old.target().name(), field, old.rule(was)));
    }
    if (now.isPresent()
        || old.transfer().definition().map().containsKey(field)
        || !sameEnds(old, next)) {
      return;
    }
    if (old.external().isPresent()) {
      return;
    }
    Optional<StoredField> read = next.source().field(old.source().field(field).id());
    Optional<StoredField> written = next.target().field(was.field().id());
    if (read.isPresent() && written.isPresent()) {
      throw refusal(
          "transfer %s fills %s.%s from %s.%s by their name, which they would no longer share. Say %3$s: %5$s under map, or %3$s: null to leave it empty"
              .formatted(
                  next.name(),
                  next.target().name(),
                  written.get().name(),
                  next.source().name(),
                  read.get().name()));
    }
  }

  /** Held records go by the names of their fields, and belong to one source and one target. */
  private void refuseLostRecords(Mapping old, Mapping next) {
    List<String> fields = next.source().definition().fieldNames();
    if (sameEnds(old, next)
        && !next.derives()
        && fields.containsAll(old.source().definition().fieldNames())) {
      return;
    }
    long held = new HeldRecords(new Work(session, old.target(), definitions), idOf(old)).count();
    if (held > 0) {
      throw refusal(
          "transfer %s holds %d %s on its error stack, which would not fit it any more. First retry or discard them: see `errors %1$s`"
              .formatted(old.name(), held, held == 1 ? "record" : "records"));
    }
  }

  private void refuseRowsInTheWay(Mapping next, Work target) {
    long id = target.store().id();
    if (before.stream().anyMatch(old -> old.derives() && old.target().id() == id)) {
      return;
    }
    StoreType type = next.target().definition().type();
    // No other type can be derived even when empty, and the rules for transfers say so.
    if (next.derives()
        && (type == StoreType.STANDARD || type == StoreType.CUBE)
        && holdsRows(target)) {
      throw refusal(
          "transfer %s would make %s derived, but that holds rows of its own, which a rebuild would lose. Choose another target, or first %s"
              .formatted(next.name(), next.target().name(), wayToEmpty(target)));
    }
    if (!next.derives() && adds(next)) {
      refuseAddingTwice(next, target);
    }
  }

  /** A transfer starts at the beginning of its source, whatever a dropped one has had. */
  private void refuseAddingTwice(Mapping next, Work target) {
    Set<Long> gone =
        definitions.transfers().everBetween(next.source().id(), next.target().id()).stream()
            .map(StoredTransfer::id)
            .collect(Collectors.toSet());
    before.stream().filter(old -> sameEnds(old, next)).forEach(old -> gone.remove(idOf(old)));
    if (before.stream().anyMatch(old -> idOf(old) == idOf(next) && sameEnds(old, next))) {
      return;
    }
    for (Entry load : target.requests().all()) {
      if (load.isLoad() && load.stands() && gone.contains(load.transfer())) {
        throw refusal(
            "transfer %s would add the records of %s to %s a second time, as an earlier transfer has loaded them there. First roll back request %s with --and-later, or choose another target"
                .formatted(next.name(), next.source().name(), next.target().name(), load.id()));
      }
    }
  }

  private static boolean sameEnds(Mapping one, Mapping other) {
    return one.source().id() == other.source().id() && one.target().id() == other.target().id();
  }

  private static boolean adds(Mapping mapping) {
    return mapping.records() != DeltaKind.SNAPSHOT
        && mapping.assignments().stream().anyMatch(one -> one.update() == UpdateRule.SUM);
  }

  private static String wayToEmpty(Work target) {
    if (target.store().definition().type() == StoreType.CUBE) {
      return "drop the cube, or roll back its loads if they are not compressed";
    }
    return target.requests().waiting().isEmpty()
        ? "delete its rows"
        : "roll back the loads that wait, and delete its rows";
  }

  private static boolean holdsRows(Work work) {
    Part rows =
        switch (work.store().definition().type()) {
          case STANDARD, DIRECT_UPDATE -> Part.ACTIVE;
          case WRITE_OPTIMIZED -> Part.RECORDS;
          case CUBE -> Part.FACTS;
        };
    return !work.requests().waiting().isEmpty()
        || work.sql().fetchExists(DSL.selectOne().from(work.table(rows)));
  }

  /** A source's fields are known by their names, and a copy follows its target's. */
  private static List<?> idsRead(Mapping mapping, Assignment assignment) {
    if (mapping.external().isPresent()) {
      return assignment.copied().isPresent() ? List.of() : List.copyOf(assignment.value().reads());
    }
    return assignment.value().reads().stream()
        .map(name -> mapping.source().field(name).id())
        .toList();
  }

  private static long idOf(Mapping mapping) {
    return mapping.transfer().id();
  }
}

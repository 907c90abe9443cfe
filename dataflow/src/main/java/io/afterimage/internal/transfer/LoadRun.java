package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.HeldRecords;
import io.afterimage.internal.catalog.PassRates;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.mapping.LoadRules;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.StoredValues;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** One run of a transfer that reads no change log. It makes ordinary loads of its target. */
record LoadRun(
    Catalog catalog, Work work, LoadTarget target, Mapping mapping, Functions functions) {
  /**
   * Loads the held records that have become free, and then what the transfer has not had.
   *
   * @param again whether a full or snapshot transfer also runs if nothing has changed
   */
  List<Request> run(boolean again) {
    return Sql.concat(retry(), loadNew(again));
  }

  /** Loads the held records that have become free. */
  List<Request> retry() {
    return new Retry(catalog, work, target, mapping, functions).run();
  }

  private List<Request> loadNew(boolean again) {
    Work source = work.on(mapping.source());
    Entry last = work.requests().lastStandingOf(mapping.transfer().id()).orElse(null);
    Entry read = last == null ? null : source.requests().find(last.sourceRequest()).orElse(null);
    List<Portion> portions = Portion.of(source, mapping, read);
    boolean isCurrent =
        last != null
            && mapping.transfer().definition().mode() != TransferDefinition.Mode.DELTA
            && source.requests().after(last.position()).stream()
                .allMatch(later -> later.state() == Request.State.WAITING);
    if (isCurrent && !again) {
      return List.of();
    }
    return portions.stream()
        .flatMap(
            portion ->
                work
                    .session()
                    .scoped(() -> target.commit(work, prepare(portion)))
                    .requests()
                    .stream())
        .toList();
  }

  /** The load of a portion, ready for its commit. */
  Arrival prepare(Portion portion) {
    Work source = work.on(mapping.source());
    Set<String> sent =
        source.store().fields().stream()
            .filter(field -> portion.sent().contains(field.id()))
            .map(StoredField::name)
            .collect(Collectors.toSet());
    // A held record keeps all its fields, for rules that may yet change.
    List<StoredField> fields =
        holds() ? source.store().fields() : new Passage(work, mapping, functions, sent).reads();
    Layer read = new Selection(source, mapping).read(portion, fields);
    String name = source.store().name() + " request " + portion.last().id();
    Arrival arrival =
        write(Incoming.ofValues(work.session(), mapping, read, sent, name), LoadOptions.defaults());
    arrival
        .draft()
        .read(portion.last().id(), new LoadRules(mapping).note(sent))
        .detail("transfer " + mapping.name());
    return arrival;
  }

  /** Begins a load, and writes its records. */
  Arrival write(Incoming incoming, LoadOptions asked) {
    Passage passage = new Passage(work, mapping, functions, incoming.sent());
    Layer read = incoming.records();
    passage.refuse(read, passage.unsent(read).stream().toList());
    if (holds()) {
      Arrival arrival = Arrival.ofTransfer(catalog, work, target, options(asked));
      arrival.counted(List.of(new Holding(passage, incoming, arrival).write()));
      return arrival;
    }
    Layer passed = passage.filtered(read);
    passage.refuse(passed, passage.refusedModes(passed));
    List<PassRates.Count> counts = passage.checks(passed).demand();
    Layer records =
        Transformation.of(
            work, mapping, passage.assignments(), functions, passed, List.of(Packages.NUMBER));
    Arrival arrival = Arrival.ofTransfer(catalog, work, target, options(asked));
    arrival.counted(List.of(passage.write(arrival, records)));
    new PassRates(work, mapping.transfer().id()).save(arrival.id(), counts);
    return arrival;
  }

  /** Whether a record can be held back: a bad one, or one behind those that are held already. */
  boolean holds() {
    return mapping.transfer().definition().quality().errors() > 0
        || new HeldRecords(work, mapping.transfer().id()).count() > 0;
  }

  /** The key fields that it sets to constants confine a snapshot to its own rows. */
  LoadOptions options(LoadOptions asked) {
    if (mapping.records() != DeltaKind.SNAPSHOT
        || work.store().definition().type() != StoreType.STANDARD) {
      return asked;
    }
    StoredValues values = new StoredValues(work.store().definition());
    String slice =
        mapping.constantKeys().stream()
            .map(
                key -> {
                  Object stored =
                      Objects.requireNonNull(
                          values.stored(
                              key.field().name(),
                              key.constant().orElseThrow(),
                              () -> "transfer " + mapping.name(),
                              new Origin(mapping).outcome()));
                  String spelt = Dialect.spell(stored);
                  return '"'
                      + key.field().name()
                      + "\" = "
                      + (stored instanceof Number ? spelt : "'" + spelt.replace("'", "''") + "'");
                })
            .collect(Collectors.joining(" and "));
    return slice.isEmpty() ? asked.snapshot() : asked.snapshot(slice);
  }
}

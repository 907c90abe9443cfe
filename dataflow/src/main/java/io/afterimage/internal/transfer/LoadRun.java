package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.StoredValues;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import io.afterimage.store.RecordMode;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/** One run of a transfer that reads no change log. It makes ordinary loads of its target. */
record LoadRun(
    Catalog catalog, Work work, LoadTarget target, Mapping mapping, Functions functions) {
  /**
   * Loads what the transfer has not had.
   *
   * @param again whether a full or snapshot transfer also runs if nothing has changed
   */
  List<Request> run(boolean again) {
    Work source = work.on(mapping.source());
    Entry last = work.requests().lastStandingOf(mapping.transfer().id()).orElse(null);
    Entry read = last == null ? null : source.requests().find(last.sourceRequest()).orElse(null);
    List<Portion> portions = Portion.of(source, mapping, read);
    boolean isCurrent =
        last != null
            && mapping.transfer().definition().mode() != TransferDefinition.Mode.DELTA
            && source.requests().after(last.position()).stream()
                .allMatch(later -> later.state() == Request.State.WAITING)
            && last.fingerprint().equals(Optional.of(mapping.fingerprint()));
    if (isCurrent && !again) {
      return List.of();
    }
    return portions.stream()
        .flatMap(portion -> work.session().scoped(() -> load(source, portion)).requests().stream())
        .toList();
  }

  private Receipt load(Work source, Portion portion) {
    // A field that the source's loads do not send is not sent on, and so keeps its value.
    Predicate<String> isUnsent = name -> !portion.sent().contains(source.store().field(name).id());
    List<Assignment> assignments =
        mapping.assignments().stream()
            .filter(
                one -> one.field().definition().isKey() || one.copied().filter(isUnsent).isEmpty())
            .toList();
    Selection selection = new Selection(source, mapping);
    Layer read = selection.read(portion, Transformation.reads(mapping, assignments));
    refuseUnsent(read, assignments, isUnsent);
    Layer passed = selection.filter(read);
    refuseModes(passed, assignments);
    Layer records =
        Transformation.of(work, mapping, assignments, functions, passed, List.of(Packages.NUMBER));
    Arrival arrival = Arrival.ofTransfer(catalog, work, target, options());
    arrival.sends(assignments.stream().map(one -> one.field().definition()).toList());
    arrival.counted(
        List.of(Packages.write(work, work.store().intake(), arrival.id(), assignments, records)));
    arrival
        .draft()
        .sent(Packages.sent(assignments))
        .transfer(mapping.transfer().id())
        .read(portion.last().id(), mapping.fingerprint())
        .detail("transfer " + mapping.name());
    return target.commit(work, arrival);
  }

  /** The key fields that it sets to constants confine a snapshot to its own rows. */
  private LoadOptions options() {
    if (mapping.records() != DeltaKind.SNAPSHOT
        || work.store().definition().type() != StoreType.STANDARD) {
      return LoadOptions.defaults();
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
    return slice.isEmpty()
        ? LoadOptions.defaults().snapshot()
        : LoadOptions.defaults().snapshot(slice);
  }

  private void refuseUnsent(
      Layer records, List<Assignment> assignments, Predicate<String> isUnsent) {
    Transformation.reads(mapping, assignments).stream()
        .map(StoredField::name)
        .filter(isUnsent)
        .findFirst()
        .ifPresent(
            name ->
                refuseAny(
                    records,
                    Technical.hasMode(records.table(), RecordMode.DELETE).not(),
                    "its load does not send " + name + ", which the transfer reads",
                    "Roll that load back, and load it with the field"));
  }

  private void refuseModes(Layer records, List<Assignment> assignments) {
    StoreDefinition store = work.store().definition();
    StoreDefinition overridden =
        store.withFields(
            store.fields().stream()
                .map(
                    field ->
                        mapping
                            .assignment(field.name())
                            .map(one -> field.update(one.update()))
                            .orElse(field))
                .toList());
    new StoredValues(overridden)
        .refusedModes(assignments.stream().map(one -> one.field().name()).toList())
        .forEach(
            (mode, cause) ->
                refuseAny(
                    records,
                    Technical.hasMode(records.table(), mode),
                    cause,
                    "Roll that load back, and load records that the target can take"));
  }

  private void refuseAny(Layer records, Condition condition, String cause, String wayOut) {
    Origin origin = new Origin(mapping);
    List<Column> columns = origin.columns();
    work.session()
        .first(
            DSL.select(Sql.fields(columns, records.table()))
                .from(records.table())
                .where(condition)
                .orderBy(records.get(Packages.NUMBER))
                .limit(DSL.inline(1)),
            columns.stream().map(Column::type).toList())
        .ifPresent(
            record -> {
              throw new RefusedException(
                  ErrorCode.BAD_RECORD,
                  origin.of(record) + ": " + cause + ".\n" + origin.outcome() + " " + wayOut + ".");
            });
  }
}

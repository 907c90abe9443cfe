package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.SentRecord.Fault;
import io.afterimage.internal.source.StoredValues;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.RecordMode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/**
 * The way of one load's records through a transfer that reads no change log: cleansing, filter,
 * checks and rules.
 *
 * @param sent the fields of the source that the load sends
 */
record Passage(Work work, Mapping mapping, Functions functions, Set<String> sent) {
  /** A field that the source's load does not send is not sent on, and so keeps its value. */
  List<Assignment> assignments() {
    return mapping.assignments(sent::contains);
  }

  /** The fields of the source that it needs. */
  List<StoredField> reads() {
    return Checks.reads(mapping, Transformation.reads(mapping, assignments()));
  }

  Layer cleansed(Layer read) {
    return Cleanser.apply(work.session(), mapping, read);
  }

  /** The records, cleansed, that pass the filter. */
  Layer filtered(Layer read) {
    return new Selection(work.on(mapping.source()), mapping).filter(cleansed(read));
  }

  /**
   * A deletion needs only its key, so it is not checked; nor is a record that could not be read.
   */
  Checks checks(Layer filtered) {
    return new Checks(
        work.session(),
        mapping,
        filtered,
        records ->
            Technical.hasMode(records.table(), RecordMode.DELETE)
                .not()
                .and(
                    records.has(Unread.CAUSE)
                        ? records.get(Unread.CAUSE).isNull()
                        : DSL.noCondition()));
  }

  /** Some of its rules, which refuse nothing. */
  Transformation lenient(List<Assignment> assignments, Layer records, List<Column> carried) {
    return Transformation.lenient(work, mapping, assignments, functions, records, carried);
  }

  /** That a record needs a field which the load does not send, if one does. */
  Optional<Defect> unsent(Layer records) {
    return Transformation.reads(mapping, assignments()).stream()
        .map(StoredField::name)
        .filter(this::isUnsent)
        .findFirst()
        .map(
            name ->
                ofMode(
                    Technical.hasMode(records.table(), RecordMode.DELETE).not(),
                    (mapping.external().isEmpty() ? "its load does not send " : "no column holds ")
                        + name
                        + ", which the transfer reads",
                    mapping.external().isEmpty()
                        ? "Roll that load back, and load it with the field"
                        : "Add the column"));
  }

  /** One for each record mode that the target cannot take. */
  List<Defect> refusedModes(Layer records) {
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
    return new StoredValues(overridden)
            .refusedModes(assignments().stream().map(one -> one.field().name()).toList())
            .entrySet()
            .stream()
            .map(
                refused ->
                    ofMode(
                        Technical.hasMode(records.table(), refused.getKey()),
                        refused.getValue(),
                        mapping.external().isEmpty()
                            ? "Roll that load back, and load records that the target can take"
                            : "Send records that the target can take"))
            .toList();
  }

  /** Refuses the first record that has the first of these defects that any has. */
  void refuse(Layer records, List<Defect> defects) {
    Defect.refuseFirst(work.session(), new Origin(mapping), records, defects);
  }

  /** Writes the target's records under a request, and counts them. */
  long write(Arrival arrival, Layer records) {
    arrival.sends(assignments().stream().map(one -> one.field().definition()).toList());
    arrival.draft().sent(Packages.sent(assignments())).transfer(mapping.transfer().id());
    return Packages.write(work, work.store().intake(), arrival.id(), assignments(), records);
  }

  private boolean isUnsent(String field) {
    return !sent.contains(field);
  }

  private static Defect ofMode(Condition condition, String cause, String wayOut) {
    return new Defect(
        ErrorCode.BAD_RECORD, condition, Technical.MODE, mode -> new Fault(null, cause, wayOut));
  }
}

package io.afterimage.internal.catalog;

import io.afterimage.internal.engine.Session;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.Counts;
import io.afterimage.store.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** A request that has begun, and the entry that it will get when it commits. */
public final class Draft {
  /** The source request of a load that took held records. */
  static final long ERROR_STACK = -1;

  private final long id;
  private final Map<Field<?>, @Nullable Object> values = new LinkedHashMap<>();
  private List<String> digests = List.of();

  /** Draws the id, within a transaction that writes. */
  public Draft(Session session, Request.Kind kind) {
    this.id = session.next(Tables.REQUEST_IDS);
    values.put(Tables.ID, id);
    values.put(Entry.KIND, kind.name());
    values.put(Entry.STARTED, System.currentTimeMillis());
    values.put(Entry.KEPT, false);
    state(Request.State.DONE).records(0).detail("").allowMassDelete(false);
  }

  /** The request's id. */
  public long id() {
    return id;
  }

  /** Done, unless this says otherwise. */
  public Draft state(Request.State state) {
    return set(Entry.STATE, state.name());
  }

  /** See {@link Request#records}. */
  public Draft records(long records) {
    return set(Entry.RECORDS, records);
  }

  /** What it did to the rows. */
  public Draft counts(Counts counts) {
    values.putAll(Entry.columnsOf(counts));
    return this;
  }

  /** The fields that a load sends, to be folded by their own rules. */
  public Draft sent(List<StoredField> fields) {
    return sent(
        fields.stream()
            .collect(Collectors.toMap(StoredField::id, field -> field.definition().update())));
  }

  /** See {@link Entry#sent}. */
  public Draft sent(Map<Integer, UpdateRule> rules) {
    return set(
        Entry.SENT,
        rules.entrySet().stream()
            .map(rule -> rule.getKey() + "=" + rule.getValue().name())
            .collect(Collectors.joining(",")));
  }

  /** See {@link Entry#sourceRequest} and {@link Entry#fingerprint}. */
  public Draft read(long sourceRequest, String fingerprint) {
    return set(Entry.SOURCE_REQUEST, sourceRequest).set(Entry.FINGERPRINT, fingerprint);
  }

  /** A load of held records, which says nothing of how far its transfer has read its source. */
  public Draft retry() {
    return set(Entry.SOURCE_REQUEST, ERROR_STACK);
  }

  /** See {@link Entry#condition}. */
  public Draft condition(String condition) {
    return set(Entry.CONDITION, condition);
  }

  /** See {@link Entry#allowsMassDelete}. */
  public Draft allowMassDelete(boolean allow) {
    return set(Entry.ALLOW_MASS_DELETE, allow);
  }

  /** The id that the caller gave a load. */
  public Draft loadId(String loadId) {
    return set(Entry.LOAD_ID, loadId);
  }

  /** The digests of a load's files, in order. */
  public Draft digests(List<String> ofFiles) {
    digests = List.copyOf(ofFiles);
    return this;
  }

  /** See {@link Request#detail}. */
  public Draft detail(String detail) {
    return set(Entry.DETAIL, Tables.shortened(detail));
  }

  /** See {@link Entry#target}. */
  public Draft target(long request) {
    return set(Entry.TARGET, request);
  }

  /** Takes another request's place, not its own position. */
  public Draft place(long place) {
    return set(Entry.PLACE, place);
  }

  /** See {@link Entry#transfer}. */
  public Draft transfer(long transfer) {
    return set(Tables.TRANSFER_ID, transfer);
  }

  /** See {@link Entry#step}. */
  public Draft step(long step) {
    return set(Entry.STEP, step);
  }

  Map<Field<?>, @Nullable Object> values() {
    return new LinkedHashMap<>(values);
  }

  List<String> digests() {
    return digests;
  }

  private <T> Draft set(Field<T> field, T value) {
    values.put(field, value);
    return this;
  }
}

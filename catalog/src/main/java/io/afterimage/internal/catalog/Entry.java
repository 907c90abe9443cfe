package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Tables.ID;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.POSITION;

import io.afterimage.model.UpdateRule;
import io.afterimage.store.Counts;
import io.afterimage.store.Request;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jooq.Field;
import org.jooq.Record;

/** All that the catalog knows of one committed request. */
public final class Entry {
  static final Field<String> KIND = Tables.text("kind");
  static final Field<String> STATE = Tables.text("state");
  static final Field<Long> PLACE = Tables.number("place");
  static final Field<Long> STEP = Tables.number("step_id");
  static final Field<Long> ACTIVATION = Tables.number("activation_id");
  static final Field<Long> TARGET = Tables.number("target_id");
  static final Field<Long> REPLACED_BY = Tables.number("replaced_by");
  static final Field<Long> RECORDS = Tables.number("records");
  static final Field<Long> ADDED = Tables.number("added");
  static final Field<Long> CHANGED = Tables.number("changed");
  static final Field<Long> DELETED = Tables.number("deleted");
  static final Field<Long> UNCHANGED = Tables.number("unchanged");
  static final Field<Long> STALE = Tables.number("stale");
  static final Field<Integer> MODEL_VERSION = Tables.smallNumber("model_version");
  static final Field<String> SENT = Tables.text("sent_fields");
  static final Field<String> CONDITION = Tables.text("condition_text");
  static final Field<Boolean> ALLOW_MASS_DELETE = Tables.truth("allow_mass_delete");
  static final Field<Boolean> KEPT = Tables.truth("kept");
  static final Field<Long> SOURCE_REQUEST = Tables.number("source_request");
  static final Field<String> FINGERPRINT = Tables.text("fingerprint");
  static final Field<String> LOAD_ID = Tables.text("load_id");
  static final Field<String> DETAIL = Tables.text("detail");
  static final Field<Long> STARTED = Tables.number("started");
  static final Field<Long> COMMITTED = Tables.number("committed_at");
  static final List<Field<?>> COLUMNS =
      List.of(
          OBJECT_ID,
          ID,
          KIND,
          STATE,
          POSITION,
          PLACE,
          STEP,
          ACTIVATION,
          TARGET,
          REPLACED_BY,
          Tables.TRANSFER_ID,
          SOURCE_REQUEST,
          FINGERPRINT,
          RECORDS,
          ADDED,
          CHANGED,
          DELETED,
          UNCHANGED,
          STALE,
          MODEL_VERSION,
          SENT,
          CONDITION,
          ALLOW_MASS_DELETE,
          KEPT,
          LOAD_ID,
          DETAIL,
          STARTED,
          COMMITTED);

  private final Record row;

  Entry(Record row) {
    this.row = row;
  }

  /** Drawn when the request began. */
  public long id() {
    return row.get(ID);
  }

  /** What it did. */
  public Request.Kind kind() {
    return Request.Kind.valueOf(row.get(KIND));
  }

  /** Where it stands. */
  public Request.State state() {
    return Request.State.valueOf(row.get(STATE));
  }

  /** Whether it is a load or a snapshot. */
  public boolean isLoad() {
    return kind() == Request.Kind.LOAD || kind() == Request.Kind.SNAPSHOT;
  }

  /** Whether it waits or is in effect. */
  public boolean stands() {
    return state() == Request.State.WAITING || state() == Request.State.DONE;
  }

  /** Drawn when it committed. */
  public long position() {
    return row.get(POSITION);
  }

  /** Its position, or the place of the load that it replaced: the order in which loads fold. */
  public long place() {
    return row.get(PLACE);
  }

  /** The activation or deletion within which a replay folds it; 0 if it never had one. */
  public long step() {
    return Objects.requireNonNullElse(row.get(STEP), 0L);
  }

  /** The request that first logged this load's effect; 0 if none has. */
  public long activation() {
    return Objects.requireNonNullElse(row.get(ACTIVATION), 0L);
  }

  /** The request that it rolled back or replaced, or 0. */
  public long target() {
    return Objects.requireNonNullElse(row.get(TARGET), 0L);
  }

  /** The load that last took its place, or 0. */
  public long replacedBy() {
    return Objects.requireNonNullElse(row.get(REPLACED_BY), 0L);
  }

  /** The id of the transfer that made it, or 0. */
  public long transfer() {
    return Objects.requireNonNullElse(row.get(Tables.TRANSFER_ID), 0L);
  }

  /** See {@link Request#records}. */
  public long records() {
    return row.get(RECORDS);
  }

  /** What it did to the rows, if it was applied to them. */
  public Optional<Counts> counts() {
    return row.get(ADDED) == null
        ? Optional.empty()
        : Optional.of(
            new Counts(
                row.get(ADDED),
                row.get(CHANGED),
                row.get(DELETED),
                row.get(UNCHANGED),
                row.get(STALE)));
  }

  /** The version of the definition whose names its condition uses. */
  public int modelVersion() {
    return row.get(MODEL_VERSION);
  }

  /** The ids of the fields that a load sends, each with the rule that it is folded by. */
  public Map<Integer, UpdateRule> sent() {
    Map<Integer, UpdateRule> sent = new TreeMap<>();
    for (String pair : row.get(SENT).split(",", -1)) {
      int sign = pair.indexOf('=');
      sent.put(
          Integer.valueOf(pair.substring(0, sign)), UpdateRule.valueOf(pair.substring(sign + 1)));
    }
    return sent;
  }

  /** A snapshot's slice, or a deletion's condition. */
  public Optional<String> condition() {
    return Optional.ofNullable(row.get(CONDITION));
  }

  /** Whether the load itself lifted the guard on snapshots. */
  public boolean allowsMassDelete() {
    return row.get(ALLOW_MASS_DELETE);
  }

  /** Whether its records are among the kept loads. */
  public boolean kept() {
    return row.get(KEPT);
  }

  /** The last request of its source that a transfer's ordinary load took, or 0. */
  public long sourceRequest() {
    return Objects.requireNonNullElse(row.get(SOURCE_REQUEST), 0L);
  }

  /** That of the rules by which a transfer made this ordinary load. */
  public Optional<String> fingerprint() {
    return Optional.ofNullable(row.get(FINGERPRINT));
  }

  /** When it committed. */
  public Instant committed() {
    return Instant.ofEpochMilli(row.get(COMMITTED));
  }

  /** What callers see of it. */
  public Request toRequest(String object) {
    return new Request(
        id(),
        object,
        kind(),
        state(),
        records(),
        counts().orElse(null),
        row.get(ACTIVATION),
        row.get(TARGET),
        row.get(LOAD_ID),
        row.get(DETAIL),
        Instant.ofEpochMilli(row.get(STARTED)),
        committed());
  }

  static Map<Field<?>, Object> columnsOf(Counts counts) {
    return Map.of(
        ADDED,
        counts.added(),
        CHANGED,
        counts.changed(),
        DELETED,
        counts.deleted(),
        UNCHANGED,
        counts.unchanged(),
        STALE,
        counts.stale());
  }

  long object() {
    return row.get(OBJECT_ID);
  }
}

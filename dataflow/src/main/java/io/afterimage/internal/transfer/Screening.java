package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.internal.catalog.PassRates;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.record.SentRecord.Fault;
import io.afterimage.model.FieldType;
import io.afterimage.store.PassRate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Parts the records of one load into those that go on and those that are held back: the bad ones,
 * and those that a held record of their key is ahead of. In a snapshot, all records of a key go on
 * together or not at all, since only their sum is its truth.
 */
final class Screening {
  /** Of two records of a key, the one with the lower turn is ahead. */
  static final Column TURN = new Column("_turn", FieldType.BIGINT);

  private static final Column SINCE = new Column("_since", FieldType.BIGINT);

  private final Session session;
  private final Passage passage;
  private final RecordKey key;
  private final Checks checks;
  private final Transformation rules;
  private final List<Defect> defects = new ArrayList<>();
  private final List<Defect> ofValues;
  private final Layer bad;
  private final long badCount;

  /**
   * Finds the bad records.
   *
   * @param turn a record's {@link #TURN}, which is above 0
   */
  Screening(Passage passage, Layer read, Function<Layer, Field<Object>> turn) {
    this.session = passage.work().session();
    this.passage = passage;
    this.key = new RecordKey(passage.mapping());
    Layer passed = passage.filtered(read.with(Map.of(TURN, turn.apply(read))));
    this.checks = passage.checks(passed);
    List<Column> carried =
        Stream.of(
                List.of(Packages.NUMBER, TURN, Unread.CAUSE, Unread.KEYLESS),
                new Origin(passage.mapping()).columns(),
                key.carried(),
                checks.columns())
            .flatMap(List::stream)
            .filter(checks.flagged()::has)
            .toList();
    this.rules = passage.lenient(passage.assignments(), checks.flagged(), carried);
    Layer computed = rules.computed();
    if (computed.has(Unread.CAUSE)) {
      defects.add(
          new Defect(
              ErrorCode.BAD_RECORD,
              computed.get(Unread.CAUSE).isNotNull(),
              Unread.CAUSE,
              words -> new Fault(null, String.valueOf(words), "Correct the record")));
    }
    passage.unsent(computed).ifPresent(defects::add);
    defects.addAll(passage.refusedModes(computed));
    this.ofValues = Sql.concat(defects, rules.defects());
    defects.addAll(checks.defects(computed));
    defects.addAll(rules.defects());
    List<Column> columns = computed.columns().stream().map(Layer::roomFor).toList();
    Table<?> table = session.scratch(columns);
    this.badCount =
        session.insert(table, columns, Defect.anyOf(session.dialect(), computed, columns, defects));
    session.indexScratch(table, List.of(Packages.NUMBER));
    // Under the same name, so that the defects can be told there too.
    this.bad = new Layer(table.as(computed.table().getName()), columns, computed.depth());
  }

  long badCount() {
    return badCount;
  }

  /** The first bad record, or the first that has no key, in words: its place and its cause. */
  Optional<String> firstBad(boolean withoutKey) {
    Layer keyed = key.of(rules, bad);
    OptionalLong first =
        session.number(
            DSL.select(DSL.min(keyed.get(Packages.NUMBER)))
                .from(keyed.table())
                .where(withoutKey ? Sql.isNotTrue(key.isKnown(keyed)) : DSL.noCondition()));
    if (first.isEmpty()) {
      return Optional.empty();
    }
    Condition isIt = bad.get(Packages.NUMBER).eq(Sql.number(first.getAsLong()));
    return Defect.first(
            session,
            new Origin(passage.mapping()),
            bad,
            defects.stream().map(one -> one.where(isIt)).toList())
        .map(found -> Origin.words(found.place(), found.fault()));
  }

  /** How the records fared in each check, and in being read and fitted. */
  List<PassRates.Count> counts() {
    long failed = Defect.count(session, bad, ofValues);
    Checks.Tally tally = checks.count();
    return Sql.concat(
        tally.counts(), List.of(new PassRates.Count(PassRate.VALUES, tally.records(), failed)));
  }

  /** All records that passed the filter, with their {@link RecordKey#columns}. */
  Layer keyed() {
    return key.of(rules, rules.computed());
  }

  /**
   * The keys that are held back, each with the turn from which it is.
   *
   * @param ahead the keyed records that are on the stack already, if there are any
   */
  Layer heldKeys(@Nullable Layer ahead) {
    Layer keyed = key.of(rules, bad);
    Select<Record> all = turns(keyed, keyed.get(TURN));
    Table<?> turns =
        (ahead == null ? all : all.unionAll(turns(ahead, Sql.number(0)))).asTable("turns");
    List<Column> columns = Sql.concat(key.columns(), List.of(SINCE));
    Table<?> table = session.scratch(columns);
    if (!key.columns().isEmpty()) {
      List<Field<Object>> keys = Sql.fields(key.columns(), turns);
      session.insert(
          table,
          columns,
          DSL.select(keys).select(DSL.min(SINCE.in(turns))).from(turns).groupBy(keys));
      session.indexScratch(table, key.columns());
    }
    return new Layer(table, columns);
  }

  /** The bad records, and those behind a held key. */
  Verdicts verdicts(Layer heldKeys) {
    Verdicts verdicts = new Verdicts(session);
    verdicts.addBad(bad, defects);
    if (!key.columns().isEmpty()) {
      Layer behind =
          keyed().apart(session.dialect()).join(heldKeys.table(), key.columns(), List.of(SINCE));
      // As a difference, or Derby would join by a range of the turn, not by the key.
      verdicts.addWaiting(
          behind,
          behind
              .get(TURN)
              .minus(behind.get(SINCE))
              .ge(Sql.number(0))
              .andNotExists(
                  DSL.selectOne()
                      .from(bad.table())
                      .where(bad.get(Packages.NUMBER).eq(behind.get(Packages.NUMBER)))));
    }
    verdicts.finish();
    return verdicts;
  }

  /** The target's records, but for those that are held back. Each has its number and its turn. */
  Layer results(@Nullable Verdicts verdicts) {
    return rules.results(
        List.of(Packages.NUMBER, TURN),
        verdicts == null ? DSL.noCondition() : verdicts.holds(rules.computed()).not());
  }

  private Select<Record> turns(Layer keyed, Field<Object> turn) {
    return DSL.select(Sql.fields(key.columns(), keyed.table()))
        .select(session.dialect().cast(turn, FieldType.BIGINT).as(SINCE.name()))
        .from(keyed.table())
        .where(key.isKnown(keyed));
  }
}

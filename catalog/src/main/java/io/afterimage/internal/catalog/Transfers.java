package io.afterimage.internal.catalog;

import static io.afterimage.internal.catalog.Definitions.SINCE;
import static io.afterimage.internal.catalog.Definitions.UNTIL;
import static io.afterimage.internal.catalog.Tables.NAME;
import static io.afterimage.internal.catalog.Tables.OBJECT_ID;
import static io.afterimage.internal.catalog.Tables.ORDINAL;
import static io.afterimage.internal.catalog.Tables.RULE;
import static io.afterimage.internal.catalog.Tables.SOURCE_ID;
import static io.afterimage.internal.catalog.Tables.TRANSFER;
import static io.afterimage.internal.catalog.Tables.TRANSFER_ID;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.afterimage.model.TransferDefinition;
import io.afterimage.model.UpdateRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Every applied version of every transfer, as one transaction sees them. Lists are by name. */
public final class Transfers {
  private static final Field<String> FROM = Tables.text("source_name");
  private static final Field<String> TO = Tables.text("target_name");
  private static final Field<String> MODE = Tables.text("transfer_mode");
  private static final Field<String> WHERE = Tables.text("condition_text");
  private static final Field<String> UPDATES = Tables.text("update_rules");
  private static final Field<String> TERM = Tables.text("term");

  /** Terms that are no field's rule stand under a name that no field can have. */
  private static final String QUALITY = "_quality";

  private static final String STEP = "_step";

  private final DSLContext sql;
  private final ModelMemory memory;

  Transfers(DSLContext sql, ModelMemory memory) {
    this.memory = memory;
    this.sql = sql;
  }

  /** All that there are now. */
  public List<StoredTransfer> all() {
    return where(UNTIL.isNull());
  }

  /** All as they were in a version of the model. */
  public List<StoredTransfer> at(int version) {
    return where(Definitions.heldAt(version));
  }

  /** The transfer of this name, in any letter case. */
  public Optional<StoredTransfer> named(String name) {
    return where(UNTIL.isNull().and(Tables.hasName(name))).stream().findFirst();
  }

  /** The transfer of this id, unless it has been dropped. */
  public Optional<StoredTransfer> byId(long transfer) {
    return where(UNTIL.isNull().and(TRANSFER_ID.eq(transfer))).stream().findFirst();
  }

  /** Those that fill an object. */
  public List<StoredTransfer> into(long target) {
    return where(UNTIL.isNull().and(OBJECT_ID.eq(target)));
  }

  /** Those whose source an object is. */
  public List<StoredTransfer> from(long source) {
    return where(UNTIL.isNull().and(SOURCE_ID.eq(source)));
  }

  /** Every version of every transfer that has ever led from one object to another. */
  public List<StoredTransfer> everBetween(long source, long target) {
    return where(SOURCE_ID.eq(source).and(OBJECT_ID.eq(target)));
  }

  /** The first id that no transfer has ever had. */
  public long newId() {
    return Definitions.next(sql, TRANSFER, TRANSFER_ID, DSL.noCondition());
  }

  /** Makes this the transfer's current definition. */
  public void save(StoredTransfer transfer) {
    retire(transfer.id(), transfer.version());
    TransferDefinition definition = transfer.definition();
    sql.insertInto(TRANSFER)
        .set(TRANSFER_ID, transfer.id())
        .set(SINCE, transfer.version())
        .set(NAME, definition.name())
        .set(SOURCE_ID, transfer.sourceId())
        .set(OBJECT_ID, transfer.targetId())
        .set(FROM, definition.from())
        .set(TO, definition.to())
        .set(MODE, definition.mode().name())
        .set(WHERE, definition.where())
        .set(
            UPDATES,
            Joiner.on(',')
                .withKeyValueSeparator('=')
                .join(Maps.transformValues(definition.update(), UpdateRule::name)))
        .execute();
    Map<String, List<String>> terms =
        new HashMap<>(Maps.transformValues(definition.map(), RuleTerms::of));
    terms.put(QUALITY, QualityTerms.of(definition.quality()));
    terms.put(STEP, StepTerms.of(definition.step()));
    terms.forEach(
        (name, parts) -> {
          int ordinal = 0;
          for (String term : parts) {
            sql.insertInto(RULE, TRANSFER_ID, SINCE, NAME, ORDINAL, TERM)
                .values(transfer.id(), transfer.version(), name, ordinal++, term)
                .execute();
          }
        });
  }

  /** Ends a transfer with this version of the model. Its {@link TransferPosition} stays. */
  public void drop(long transfer, int version) {
    retire(transfer, version);
    for (Table<?> table : List.of(Tables.HELD, Tables.HELD_CELL, Tables.PASS_RATE)) {
      sql.deleteFrom(table).where(TRANSFER_ID.eq(transfer)).execute();
    }
  }

  private void retire(long transfer, int version) {
    sql.update(TRANSFER)
        .set(UNTIL, version)
        .where(TRANSFER_ID.eq(transfer), UNTIL.isNull())
        .execute();
  }

  /** Two statements, however many there are. */
  private List<StoredTransfer> where(Condition condition) {
    return memory.recall(Transfers.class, condition, () -> read(condition));
  }

  private List<StoredTransfer> read(Condition condition) {
    List<? extends Record> rows =
        sql.select(TRANSFER_ID, SINCE, NAME, SOURCE_ID, OBJECT_ID, FROM, TO, MODE, WHERE, UPDATES)
            .from(TRANSFER)
            .where(condition)
            .orderBy(NAME)
            .fetch();
    if (rows.isEmpty()) {
      return List.of();
    }
    Map<List<Number>, Map<String, List<String>>> terms = new HashMap<>();
    for (Record term :
        sql.select(TRANSFER_ID, SINCE, NAME, TERM)
            .from(RULE)
            .where(TRANSFER_ID.in(DSL.select(TRANSFER_ID).from(TRANSFER).where(condition)))
            .orderBy(ORDINAL)
            .fetch()) {
      terms
          .computeIfAbsent(versionOf(term), version -> new LinkedHashMap<>())
          .computeIfAbsent(term.get(NAME), field -> new ArrayList<>())
          .add(term.get(TERM));
    }
    return rows.stream()
        .map(row -> transfer(row, terms.getOrDefault(versionOf(row), Map.of())))
        .toList();
  }

  private static List<Number> versionOf(Record row) {
    return List.of(row.get(TRANSFER_ID), row.get(SINCE));
  }

  private static StoredTransfer transfer(Record row, Map<String, List<String>> terms) {
    Map<String, String> updates =
        Splitter.on(',').omitEmptyStrings().withKeyValueSeparator('=').split(row.get(UPDATES));
    return new StoredTransfer(
        row.get(TRANSFER_ID),
        row.get(SINCE),
        new TransferDefinition(
            row.get(NAME),
            row.get(FROM),
            row.get(TO),
            TransferDefinition.Mode.valueOf(row.get(MODE)),
            row.get(WHERE),
            Maps.transformValues(
                Maps.filterKeys(terms, name -> !name.startsWith("_")), RuleTerms::rule),
            Maps.transformValues(updates, UpdateRule::valueOf),
            QualityTerms.quality(terms.getOrDefault(QUALITY, List.of())),
            StepTerms.step(terms.getOrDefault(STEP, List.of())),
            null),
        row.get(SOURCE_ID),
        row.get(OBJECT_ID));
  }
}

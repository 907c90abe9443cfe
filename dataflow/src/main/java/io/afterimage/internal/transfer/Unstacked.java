package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Held;
import io.afterimage.internal.catalog.HeldRecords;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.SentRecord;
import io.afterimage.internal.source.HeldCells;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Held records, read again by the transfer as it is now. The stack keeps neither values nor keys,
 * so no correction and no change of the model can leave them behind.
 */
final class Unstacked {
  private Unstacked() {}

  /** The records from one id to another, each numbered by its id; empty if there is none. */
  static Optional<Layer> records(Work work, Mapping mapping, long first, long last) {
    Iterator<Held> records = new HeldRecords(work, mapping.transfer().id()).between(first, last);
    if (!records.hasNext()) {
      return Optional.empty();
    }
    HeldIntake intake = new HeldIntake(work.session(), mapping);
    HeldCells reader =
        new HeldCells(mapping.asRead().definition(), mapping.zone(), mapping.mending());
    List<String> fields = mapping.source().definition().fieldNames();
    records.forEachRemaining(
        held -> {
          Map<String, String> cells = new LinkedHashMap<>();
          fields.forEach(field -> cells.put(field, held.cells().getOrDefault(field, "")));
          cells.put(SentRecord.MODE_CELL, held.mode());
          SentRecord read = reader.read(cells, held.conventions(), held.origin());
          intake.add(
              held.id(),
              held.request(),
              read,
              lostField(held, fields)
                  .or(() -> KeptCells.damage(held))
                  .or(read::fault)
                  .orElse(null));
        });
    return Optional.of(intake.finish());
  }

  /**
   * The number and the key of each record up to an id that has a key; empty if there is no record.
   */
  static Optional<Layer> keys(Passage passage, long last) {
    RecordKey key = new RecordKey(passage.mapping());
    if (key.columns().isEmpty()) {
      return Optional.empty();
    }
    return records(passage.work(), passage.mapping(), 0, last)
        .map(
            read -> {
              Transformation rules =
                  passage.lenient(
                      key.assignments(),
                      passage.cleansed(read),
                      Sql.concat(List.of(Packages.NUMBER, Unread.KEYLESS), key.carried()));
              Layer keyed = key.of(rules, rules.computed());
              return keyed
                  .select(
                      Sql.concat(key.columns(), List.of(Packages.NUMBER)),
                      Map.of(),
                      key.isKnown(keyed))
                  .staged(passage.work().session());
            });
  }

  /** Only a record that a rollback has brought back can have a field that has since gone. */
  private static Optional<SentRecord.Fault> lostField(Held held, List<String> fields) {
    return held.cells().keySet().stream()
        .filter(field -> !fields.contains(field))
        .sorted()
        .findFirst()
        .map(
            field ->
                new SentRecord.Fault(field, "the source no longer has it", "Discard the record"));
  }
}

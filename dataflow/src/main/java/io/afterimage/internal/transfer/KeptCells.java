package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Held;
import io.afterimage.internal.record.SentRecord.Fault;
import io.afterimage.model.Limits;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Cells that no engine can store as they were sent: too long, or with a character that no text has.
 * The stack keeps what it can, and marks it, so that it never passes for the real value.
 */
final class KeptCells {
  private static final char REPLACEMENT = '\ufffd';

  private KeptCells() {}

  /** The record, with only cells that can be stored, and none that is empty. */
  static Incoming.Sent storable(Incoming.Sent record) {
    Map<String, String> cells = new HashMap<>();
    StringBuilder conventions = new StringBuilder(record.conventions());
    record
        .cells()
        .forEach(
            (field, cell) -> {
              String kept = storable(cell, Limits.VALUE_CHARACTERS);
              if (!kept.equals(cell)) {
                conventions.append(mark(field, kept));
              }
              if (!kept.isEmpty()) {
                cells.put(field, kept);
              }
            });
    return new Incoming.Sent(
        storable(record.mode(), Limits.LABEL_CHARACTERS),
        cells,
        conventions.toString(),
        record.origin());
  }

  /** The fault of a cell that was not kept whole, and has not been corrected. */
  static Optional<Fault> damage(Held record) {
    return record.cells().entrySet().stream()
        .filter(cell -> record.conventions().contains(mark(cell.getKey(), cell.getValue())))
        .map(Map.Entry::getKey)
        .sorted()
        .findFirst()
        .map(
            field ->
                new Fault(
                    field,
                    "the cell was too long or held a character that no text can, and was not kept whole",
                    "Correct it"));
  }

  static String storable(String text, int most) {
    StringBuilder kept = new StringBuilder();
    text.substring(0, Math.min(text.length(), most))
        .codePoints()
        .forEach(
            c ->
                kept.appendCodePoint(
                    c == 0 || Character.getType(c) == Character.SURROGATE ? REPLACEMENT : c));
    return kept.toString();
  }

  private static String mark(String field, String kept) {
    return " cut:" + field + ":" + Integer.toHexString(kept.hashCode()) + ";";
  }
}

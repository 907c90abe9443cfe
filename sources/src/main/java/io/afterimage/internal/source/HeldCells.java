package io.afterimage.internal.source;

import io.afterimage.error.RefusedException;
import io.afterimage.internal.record.SentRecord;
import io.afterimage.model.StoreDefinition;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads cells that were kept from a file, and perhaps corrected, as their file was read. */
public final class HeldCells {
  private final RecordRules rules;
  private final ZoneId zone;

  /** Reads records of this store, whose timestamps are in this zone unless they have an offset. */
  public HeldCells(StoreDefinition store, ZoneId zone) {
    this(store, zone, Map.of());
  }

  /** The same, with what is done to the cells of some fields before they are read. */
  public HeldCells(StoreDefinition store, ZoneId zone, Map<String, UnaryOperator<String>> mending) {
    this.rules = new RecordRules(store, mending);
    this.zone = zone;
  }

  /**
   * Reads one record, which may be bad.
   *
   * @param cells as {@link SentRecord#cells} gave them
   * @param conventions as {@link SentRecord#conventions} gave them, or ""
   * @param place what the record then calls its place
   * @throws RefusedException if a name matches no field, or one of the key is missing
   */
  public SentRecord read(Map<String, String> cells, String conventions, String place) {
    Set<String> words = Set.copyOf(List.of(conventions.split(" ")));
    List<String> names = List.copyOf(cells.keySet());
    CellKind[] kinds =
        cells.entrySet().stream()
            .map(cell -> kind(cell.getKey(), cell.getValue(), words))
            .toArray(CellKind[]::new);
    Columns columns = Columns.named(names, rules, place);
    return new RecordReader(position -> place, columns, rules, CellReader.under(words, zone))
        .read(new CellRow(1, cells.values().toArray(String[]::new), kinds));
  }

  /** A record's conventions once one of its cells has been corrected, perhaps from another file. */
  public static String corrected(String conventions, String field, String cell, CellKind kind) {
    String marked = " " + mark(field, cell, kind);
    return CellReader.changesMeaning(kind, cell) && !conventions.contains(marked)
        ? conventions + marked
        : conventions;
  }

  /** A word that gives a cell its kind again, for as long as nobody has corrected it. */
  static String mark(String field, String cell, CellKind kind) {
    return field + ":" + kind + ":" + Integer.toHexString(cell.hashCode());
  }

  private static CellKind kind(String field, String cell, Set<String> words) {
    return Stream.of(CellKind.values())
        .filter(kind -> words.contains(mark(field, cell, kind)))
        .findFirst()
        .orElse(CellKind.TEXT);
  }
}

package io.afterimage.internal.migration;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import java.util.Comparator;
import java.util.List;

/**
 * A table as it travels, in lower case whatever the engine calls it.
 *
 * @param columns each a name and a type, as in {@code amount decimal(9,2)}
 */
record Outline(String name, Group group, List<String> columns, long rows) {
  /** Values in one piece: enough for an engine's bulk path, few enough to share among workers. */
  private static final long PIECE_VALUES = 8_000_000;

  /** The order in which tables are taken. */
  static final Comparator<Outline> ORDER =
      Comparator.comparing(Outline::group)
          .thenComparing(Comparator.comparingLong(Outline::values).reversed())
          .thenComparing(Outline::name);

  /** Each group before those that refer to it. */
  enum Group {
    CATALOG,
    SIDS,
    DATA
  }

  static Outline of(StoredTable table, Group group, long rows) {
    return new Outline(
        Names.fold(table.name()),
        group,
        table.columns().stream()
            .map(column -> Names.fold(column.name()) + " " + column.type())
            .toList(),
        rows);
  }

  /** The columns of its files. */
  List<Column> typed() {
    return columns.stream()
        .map(column -> column.split(" ", 2))
        .map(words -> new Column(words[0], FieldType.parse(words[1])))
        .toList();
  }

  long pieceRows() {
    return PIECE_VALUES / columns.size();
  }

  /** Into how many pieces it should be cut. */
  int parts() {
    return (int) Math.max(1, (rows + pieceRows() - 1) / pieceRows());
  }

  private long values() {
    return rows * columns.size();
  }
}

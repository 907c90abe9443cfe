package io.afterimage.cli.output;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How items become rows. Immutable: each step returns new columns.
 *
 * @param <T> what a row is made from
 */
public final class Columns<T> {
  /** Takes one cell from an item. */
  @FunctionalInterface
  public interface Cell<T> {
    /** Null for an empty cell. */
    @Nullable Object of(T item);
  }

  private final List<String> names;
  private final List<Cell<T>> cells;

  /** No column yet. */
  public Columns() {
    this(List.of(), List.of());
  }

  private Columns(List<String> names, List<Cell<T>> cells) {
    this.names = names;
    this.cells = cells;
  }

  /** These columns and one more. */
  public Columns<T> and(String name, Cell<T> cell) {
    Columns<T> next = new Columns<>(new ArrayList<>(names), new ArrayList<>(cells));
    next.names.add(name);
    next.cells.add(cell);
    return next;
  }

  /** These columns, taken from a part of another kind of item. */
  public <W> Columns<W> of(Function<W, T> part) {
    return new Columns<>(
        names, cells.stream().<Cell<W>>map(cell -> whole -> cell.of(part.apply(whole))).toList());
  }

  List<String> names() {
    return names;
  }

  void fill(T item, @Nullable Object[] row) {
    for (int i = 0; i < row.length; i++) {
      row[i] = cells.get(i).of(item);
    }
  }
}

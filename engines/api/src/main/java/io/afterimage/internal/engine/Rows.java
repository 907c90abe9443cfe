package io.afterimage.internal.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A batch of rows on their way into a table. */
public interface Rows {

  /** A view of these rows, which follows the list as it changes. */
  static Rows of(List<@Nullable Object[]> rows) {
    return new Rows() {
      @Override
      public int size() {
        return rows.size();
      }

      @Override
      public @Nullable Object get(int row, int column) {
        return rows.get(row)[column];
      }
    };
  }

  /** How many there are. */
  int size();

  /** One value, in the class of its column's type. */
  @Nullable Object get(int row, int column);
}

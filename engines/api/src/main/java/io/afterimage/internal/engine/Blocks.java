package io.afterimage.internal.engine;

import io.afterimage.model.FieldType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a result, a {@link Block} at a time. */
public abstract class Blocks implements AutoCloseable {
  private final Block block;
  private boolean ended;

  /** Rows with columns of exactly these types. */
  protected Blocks(List<FieldType> types) {
    this.block = new Block(types);
  }

  /** The rows of a cursor, which it takes over. */
  static Blocks of(Cursor cursor, List<FieldType> types) {
    return new Blocks(types) {
      @Override
      protected boolean addRow(Block to) {
        @Nullable Object[] row = cursor.next();
        for (int column = 0; row != null && column < row.length; column++) {
          to.addObject(row[column]);
        }
        return row != null;
      }

      @Override
      public void close() {
        cursor.close();
      }
    };
  }

  /** The next rows, which last until the next call; null at the end. */
  public final @Nullable Block next() {
    block.clear();
    while (!ended && block.hasRoom()) {
      ended = !addRow(block);
    }
    return block.size() == 0 ? null : block;
  }

  @Override
  public abstract void close();

  /** Adds the next row, and says whether there was one. */
  protected abstract boolean addRow(Block to);
}

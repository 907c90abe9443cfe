package io.afterimage.internal.source;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows below a header, each of which {@code fit} gives a cell for each heading. */
record RowsBelow(Header header, CellRows all, UnaryOperator<CellRow> fit) implements CellRows {

  @Override
  public @Nullable CellRow next() {
    CellRow row = all.next();
    while (row != null && row.position() <= header.line()) {
      row = all.next();
    }
    return row == null ? null : fit.apply(row);
  }

  @Override
  public long bytesRead() {
    return all.bytesRead();
  }

  @Override
  public void close() {
    all.close();
  }
}

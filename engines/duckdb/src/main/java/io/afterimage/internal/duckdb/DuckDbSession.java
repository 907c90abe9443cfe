package io.afterimage.internal.duckdb;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Locks;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Session;
import io.afterimage.model.FieldType;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jooq.Table;

/** A connection to DuckDB, where every transaction sees one snapshot. */
final class DuckDbSession extends Session {
  private final RowsFunction rowsFunction;
  private final Vacuum vacuum;
  private final Line line;
  private final Consumer<Line> onGiveBack;

  DuckDbSession(
      Line line, Consumer<Line> onGiveBack, Locks locks, RowsFunction rowsFunction, Vacuum vacuum) {
    super(line.connection(), DuckDbDialect.INSTANCE, locks);
    this.rowsFunction = rowsFunction;
    this.line = line;
    this.vacuum = vacuum;
    this.onGiveBack = onGiveBack;
  }

  @Override
  protected Cursor openCursor(String query, List<FieldType> types) throws SQLException {
    return line.cursor(query, types, this::cancellable);
  }

  @Override
  protected void giveBack() {
    onGiveBack.accept(line);
  }

  @Override
  protected void appendRows(String target, List<Column> columns, Rows rows) throws SQLException {
    rowsFunction.insert(connection(), target, columns, rows);
  }

  @Override
  public boolean isWasteful(Table<?> table) {
    return vacuum.isWasteful(this, table);
  }

  @Override
  public void compact() {
    vacuum.run(this);
  }

  @Override
  protected void superseded(long rows) {
    vacuum.noteDead(rows);
  }
}

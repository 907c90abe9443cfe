package io.afterimage.internal.engine;

import java.util.ArrayList;
import java.util.List;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/** Appends rows to a table in batches, within the open transaction. */
public final class Appender {
  private static final int MOST_WEIGHT = 4 << 20;

  private final Session session;
  private final Table<?> table;
  private final List<Column> columns;
  private final List<@Nullable Object[]> batch = new ArrayList<>();
  private long weight;

  /** Takes rows that have these columns. */
  public Appender(Session session, Table<?> table, List<Column> columns) {
    this.session = session;
    this.table = table;
    this.columns = columns;
  }

  /** Takes a row, and its array with it. */
  public void add(@Nullable Object... row) {
    batch.add(row);
    weight += Pages.weigh(row);
    if (weight >= MOST_WEIGHT) {
      flush();
    }
  }

  /** Writes the rows that are not yet written. */
  public void flush() {
    if (!batch.isEmpty()) {
      session.append(table, columns, Rows.of(batch));
      batch.clear();
      weight = 0;
    }
  }
}

package io.afterimage.internal.migration;

import io.afterimage.internal.engine.Bulk;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.Parquet;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.Extract;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.internal.opening.Engines;
import io.afterimage.model.FieldType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A folder of pieces. An engine that knows Parquet writes and reads them itself. The rows of any
 * other stream through a DuckDB in memory, which holds one piece for each worker.
 */
final class PieceFiles implements AutoCloseable {
  private static final long STAGED_BYTES = 128 << 20;

  private final Path folder;
  private @Nullable Engine bench;

  PieceFiles(Path folder) {
    this.folder = folder;
  }

  Path path(Piece piece) {
    return folder.resolve(piece.file());
  }

  /**
   * Writes some rows of a table as pieces, and tallies them as the sender has them.
   *
   * @param part tells these pieces from the table's others
   */
  List<Piece> write(Session sender, Outline table, Extract extract, int part) {
    List<Column> columns = table.typed();
    Select<?> rows = extract.select(columns);
    IntFunction<Path> files =
        number -> folder.resolve(table.name() + "." + part + "." + number + ".parquet");
    Bulk bulk = sender.dialect().bulk();
    if (bulk.parquet().isPresent() && extract.inPlace()) {
      Tallying sent = Tallying.over(sender, rows, columns);
      return finish(sender, rows, sent, files.apply(1)).stream().toList();
    }
    List<Piece> pieces = new ArrayList<>();
    try (Cursor cursor = bulk.read(sender, rows, Column.types(columns));
        Session stage = bench().openSession()) {
      Slices slices = new Slices(cursor, table);
      while (slices.remain) {
        stage
            .prepare(
                () -> {
                  Table<?> staged = stage.scratch(columns);
                  Tallying sent = slices.begin();
                  stage.dialect().bulk().write(stage, staged, columns, slices);
                  return finish(
                      stage,
                      Extract.of(staged, columns).select(columns),
                      sent,
                      files.apply(pieces.size() + 1));
                })
            .ifPresent(pieces::add);
      }
    }
    return pieces;
  }

  /** Appends a piece to a table, in the receiver's open transaction. */
  void load(Session receiver, StoredTable target, Outline table, Piece piece) {
    Bulk bulk = receiver.dialect().bulk();
    if (bulk.parquet().isPresent()) {
      receiver.insert(target.table(), target.columns(), rowsOf(receiver, table, piece));
      return;
    }
    try (Session reader = bench().openSession();
        Cursor rows = reader.cursor(rowsOf(reader, table, piece), Column.types(table.typed()))) {
      bulk.write(receiver, target.table(), target.columns(), rows);
    }
  }

  /** What a piece's file holds. */
  Tally tally(Outline table, Piece piece) {
    try (Session reader = bench().openSession()) {
      return Tallying.over(reader, rowsOf(reader, table, piece), table.typed()).tally();
    }
  }

  @Override
  public synchronized void close() {
    if (bench != null) {
      bench.close();
    }
  }

  private static Optional<Piece> finish(Session session, Select<?> rows, Tallying sent, Path file) {
    if (sent.tally().rows() == 0) {
      return Optional.empty();
    }
    parquet(session).write(session, rows, file, sent.largestRow());
    return Optional.of(Piece.of(file, sent.tally()));
  }

  private Select<?> rowsOf(Session session, Outline table, Piece piece) {
    return DSL.select(Sql.fields(table.typed())).from(parquet(session).read(path(piece)));
  }

  private static Parquet parquet(Session session) {
    return session.dialect().bulk().parquet().orElseThrow();
  }

  private synchronized Engine bench() {
    if (bench == null) {
      bench = Engines.of("duckdb").open("jdbc:duckdb:", true, Map.of());
    }
    return bench;
  }

  /** Cuts the rows of a cursor into pieces, and ends with each. */
  private static final class Slices implements Cursor {
    private final Cursor rows;
    private final List<FieldType> types;
    private final long mostRows;
    private Tallying slice;
    private boolean remain = true;

    Slices(Cursor rows, Outline table) {
      this.rows = rows;
      this.types = Column.types(table.typed());
      // A stretch that is a little longer than planned stays one piece.
      this.mostRows = table.pieceRows() * 5 / 4;
      this.slice = new Tallying(rows, types);
    }

    Tallying begin() {
      slice = new Tallying(rows, types);
      return slice;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
      if (slice.tally().rows() >= mostRows || slice.bytes() >= STAGED_BYTES) {
        return null;
      }
      @Nullable Object[] row = slice.next();
      remain = row != null;
      return row;
    }

    @Override
    public void close() {
      rows.close();
    }
  }
}

package io.afterimage.internal.migration;

import io.afterimage.internal.engine.Block;
import io.afterimage.internal.engine.Blocks;
import io.afterimage.internal.engine.Bulk;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.Parquet;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.Extract;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.internal.opening.Engines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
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
  private static final long STAGED_BYTES = 192 << 20;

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
      Tallier sent = Tallier.over(sender, rows, columns);
      return finish(sender, rows, sent, files.apply(1)).stream().toList();
    }
    List<Piece> pieces = new ArrayList<>();
    try (Blocks blocks = bulk.read(sender, rows, Column.types(columns));
        Session stage = bench().openSession()) {
      Optional<Piece> piece;
      do {
        Path file = files.apply(pieces.size() + 1);
        piece = stage.prepare(() -> stageNext(stage, table, blocks, file));
        piece.ifPresent(pieces::add);
      } while (piece.isPresent());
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
        Blocks rows =
            reader
                .dialect()
                .bulk()
                .read(reader, rowsOf(reader, table, piece), Column.types(table.typed()))) {
      bulk.write(receiver, target.table(), target.columns(), rows::next);
    }
  }

  /** What a piece's file holds. */
  Tally tally(Outline table, Piece piece) {
    try (Session reader = bench().openSession()) {
      return Tallier.over(reader, rowsOf(reader, table, piece), table.typed()).tally();
    }
  }

  @Override
  public synchronized void close() {
    if (bench != null) {
      bench.close();
    }
  }

  /** Makes a piece of the next blocks, unless there is none. */
  private static Optional<Piece> stageNext(Session stage, Outline table, Blocks blocks, Path file) {
    List<Column> columns = table.typed();
    Table<?> staged = stage.scratch(columns);
    Tallier sent = new Tallier();
    // A stretch that is a little longer than planned stays one piece.
    long mostRows = table.pieceRows() * 5 / 4;
    stage
        .dialect()
        .bulk()
        .write(
            stage,
            staged,
            columns,
            () -> {
              Block block =
                  sent.tally().rows() < mostRows && sent.weight() < STAGED_BYTES
                      ? blocks.next()
                      : null;
              if (block != null) {
                sent.add(block);
              }
              return block;
            });
    return finish(stage, Extract.of(staged, columns).select(columns), sent, file);
  }

  private static Optional<Piece> finish(Session session, Select<?> rows, Tallier sent, Path file) {
    if (sent.tally().rows() == 0) {
      return Optional.empty();
    }
    parquet(session).write(session, rows, file, sent.largestRow(), Parquet.Encoding.DENSE);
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
      // Each worker runs its own statements, so threads of DuckDB's would only compete with them.
      bench = Engines.of("duckdb").open("jdbc:duckdb:;threads=1", true, Map.of());
      // By itself it would spill into the working folder.
      Path spill = Path.of(System.getProperty("java.io.tmpdir"), "afterimage-" + UUID.randomUUID());
      try (Session session = bench.openSession()) {
        session.prepare(
            () -> session.sql().execute("set temp_directory = {0}", Sql.text(spill.toString())));
      }
    }
    return bench;
  }
}

package io.afterimage.internal.migration;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A warehouse on its way. Its tables are known from the start, and their pieces as they are read.
 *
 * @param tables in their {@link Outline#ORDER}
 */
record Shipment(Manifest.Head head, List<Lot> tables) {
  /** A table, and the pieces that each read of it gives. */
  record Lot(Outline outline, List<CompletableFuture<List<Piece>>> reads) {
    /** Waits for them all, and makes sure that they hold as many rows as the sender counted. */
    List<Piece> pieces() {
      List<Piece> pieces = reads.stream().flatMap(read -> read.join().stream()).toList();
      long read = Piece.total(pieces).rows();
      if (read != outline.rows()) {
        throw Mismatch.of(
            outline, "the sender counts " + outline.rows() + " rows, but " + read + " were read");
      }
      return pieces;
    }

    Tally tally() {
      return Piece.total(pieces());
    }
  }

  static Shipment of(Manifest manifest) {
    return new Shipment(
        manifest.head(),
        manifest.tables().stream()
            .map(
                entry ->
                    new Lot(
                        entry.table(), List.of(CompletableFuture.completedFuture(entry.pieces()))))
            .toList());
  }

  /** Done once nothing more will be read from the sender, for better or worse. */
  CompletableFuture<?> whenRead() {
    return Workers.all(tables.stream().flatMap(lot -> lot.reads().stream()));
  }

  List<Lot> catalog() {
    return tables.stream().filter(lot -> lot.outline().group() == Outline.Group.CATALOG).toList();
  }

  List<Lot> data() {
    return tables.stream().filter(lot -> lot.outline().group() != Outline.Group.CATALOG).toList();
  }

  Manifest manifest() {
    return new Manifest(
        head, tables.stream().map(lot -> new Manifest.Entry(lot.outline(), lot.pieces())).toList());
  }
}

package io.afterimage.internal.migration;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.engine.Failures;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** The moved form, kept: pieces and their manifest. */
record BackupFolder(Path folder) {
  /** Makes the folder, or clears away an interrupted backup. It touches no other file. */
  void prepare() throws IOException {
    if (Files.isRegularFile(folder)) {
      throw taken("is a file");
    }
    List<Path> files;
    try (Stream<Path> all = Files.list(Files.createDirectories(folder))) {
      files = all.toList();
    }
    boolean interrupted = Files.exists(folder.resolve(Manifest.DRAFT));
    if (!files.isEmpty() && !(interrupted && files.stream().allMatch(BackupFolder::isUnfinished))) {
      throw taken("is not empty");
    }
    for (Path file : files) {
      if (!file.endsWith(Manifest.DRAFT)) {
        Files.delete(file);
      }
    }
    Files.write(folder.resolve(Manifest.DRAFT), new byte[0]);
  }

  /** Sets the workers to read each piece back, and to see it safely on the disk. */
  CompletableFuture<?> take(Shipment shipment, PieceFiles files, Workers workers) {
    List<CompletableFuture<?>> checks = new ArrayList<>();
    for (Shipment.Lot lot : shipment.tables()) {
      Outline table = lot.outline();
      Function<Piece, CompletableFuture<?>> check =
          piece -> workers.submit(Phase.VERIFY, table, () -> secure(table, piece, files, workers));
      lot.reads()
          .forEach(
              read ->
                  checks.add(read.thenCompose(pieces -> Workers.all(pieces.stream().map(check)))));
    }
    return Workers.all(checks.stream());
  }

  /** The backup, refused unless each of its files is as it was written. */
  Shipment open(PieceFiles files, Workers workers) throws IOException {
    Manifest manifest = Manifest.read(folder);
    List<CompletableFuture<Piece>> checks = new ArrayList<>();
    for (Manifest.Entry entry : manifest.tables()) {
      for (Piece piece : entry.pieces()) {
        checks.add(
            workers.submit(
                Phase.READ,
                entry.table(),
                () -> {
                  if (!Files.isRegularFile(files.path(piece))) {
                    throw Manifest.damaged(folder, piece.file() + " is missing");
                  }
                  if (!Piece.crcOf(files.path(piece)).equals(piece.crc32c())) {
                    throw Manifest.damaged(folder, piece.file() + " is not as it was written");
                  }
                  workers.advance(Phase.READ, entry.table(), piece.rows());
                  return piece;
                }));
      }
    }
    workers.await(Workers.all(checks.stream()));
    return Shipment.of(manifest);
  }

  private RefusedException taken(String finding) {
    return new RefusedException(
        ErrorCode.NOT_APPLICABLE,
        folder + " " + finding + ", and was left as it is. A backup needs a folder of its own.");
  }

  private static Piece secure(Outline table, Piece piece, PieceFiles files, Workers workers) {
    Mismatch.check(table, piece.tally(), files.tally(table, piece));
    try (FileChannel file = FileChannel.open(files.path(piece), StandardOpenOption.WRITE)) {
      file.force(true);
    } catch (IOException failure) {
      throw Failures.of(failure);
    }
    workers.advance(Phase.VERIFY, table, piece.rows());
    return piece;
  }

  private static boolean isUnfinished(Path file) {
    return file.endsWith(Manifest.DRAFT)
        || file.endsWith(Manifest.DIGEST)
        || Piece.NAME.matcher(file.getFileName().toString()).matches();
  }
}

package io.afterimage.export;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.error.StorageException;
import io.afterimage.internal.export.ExcelRows;
import io.afterimage.internal.export.ParquetRows;
import io.afterimage.internal.export.PendingFile;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import io.afterimage.store.HeldRecord;
import io.afterimage.store.Image;
import io.afterimage.store.ResultColumn;
import io.afterimage.store.Row;
import io.afterimage.store.Selection;
import io.afterimage.store.SqlResult;
import io.afterimage.store.Subscription;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file that takes a result: CSV, JSON, Parquet or Excel, by its extension.
 *
 * <pre>{@code
 * ResultFile.at(Path.of("orders.parquet")).writeRows(orders.rows());
 * }</pre>
 *
 * <p>Each method streams into a temporary file, puts that in this one's place once it is whole and
 * on disk, and returns the number of rows. After a {@link RefusedException} or a {@link
 * StorageException}, an earlier file of this name is as it was.
 */
public final class ResultFile {
  private final Path file;
  private final Format format;
  private final boolean forSpreadsheet;

  private enum Format {
    CSV,
    JSON,
    PARQUET,
    XLSX
  }

  private ResultFile(Path file, Format format, boolean forSpreadsheet) {
    this.file = file;
    this.format = format;
    this.forSpreadsheet = forSpreadsheet;
  }

  /**
   * The file at this path. Nothing is written yet.
   *
   * @throws RefusedException if its extension names no format, or no file can be there
   */
  public static ResultFile at(Path path) {
    Path file = path.toAbsolutePath();
    Format format =
        Stream.of(Format.values())
            .filter(each -> Names.fold(file.toString()).endsWith("." + Names.fold(each.name())))
            .findFirst()
            .orElseThrow(
                () ->
                    refusal(
                        path,
                        "its name tells no format",
                        "End it in .csv, .json, .parquet or .xlsx"));
    if (!Files.isDirectory(file.resolveSibling("."))) {
      throw refusal(path, "its folder does not exist", "Make the folder first");
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw refusal(path, "it is a folder or a device", "Choose another name");
    }
    return new ResultFile(file, format, false);
  }

  /** The same CSV file, with ' before text that a spreadsheet would run as a formula. */
  public ResultFile forSpreadsheet() {
    if (format != Format.CSV) {
      throw refusal(file, "--spreadsheet is only for CSV", "Leave it out");
    }
    return new ResultFile(file, format, true);
  }

  /** Writes the rows of a store, a cube or a query. */
  public long writeRows(Selection<Row> rows) {
    checkRoom(rows::count);
    try (Stream<Row> stream = rows.stream()) {
      return copy(Cells.columns(rows.fields()), stream.iterator(), Cells::of);
    }
  }

  /** Writes images: request, package, record and record mode, then the fields. */
  public long writeImages(Selection<Image> images) {
    checkRoom(images::count);
    try (Stream<Image> stream = images.stream()) {
      return copyImages(images.fields(), stream.iterator());
    }
  }

  /**
   * Writes the records of an error stack with their cells as text, to be corrected and taken back.
   */
  public long writeHeld(Selection<HeldRecord> records) {
    checkRoom(records::count);
    List<String> names = HeldRecord.columns(records.fields());
    List<ResultColumn> columns =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    new ResultColumn(
                        names.get(i),
                        i == 0 || i == names.size() - 1 ? FieldType.BIGINT : FieldType.TEXT))
            .toList();
    try (Stream<HeldRecord> stream = records.stream()) {
      return copy(columns, stream.iterator(), record -> record.values().toArray());
    }
  }

  /** Writes the rows of a SELECT, and closes it. */
  public long write(SqlResult result) {
    try (result) {
      checkRoom(result::count);
      return copy(result.columns(), result.iterator(), Cells::of);
    }
  }

  /** Writes all that a subscriber has not had, and acknowledges it once the file is in place. */
  public long deliver(Subscription subscription) {
    try (Subscription.Delivery delivery = subscription.open()) {
      long images = copyImages(delivery.fields(), delivery.iterator());
      delivery.acknowledge();
      return images;
    }
  }

  private void checkRoom(LongSupplier rows) {
    if (format == Format.XLSX) {
      ExcelRows.checkRoom(rows.getAsLong());
    }
  }

  private long copyImages(List<FieldDefinition> fields, Iterator<Image> images) {
    return copy(Cells.imageColumns(fields), images, Cells::of);
  }

  private <T> long copy(
      List<ResultColumn> columns, Iterator<T> items, Function<T, @Nullable Object[]> cells) {
    try (PendingFile pending = new PendingFile(file)) {
      RowWriter writer = writer(columns, pending);
      long rows = 0;
      for (; items.hasNext(); rows++) {
        writer.row(cells.apply(items.next()));
      }
      writer.end();
      pending.moveIntoPlace();
      return rows;
    } catch (IOException | UncheckedIOException failure) {
      throw new StorageException(
          file
              + " could not be written: "
              + (failure instanceof UncheckedIOException ? failure.getCause() : failure)
              + "\nNothing was changed. Repair the cause, such as a full disk, and try again.",
          failure);
    }
  }

  private RowWriter writer(List<ResultColumn> columns, PendingFile pending) throws IOException {
    List<String> names = columns.stream().map(ResultColumn::name).toList();
    return switch (format) {
      case CSV -> RowWriter.csv(pending.text(), names, forSpreadsheet);
      case JSON -> RowWriter.json(pending.text(), names);
      case PARQUET -> ParquetRows.into(pending, columns);
      case XLSX -> ExcelRows.into(pending, columns);
    };
  }

  private static RefusedException refusal(Path file, String cause, String wayOut) {
    return new RefusedException(
        ErrorCode.BAD_FILE,
        file + " cannot take the result: " + cause + ".\nNothing was written. " + wayOut + ".");
  }
}

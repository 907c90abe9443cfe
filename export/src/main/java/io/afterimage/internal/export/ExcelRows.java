package io.afterimage.internal.export;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.export.Cells;
import io.afterimage.export.RowWriter;
import io.afterimage.model.FieldType;
import io.afterimage.store.ResultColumn;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** One sheet under a header. A value that Excel would alter is written as text. */
public final class ExcelRows implements RowWriter {
  private static final int MOST_ROWS = Worksheet.MAX_ROWS - 1;
  private static final int MOST_CHARACTERS = 32_767;
  private static final int MOST_DIGITS = 15;
  private static final int MOST_PLACES = 30;
  private static final int FLUSH_CELLS = 1_000;

  /** Excel has no earlier year, and takes this one for a leap year. */
  private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

  private static final LocalDate LAST_DAY = LocalDate.of(9999, 12, 31);

  /** What XML cannot hold, and the start of what Excel would read as an escape for it. */
  private static final Pattern UNWRITABLE =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

  private final OutputStream out;
  private final Workbook workbook;
  private final Worksheet sheet;
  private final List<ResultColumn> columns;
  private int row;
  private int flushedThrough;

  private ExcelRows(OutputStream out, List<ResultColumn> columns) {
    this.out = out;
    this.columns = columns;
    workbook = new Workbook(out, "Afterimage", null);
    sheet = workbook.newWorksheet("Result");
    sheet.freezePane(0, 1);
    for (int column = 0; column < columns.size(); column++) {
      ResultColumn each = columns.get(column);
      text(column, each.name());
      sheet.style(0, column).bold().set();
      int width = Math.max(each.name().length() + 2, width(each.type()));
      sheet.width(column, Math.min(width, Worksheet.MAX_COL_WIDTH));
    }
  }

  /** Begins a file. */
  public static RowWriter into(PendingFile file, List<ResultColumn> columns) throws IOException {
    return new ExcelRows(
        file.closedWithThis(new BufferedOutputStream(Files.newOutputStream(file.path()))), columns);
  }

  /** Refuses more rows than a sheet holds. */
  public static void checkRoom(long rows) {
    if (rows > MOST_ROWS) {
      throw refusal(
          "The result has more than the " + MOST_ROWS + " rows that an Excel sheet holds");
    }
  }

  @Override
  public void row(@Nullable Object[] cells) throws IOException {
    checkRoom(++row);
    for (int column = 0; column < cells.length; column++) {
      Object value = cells[column];
      if (value != null) {
        cell(column, value);
      }
    }
    if ((row - flushedThrough) * cells.length >= FLUSH_CELLS) {
      flush();
    }
  }

  @Override
  public void end() throws IOException {
    flush();
    workbook.finish();
    out.close();
  }

  private void cell(int column, Object value) {
    if (value instanceof Boolean flag) {
      sheet.value(row, column, flag);
    } else if (value instanceof Number number && holds(number)) {
      sheet.value(row, column, number);
    } else if (value instanceof LocalDate day && holds(day)) {
      sheet.value(row, column, day);
    } else if (value instanceof Instant instant && holds(instant)) {
      sheet.value(row, column, LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    } else {
      text(column, Objects.requireNonNull(Cells.text(value)));
    }
  }

  /** Shared strings would pile up on the heap. A string cell is never read as a formula. */
  private void text(int column, String text) {
    if (text.length() > MOST_CHARACTERS) {
      throw refusal(
          "Row %s, column %s has more than the %s characters that an Excel cell holds"
              .formatted(row, columns.get(column).name(), MOST_CHARACTERS));
    }
    String escaped =
        UNWRITABLE
            .matcher(text)
            .replaceAll(
                found ->
                    "_x"
                        + HexFormat.of().withUpperCase().toHexDigits(found.group().charAt(0))
                        + "_");
    if (escaped.equals(escaped.strip())) {
      sheet.inlineString(row, column, escaped);
    } else {
      // Only this form tells Excel to keep the white space at the ends.
      sheet.inlineString(row, column, RichText.builder().run(escaped).end().build());
    }
  }

  private void flush() throws IOException {
    for (int column = 0; row > flushedThrough && column < columns.size(); column++) {
      String format = format(columns.get(column).type());
      if (format != null) {
        sheet.range(flushedThrough + 1, column, row, column).style().format(format).set();
      }
    }
    sheet.flush();
    flushedThrough = row;
  }

  private static boolean holds(Number number) {
    return new BigDecimal(number.toString()).stripTrailingZeros().precision() <= MOST_DIGITS
        && (number.doubleValue() == 0 || Math.abs(number.doubleValue()) >= Double.MIN_NORMAL);
  }

  private static boolean holds(LocalDate day) {
    return !day.isBefore(FIRST_DAY) && !day.isAfter(LAST_DAY);
  }

  private static boolean holds(Instant instant) {
    return instant.truncatedTo(ChronoUnit.MILLIS).equals(instant)
        && holds(LocalDate.ofInstant(instant, ZoneOffset.UTC));
  }

  private static @Nullable String format(FieldType type) {
    return switch (type.kind()) {
      case CODE, TEXT -> "@";
      case DATE -> "yyyy-mm-dd";
      case TIMESTAMP -> "yyyy-mm-dd hh:mm:ss.000";
      case BIGINT, DECIMAL ->
          type.scale() == 0 ? "0" : "0." + "0".repeat(Math.min(type.scale(), MOST_PLACES));
      default -> null;
    };
  }

  /** Excel shows a number or a date that is wider than its column as ###. */
  private static int width(FieldType type) {
    return switch (type.kind()) {
      case BOOLEAN, INTEGER, DATE -> 12;
      case TIMESTAMP -> 24;
      default -> 18 + type.scale();
    };
  }

  private static RefusedException refusal(String cause) {
    return new RefusedException(
        ErrorCode.RESULT_DOES_NOT_FIT,
        cause + ".\nNothing was written. Select less, or write a .parquet or .csv file.");
  }
}

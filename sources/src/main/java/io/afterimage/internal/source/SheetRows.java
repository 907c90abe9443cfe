package io.afterimage.internal.source;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a sheet that are not empty, each up to its last filled cell. */
final class SheetRows implements CellRows {
  /** The reader gives a formula's error as it gives a formula's text. */
  private static final Pattern ERROR =
      Pattern.compile("#(N/A|NAME\\?|DIV/0!|GETTING_DATA|[A-Z]{3,10}!)");

  /** How a workbook spells a character that XML cannot hold. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private static final int LAST_DAY = 2_958_465;
  private static final int DAY_OF_1970 = 25_569;
  private static final int FALSE_LEAP_DAY = 60;
  private static final int FARTHEST_PLACE = 400;

  private final InputFile file;
  private final ReadableWorkbook workbook;
  private final boolean uncomputed;
  private final int sheet;
  private final Map<Integer, NumberFormat> formats = new HashMap<>();
  private @Nullable Iterator<Row> rows;
  private long position;
  private CellKind kind = CellKind.TEXT;

  SheetRows(Workbook workbook, int sheet) {
    this.file = workbook.file();
    this.uncomputed = workbook.uncomputed();
    this.workbook = workbook.open();
    this.sheet = sheet;
  }

  @Override
  public @Nullable CellRow next() {
    for (Row row = fetch(); row != null; row = fetch()) {
      // A row that does not state its number gets one that counts from 0.
      position = Math.max(position + 1, row.getRowNum());
      CellRow cells = cells(row);
      if (cells.size() > 0) {
        return cells;
      }
    }
    return null;
  }

  /** A sheet does not tell, and holds at most about a million rows. */
  @Override
  public long bytesRead() {
    return Math.min(file.size(), position * 40);
  }

  @Override
  public void close() {
    try {
      workbook.close();
    } catch (IOException failure) {
      throw file.unreadable(failure);
    }
  }

  private @Nullable Row fetch() {
    try {
      if (rows == null) {
        rows = workbook.getSheet(sheet).orElseThrow().openStream().iterator();
      }
      return rows.hasNext() ? rows.next() : null;
    } catch (IOException | RuntimeException failure) {
      throw Workbook.unreadable(file.name() + ", after row " + position, failure);
    }
  }

  private CellRow cells(Row row) {
    String[] cells = new String[row.getCellCount()];
    CellKind[] kinds = new CellKind[cells.length];
    int filled = 0;
    for (int column = 0; column < cells.length; column++) {
      Cell cell = row.getCell(column);
      kind = CellKind.TEXT;
      cells[column] = cell == null ? "" : text(cell);
      kinds[column] = kind;
      filled = cells[column].isBlank() ? filled : column + 1;
    }
    return filled == cells.length
        ? new CellRow(position, cells, kinds)
        : new CellRow(position, Arrays.copyOf(cells, filled), Arrays.copyOf(kinds, filled));
  }

  private String text(Cell cell) {
    Object value = cell.getValue();
    if (cell.getFormula() != null && lacksResult(cell)) {
      return error("=" + cell.getFormula());
    }
    if (value instanceof BigDecimal number) {
      return number(cell, number);
    }
    boolean formula = cell.getType() == CellType.FORMULA;
    if (cell.getType() == CellType.ERROR
        || (formula && value instanceof String text && ERROR.matcher(text).matches())) {
      return error(String.valueOf(cell.getRawValue()));
    }
    if (value == null) {
      return "";
    }
    String text = value.toString();
    return text.contains("_x") ? unescaped(text) : text;
  }

  /** Programs that cannot compute a formula save nothing as its result, or 0. */
  private boolean lacksResult(Cell cell) {
    String result = cell.getRawValue();
    return result == null || (uncomputed && (result.isEmpty() || result.equals("0")));
  }

  private String number(Cell cell, BigDecimal stored) {
    if (Math.abs(stored.scale()) > FARTHEST_PLACE) {
      return error("#NUM!");
    }
    Integer id = cell.getDataFormatId();
    NumberFormat format =
        id == null
            ? NumberFormat.GENERAL
            : formats.computeIfAbsent(id, known -> NumberFormat.of(id, cell.getDataFormatString()));
    if (format.meaning() != NumberFormat.Meaning.NUMBER) {
      return time(cell, stored.doubleValue(), format.meaning());
    }
    // Most writers leave nothing to tidy, and tidying is slow.
    String text = cell.getRawValue();
    BigDecimal number = stored;
    if (!isTidy(text, stored)) {
      number = stored.stripTrailingZeros();
      text = number.toPlainString();
    }
    if (number.scale() <= 0 && number.signum() >= 0 && text.length() < format.digits()) {
      return "0".repeat(format.digits() - text.length()) + text;
    }
    kind = WorkbookNumbers.isUnrounded(number) ? CellKind.UNROUNDED : CellKind.NUMBER;
    return text;
  }

  private static boolean isTidy(String text, BigDecimal number) {
    return text.length() == number.precision() + (number.scale() == 0 ? 0 : 1)
        && text.indexOf('E') < 0
        && text.indexOf('e') < 0
        && (number.scale() == 0 || (number.scale() > 0 && !text.endsWith("0")));
  }

  private String time(Cell cell, double days, NumberFormat.Meaning meaning) {
    if (meaning == NumberFormat.Meaning.DURATION) {
      return WorkbookTimes.duration(days);
    }
    boolean from1900 = !workbook.isDate1904();
    if (days < 0 || days >= LAST_DAY + 1 || (from1900 && (int) days == FALSE_LEAP_DAY)) {
      return error("#### (day " + cell.getRawValue() + ", which the calendar lacks)");
    }
    if (from1900 && days > FALSE_LEAP_DAY && days == (int) days) {
      return LocalDate.ofEpochDay((int) days - DAY_OF_1970).toString();
    }
    LocalDateTime time = cell.asDate();
    return days < 1 && (from1900 || meaning == NumberFormat.Meaning.CLOCK)
        ? WorkbookTimes.clock(time.toLocalTime())
        : WorkbookTimes.moment(time);
  }

  private String error(String text) {
    kind = CellKind.ERROR;
    return text;
  }

  private static String unescaped(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))));
  }
}

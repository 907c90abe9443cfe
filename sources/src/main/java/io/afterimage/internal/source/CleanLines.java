package io.afterimage.internal.source;

import static io.afterimage.internal.source.CleanCells.DOUBT;
import static io.afterimage.internal.source.CleanCells.EACH;
import static io.afterimage.internal.source.CleanCells.HIGH_BITS;

import io.afterimage.internal.record.RecordFile;
import io.afterimage.model.Conversion;
import io.afterimage.model.FieldType;
import io.afterimage.model.Limits;
import io.afterimage.store.FileInput;
import io.afterimage.store.RecordMode;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recognises records that need no conversion and that the reader would take, in a block of bytes.
 * It makes no objects, except for a double with many digits.
 */
final class CleanLines {
  /** A quoted value goes on beyond the block. */
  private static final int UNFINISHED = -2;

  // Plain numbers, because a switch on an enum costs two more loads for each cell.
  private static final int WHOLE = 0;
  private static final int DECIMAL = 1;
  private static final int DATE = 2;
  private static final int TEXT = 3;
  private static final int RARE = 4;

  private static final int MOST_DOUBLE_DIGITS = 40;

  private final byte[] bytes;
  private final byte separator;
  private final long separators;
  private final Column[] columns;
  private final boolean inUtc;
  private final boolean keyless;
  private final boolean pointIsSettled;
  private final boolean pointIsRefused;
  private int limit;
  private boolean crlf;
  private int keyBytes;
  private int surplusBytes;
  private boolean wide;
  private boolean pointShown;
  private boolean pointAmbiguous;
  private long records;
  private int modeLetters;
  private long modedRecords;

  /** What a column's cells must be, worked out once. */
  private static final class Column {
    final @Nullable FieldRule rule;
    final boolean mode;
    final boolean required;
    final int scan;
    final int size;
    final int scale;
    final byte[] largest;
    final boolean trims;
    final boolean key;
    final Conversion conversion;

    Column(@Nullable FieldRule rule, boolean mode, boolean required) {
      FieldType type = rule == null ? FieldType.TEXT : rule.field().type();
      this.rule = rule;
      this.mode = mode;
      this.required = required;
      this.scan =
          switch (type.kind()) {
            case INTEGER, BIGINT -> WHOLE;
            case DECIMAL -> DECIMAL;
            case DATE -> DATE;
            case CODE, TEXT -> mode ? RARE : TEXT;
            case DOUBLE, BOOLEAN, TIMESTAMP -> RARE;
          };
      this.size = type.kind() == FieldType.Kind.TEXT ? Limits.VALUE_CHARACTERS : type.size();
      this.scale = type.scale();
      this.largest =
          (scan == WHOLE ? type.largest().toString() : "").getBytes(StandardCharsets.US_ASCII);
      this.trims = rule != null && rule.trims();
      this.key = rule != null && rule.isKey();
      this.conversion = rule == null ? Conversion.NONE : rule.field().conversion();
    }
  }

  /** Looks at {@code bytes}, which the caller fills with one block after another. */
  CleanLines(
      byte[] bytes,
      Columns matched,
      char between,
      RecordRules rules,
      FileInput input,
      ZoneId zone) {
    this.bytes = bytes;
    this.separator = (byte) between;
    this.separators = separator * EACH;
    this.columns = new Column[matched.size()];
    for (int i = 0; i < columns.length; i++) {
      int target = matched.target(i);
      columns[i] =
          target < 0
              ? new Column(null, target == Columns.MODE, false)
              : new Column(rules.field(target), false, rules.required().get(target));
    }
    this.inUtc = zone.normalized().equals(ZoneOffset.UTC);
    this.keyless = rules.key().length == 0;
    this.pointIsRefused = input.decimalMark().equals(Optional.of(','));
    this.pointIsSettled = !pointIsRefused && (separator == ',' || input.decimalMark().isPresent());
  }

  /** Passes over the header, whose line end all records must share. */
  int header(int blockEnd) {
    if (blockEnd == 0) {
      return DOUBT;
    }
    limit = blockEnd;
    int at = 0;
    for (int i = 0; i < columns.length; i++) {
      boolean quoted = bytes[at] == '"';
      int end = quoted ? textEnd(at + 1, true) : textEnd(at, false);
      // An engine may skip the header as one line.
      if (end < 0 || holds(at, end, '\n', '\n')) {
        return DOUBT;
      }
      at = quoted ? end + 1 : end;
      if (i < columns.length - 1 && bytes[at++] != separator) {
        return DOUBT;
      }
    }
    crlf = bytes[at] == '\r';
    return lineEnd(at);
  }

  /**
   * Passes over records up to {@code blockEnd}, before which stands a line feed.
   *
   * @return where the first record begins that is not whole yet, or {@link CleanCells#DOUBT}
   */
  int records(int start, int blockEnd) {
    limit = blockEnd;
    int at = start;
    while (at < blockEnd) {
      int next = record(at);
      if (next < 0) {
        return next == UNFINISHED ? at : DOUBT;
      }
      at = next;
    }
    return at;
  }

  /** What was found, unless the decimal point needed the evidence of a value that never came. */
  Optional<RecordFile.Survey> result() {
    if (pointIsRefused ? pointShown || pointAmbiguous : pointAmbiguous && !pointShown) {
      return Optional.empty();
    }
    Set<RecordMode> modes = EnumSet.noneOf(RecordMode.class);
    for (RecordMode mode : RecordMode.values()) {
      if (mode == RecordMode.AFTER
          ? modedRecords < records
          : (modeLetters & bit(mode.code().charAt(0))) != 0) {
        modes.add(mode);
      }
    }
    return Optional.of(new RecordFile.Survey(records, Collections.unmodifiableSet(modes)));
  }

  private int record(int start) {
    byte[] block = bytes;
    Column[] all = columns;
    int between = separator;
    int moded = 0;
    int at = start;
    keyBytes = 0;
    for (int i = 0; ; ) {
      Column column = all[i];
      int first = block[at];
      boolean quoted = first == '"';
      if (quoted) {
        at++;
      }
      if (quoted
          ? block[at] == '"' && block[at + 1] != '"'
          : first == between || first == '\n' || first == '\r') {
        if (column.required) {
          return DOUBT;
        }
      } else {
        switch (column.scan) {
          case WHOLE -> at = CleanCells.whole(block, at, column.largest);
          case DECIMAL -> at = decimal(column, at);
          case DATE -> at = CleanCells.date(block, at);
          case TEXT -> at = text(column, at, quoted);
          default -> {
            moded |= column.mode ? 1 : 0;
            at = rare(column, at);
          }
        }
        if (at < 0) {
          return at;
        }
      }
      if (quoted && block[at++] != '"') {
        return DOUBT;
      }
      if (++i == all.length) {
        break;
      }
      if (block[at++] != between) {
        return DOUBT;
      }
    }
    if (keyBytes > Limits.KEY_BYTES || (keyless && isBlank(start, at))) {
      return DOUBT;
    }
    records++;
    modedRecords += moded;
    return lineEnd(at);
  }

  private int lineEnd(int at) {
    if (crlf) {
      return bytes[at] == '\r' && bytes[at + 1] == '\n' ? at + 2 : DOUBT;
    }
    return bytes[at] == '\n' ? at + 1 : DOUBT;
  }

  private int decimal(Column column, int start) {
    int end = CleanCells.decimal(bytes, start, column.size - column.scale, column.scale);
    if (!pointIsSettled && !pointShown && end != DOUBT) {
      notePoint(start, end);
    }
    return end;
  }

  private void notePoint(int start, int end) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int point = CleanCells.digits(bytes, first);
    if (bytes[point] == '.') {
      boolean ambiguous =
          CleanCells.digits(bytes, point + 1) == end
              && NumberSpelling.couldGroup(bytes[first], point - first, end - point - 1);
      pointAmbiguous |= ambiguous;
      pointShown |= !ambiguous;
    }
  }

  private int text(Column column, int start, boolean quoted) {
    int end = textEnd(start, quoted);
    if (end < 0) {
      return end;
    }
    int length = end - start;
    if (length == 0
        || (length == 1 && bytes[start] == CsvRows.DOS_END.charAt(0))
        || length > Limits.VALUE_CHARACTERS
        || length - surplusBytes > column.size) {
      return DOUBT;
    }
    if (column.trims) {
      if (bytes[start] == ' '
          || bytes[end - 1] == ' '
          || (column.conversion != Conversion.NONE && needsConversion(column, start, end))) {
        return DOUBT;
      }
      keyBytes += column.key ? length : 0;
    }
    return end;
  }

  private boolean needsConversion(Column column, int start, int end) {
    return column.conversion == Conversion.UPPER
        ? wide || holds(start, end, 'a', 'z')
        : end - start < column.size && CleanCells.digits(bytes, start) == end;
  }

  /** Finds the closing quote or the cell's end, and counts the bytes that start no character. */
  private int textEnd(int start, boolean quoted) {
    surplusBytes = 0;
    wide = false;
    long closers = quoted ? '"' * EACH : separators;
    int at = start;
    while (true) {
      long word = CleanCells.word(bytes, at);
      // Marks the two closers, control bytes up to CR, and bytes beyond ASCII. The first mark is
      // true.
      long marks =
          (((word ^ closers) - EACH)
                  | ((word ^ '"' * EACH) - EACH)
                  | (word - ('\r' + 1) * EACH)
                  | word)
              & HIGH_BITS;
      if (marks == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(marks) >>> 3;
      int found = bytes[at];
      if (quoted
          ? found == '"' && bytes[at + 1] != '"'
          : found == separator || found == '\n' || found == '\r') {
        return at;
      }
      at = unusual(at, quoted);
      if (at < 0) {
        return at;
      }
    }
  }

  private int unusual(int at, boolean quoted) {
    int found = bytes[at];
    if (found < 0) {
      int end = CleanCells.wideCharacter(bytes, at);
      surplusBytes += end - at - 1;
      wide = true;
      return end;
    }
    if (found == '"') {
      surplusBytes++;
      return quoted ? at + 2 : DOUBT;
    }
    if (found == '\n' || found == '\r') {
      int end = lineEnd(at);
      return end == limit ? UNFINISHED : end;
    }
    return found == '\t' ? at + 1 : DOUBT;
  }

  private int rare(Column column, int start) {
    FieldRule rule = column.rule;
    if (rule == null) {
      return mode(start);
    }
    return switch (rule.kind()) {
      case BOOLEAN -> CleanCells.truth(bytes, start);
      case TIMESTAMP -> CleanCells.timestamp(bytes, start, inUtc);
      default -> real(rule, start);
    };
  }

  private int mode(int at) {
    int letter = bytes[at];
    if (letter != 'N' && letter != 'A' && letter != 'X' && letter != 'D' && letter != 'R') {
      return DOUBT;
    }
    modeLetters |= bit(letter);
    return at + 1;
  }

  private int real(FieldRule rule, int start) {
    int mantissaEnd = CleanCells.decimal(bytes, start, MOST_DOUBLE_DIGITS, MOST_DOUBLE_DIGITS);
    // A negative zero is stored without its sign.
    if (mantissaEnd == DOUBT || (bytes[start] == '-' && !holds(start, mantissaEnd, '1', '9'))) {
      return DOUBT;
    }
    int end = mantissaEnd;
    if (bytes[end] == 'e' || bytes[end] == 'E') {
      int first = bytes[end + 1] == '-' || bytes[end + 1] == '+' ? end + 2 : end + 1;
      end = CleanCells.digits(bytes, first);
      if (end == first || end - first > 2) {
        return DOUBT;
      }
    }
    if (!pointIsSettled) {
      notePoint(start, end);
    }
    if (mantissaEnd - start > FieldRule.DOUBLE_DIGITS) {
      try {
        rule.number(
            new BigDecimal(new String(bytes, start, end - start, StandardCharsets.US_ASCII)));
      } catch (Misfit tooManyDigits) {
        return DOUBT;
      }
    }
    return end;
  }

  /** The reader skips a row of empty cells, where an engine would make a record of it. */
  private boolean isBlank(int start, int end) {
    for (int at = start; at < end; at++) {
      if (bytes[at] != separator && bytes[at] != '"' && bytes[at] != ' ') {
        return false;
      }
    }
    return true;
  }

  private boolean holds(int start, int end, char lowest, char highest) {
    for (int at = start; at < end; at++) {
      if (bytes[at] >= lowest && bytes[at] <= highest) {
        return true;
      }
    }
    return false;
  }

  private static int bit(int letter) {
    return 1 << (letter - 'A');
  }

  /** Whether lines end with CR LF. */
  boolean isCrlf() {
    return crlf;
  }
}

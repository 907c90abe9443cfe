package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.internal.record.SentRecord;
import io.afterimage.store.RecordMode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one way from a row of cells to a typed record, during one read of one file. */
final class RecordReader {
  private final Origin origin;
  private final Columns columns;
  private final RecordRules rules;
  private final CellReader cells;
  private final Map<RecordMode, Misfit> refusedModes;

  /** What a row's file knows about it. */
  interface Origin {
    String place(long position);

    /** Refuses a cell that was decoded from bad bytes. */
    default void checkBytes(String cell, String place) {}
  }

  RecordReader(Origin origin, Columns columns, RecordRules rules, CellReader cells) {
    this.origin = origin;
    this.columns = columns;
    this.rules = rules;
    this.cells = cells;
    this.refusedModes = rules.refusedModes(columns.sent());
  }

  /** Reads every cell that can be read. Only a fault of the file as a whole is thrown. */
  Read read(CellRow row) {
    @Nullable Object[] values = new Object[rules.size()];
    RecordMode mode = RecordMode.AFTER;
    Misfit first = null;
    for (int column = 0; column < row.size(); column++) {
      int target = columns.target(column);
      String cell = row.cell(column);
      try {
        if (target >= 0) {
          CellKind kind = row.kind(column);
          String mended = rules.mended(target, cell, kind);
          boolean errorIsGone = kind == CellKind.ERROR && !mended.equals(cell);
          values[target] =
              cells.read(rules.field(target), mended, errorIsGone ? CellKind.TEXT : kind);
        } else if (target == Columns.MODE) {
          mode = mode(CellReader.single(cell, row.kind(column)));
        } else if (target == Columns.UNNAMED && !cell.isBlank()) {
          throw Columns.unnamed(cell, columns.name(column));
        }
      } catch (Misfit misfit) {
        Misfit named = misfit.in(columns.name(column));
        String place = origin.place(row.position());
        origin.checkBytes(cell, place + ", field " + columns.name(column));
        if (named.isOfFile()) {
          throw named.at(place, ErrorCode.BAD_RECORD);
        }
        first = first == null ? named : first;
      }
    }
    return new Read(row, mode, values, first == null ? check(mode, values) : first);
  }

  private @Nullable Misfit check(RecordMode mode, @Nullable Object[] values) {
    try {
      rules.check(mode, values, refusedModes);
      return null;
    } catch (Misfit misfit) {
      return misfit;
    }
  }

  static RecordMode mode(String cell) {
    return RecordMode.ofCode(cell.strip())
        .orElseThrow(
            () ->
                new Misfit(
                    Misfit.quoted(cell) + " is not a record mode",
                    "Use N, A, X, D or R, or leave the cell empty for an after image"));
  }

  /** A row that has been read. What few callers need is worked out when they ask. */
  final class Read implements SentRecord {
    private final CellRow row;
    private final RecordMode mode;
    private final @Nullable Object[] values;
    private final @Nullable Misfit misfit;

    private Read(CellRow row, RecordMode mode, @Nullable Object[] values, @Nullable Misfit misfit) {
      this.row = row;
      this.mode = mode;
      this.values = values;
      this.misfit = misfit;
    }

    void refuseIfBad() {
      if (misfit != null) {
        throw misfit.at(place(), ErrorCode.BAD_RECORD);
      }
    }

    @Override
    public RecordMode mode() {
      return mode;
    }

    @Override
    public @Nullable Object[] values() {
      return values;
    }

    @Override
    public Optional<Fault> fault() {
      return Optional.ofNullable(misfit).map(Misfit::fault);
    }

    @Override
    public Map<String, String> cells() {
      Map<String, String> sent = new LinkedHashMap<>();
      for (int column = 0; column < row.size(); column++) {
        int target = columns.target(column);
        if (target >= 0) {
          sent.put(columns.name(column), row.cell(column));
        } else if (target == Columns.MODE) {
          sent.put(MODE_CELL, row.cell(column));
        }
      }
      rules.definitions(columns.sent()).forEach(field -> sent.putIfAbsent(field.name(), ""));
      return sent;
    }

    @Override
    public String place() {
      return origin.place(row.position());
    }

    @Override
    public String conventions() {
      StringBuilder words = new StringBuilder(cells.conventions());
      for (int column = 0; column < row.size(); column++) {
        CellKind kind = row.kind(column);
        if (columns.target(column) >= 0 && CellReader.changesMeaning(kind, row.cell(column))) {
          words.append(' ').append(HeldCells.mark(columns.name(column), row.cell(column), kind));
        }
      }
      return words.toString().strip();
    }
  }
}

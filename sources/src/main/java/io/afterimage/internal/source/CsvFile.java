package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.internal.record.CsvLayout;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.internal.record.RecordSink;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.store.FileInput;
import io.afterimage.store.RecordMode;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A CSV file as the records of a store. Each call reads it afresh, so threads may share it. */
final class CsvFile implements RecordFile {
  private static final int RECORDS_PER_REPORT = 4_096;

  private final TextFile file;
  private final FileInput input;
  private final RecordRules rules;
  private final ZoneId zone;
  private final Columns columns;
  private final Header header;
  private final Map<RecordMode, Misfit> refusedModes;

  CsvFile(TextFile file, FileInput input, RecordRules rules, ZoneId zone) {
    this.file = file;
    this.input = input;
    this.rules = rules;
    this.zone = zone;
    this.columns = new Columns(file, input, rules);
    this.header = columns.header();
    this.refusedModes = rules.refusedModes(columns.sent());
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public long size() {
    return file.size();
  }

  @Override
  public List<FieldDefinition> sent() {
    return rules.definitions(columns.sent());
  }

  @Override
  public void read(RecordSink sink, LongConsumer bytesRead) {
    CellReader cells = new CellReader(input, zone, header.separator(), this::visit);
    try (CsvRows rows = CsvRows.below(header, file)) {
      long records = 0;
      for (String[] row = rows.next(); row != null; row = rows.next()) {
        @Nullable Object[] values = new Object[rules.size()];
        sink.accept(convert(row, rows.line(), cells, values), values);
        if (++records % RECORDS_PER_REPORT == 0) {
          bytesRead.accept(rows.bytesRead());
        }
      }
      bytesRead.accept(rows.bytesRead());
    }
  }

  @Override
  public String locate(long record) {
    try (CsvRows rows = CsvRows.below(header, file)) {
      for (long i = 0; i <= record; i++) {
        if (rows.next() == null) {
          return file.name();
        }
      }
      return file.place(rows.line());
    }
  }

  @Override
  public String digest() {
    return file.digest();
  }

  @Override
  public Optional<CsvLayout> layout() {
    if (!rules.required().stream().allMatch(columns.sent()::get)
        || !file.charset().equals(StandardCharsets.UTF_8)
        || header.line() != 1
        || header.padded()
        || Header.SEPARATORS.indexOf(header.separator()) < 0) {
      return Optional.empty();
    }
    List<@Nullable FieldDefinition> fields = new ArrayList<>();
    int modeColumn = -1;
    for (int column = 0; column < columns.size(); column++) {
      int target = columns.target(column);
      if (target == Columns.UNNAMED) {
        return Optional.empty();
      }
      modeColumn = target == Columns.MODE ? column : modeColumn;
      fields.add(target < 0 ? null : rules.field(target).field());
    }
    return Optional.of(
        new CsvLayout(
            file.path(), header.separator(), Collections.unmodifiableList(fields), modeColumn));
  }

  @Override
  public Optional<Survey> survey(LongConsumer bytesRead) {
    return layout()
        .flatMap(layout -> new CsvSurvey(columns, rules, input, zone).run(file, bytesRead))
        .filter(found -> Collections.disjoint(found.modes(), refusedModes.keySet()));
  }

  /** Fills in the values of one row, and returns its mode. */
  private RecordMode convert(String[] row, long line, CellReader cells, @Nullable Object[] values) {
    RecordMode mode = RecordMode.AFTER;
    for (int column = 0; column < row.length; column++) {
      int target = columns.target(column);
      String cell = row[column];
      try {
        if (target >= 0) {
          values[target] = cells.read(rules.field(target), cell);
        } else if (target == Columns.MODE) {
          mode = mode(cell);
        } else if (target == Columns.UNNAMED && !cell.isBlank()) {
          throw new Misfit(
              Misfit.quoted(cell) + " stands in a column with no heading",
              "Name the column, or skip it with --ignore " + header.headings().get(column));
        }
      } catch (Misfit misfit) {
        String field =
            target >= 0
                ? rules.field(target).field().name()
                : Misfit.shown(header.headings().get(column));
        file.checkBytes(cell, file.place(line) + ", field " + field);
        throw misfit.in(field).at(file.place(line), ErrorCode.BAD_RECORD);
      }
    }
    try {
      rules.check(mode, values, refusedModes);
    } catch (Misfit misfit) {
      throw misfit.at(file.place(line), ErrorCode.BAD_RECORD);
    }
    return mode;
  }

  private static RecordMode mode(String cell) {
    return RecordMode.ofCode(cell.strip())
        .orElseThrow(
            () ->
                new Misfit(
                    Misfit.quoted(cell) + " is not a record mode",
                    "Use N, A, X, D or R, or leave the cell empty for an after image"));
  }

  private void visit(Set<FieldType.Kind> kinds, long mostRows, Consumer<String> visitor) {
    int[] chosen =
        IntStream.range(0, columns.size())
            .filter(column -> columns.target(column) >= 0)
            .filter(column -> kinds.contains(rules.field(columns.target(column)).kind()))
            .toArray();
    try (CsvRows rows = CsvRows.below(header, file)) {
      for (long i = 0; i < mostRows; i++) {
        String[] row = rows.next();
        if (row == null) {
          return;
        }
        for (int column : chosen) {
          visitor.accept(row[column]);
        }
      }
    }
  }
}

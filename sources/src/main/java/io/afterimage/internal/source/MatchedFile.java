package io.afterimage.internal.source;

import io.afterimage.internal.record.CsvLayout;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.internal.record.RecordSink;
import io.afterimage.internal.record.SentRecord;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.store.FileInput;
import io.afterimage.store.FileInput.NamedFile;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file of any format as the records of a store. Threads may share it. */
final class MatchedFile implements RecordFile, RecordReader.Origin {
  private static final int RECORDS_PER_REPORT = 4_096;

  private final CellFile file;
  private final FileInput input;
  private final RecordRules rules;
  private final ZoneId zone;
  private final Columns columns;

  private MatchedFile(
      CellFile file, FileInput input, RecordRules rules, ZoneId zone, Columns columns) {
    this.file = file;
    this.input = input;
    this.rules = rules;
    this.zone = zone;
    this.columns = columns;
  }

  static MatchedFile of(NamedFile named, FileInput input, RecordRules rules, ZoneId zone) {
    Headings headings = new Headings(rules, Headings.ignoredBy(input, Formats.of(named, input)));
    CellFile file = Formats.open(named, input, new Wanted(headings::isKnown));
    return new MatchedFile(file, input, rules, zone, Columns.of(file, headings, rules));
  }

  /** The files of one load. Those of JSON and XML read as if they were one. */
  static List<RecordFile> together(List<MatchedFile> files) {
    BitSet named = new BitSet();
    files.stream()
        .filter(one -> one.columns.size() > 0)
        .forEach(one -> named.or(one.columns.sent()));
    return files.stream()
        .<RecordFile>map(one -> one.file.isSparse() && !named.isEmpty() ? one.sending(named) : one)
        .toList();
  }

  private MatchedFile sending(BitSet fields) {
    return new MatchedFile(file, input, rules, zone, columns.sending(fields));
  }

  @Override
  public String name() {
    return file.file().name();
  }

  @Override
  public long size() {
    return file.file().size();
  }

  @Override
  public List<FieldDefinition> sent() {
    return rules.definitions(columns.sent());
  }

  @Override
  public void read(RecordSink sink, LongConsumer bytesRead) {
    stream(
        record -> {
          record.refuseIfBad();
          sink.accept(record.mode(), record.values());
        },
        bytesRead);
  }

  @Override
  public void readLeniently(Consumer<SentRecord> sink, LongConsumer bytesRead) {
    stream(sink, bytesRead);
  }

  @Override
  public String locate(long record) {
    try (CellRows rows = file.rows()) {
      CellRow row = rows.next();
      for (long i = 0; i < record && row != null; i++) {
        row = rows.next();
      }
      return row == null ? name() : place(row.position());
    }
  }

  @Override
  public String place(long position) {
    return file.place(position);
  }

  @Override
  public void checkBytes(String cell, String place) {
    file.checkBytes(cell, place);
  }

  @Override
  public String digest() {
    return file.file().digest();
  }

  @Override
  public Optional<CsvLayout> layout() {
    if (!(file instanceof CsvFile csv && csv.isPlain())
        || rules.mends()
        || !rules.required().stream().allMatch(columns.sent()::get)) {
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
            csv.file().path(), csv.separator(), Collections.unmodifiableList(fields), modeColumn));
  }

  @Override
  public Optional<Survey> survey(LongConsumer bytesRead) {
    if (!(file instanceof CsvFile csv) || layout().isEmpty()) {
      return Optional.empty();
    }
    return new CsvSurvey(columns, csv.separator(), rules, input, zone)
        .run(csv.text(), bytesRead)
        .filter(
            found ->
                Collections.disjoint(found.modes(), rules.refusedModes(columns.sent()).keySet()));
  }

  private void stream(Consumer<? super RecordReader.Read> sink, LongConsumer bytesRead) {
    CellReader cells = new CellReader(input, zone, file.pointIsCustom(), this::visit);
    RecordReader reader = new RecordReader(this, columns, rules, cells);
    try (CellRows rows = file.rows()) {
      long records = 0;
      for (CellRow row = rows.next(); row != null; row = rows.next()) {
        sink.accept(reader.read(row));
        if (++records % RECORDS_PER_REPORT == 0) {
          bytesRead.accept(rows.bytesRead());
        }
      }
      bytesRead.accept(size());
    }
  }

  private void visit(Set<FieldType.Kind> kinds, long mostRows, Consumer<String> visitor) {
    int[] chosen =
        IntStream.range(0, columns.size())
            .filter(column -> columns.target(column) >= 0)
            .filter(column -> kinds.contains(rules.field(columns.target(column)).kind()))
            .toArray();
    try (CellRows rows = file.rows()) {
      for (long i = 0; i < mostRows; i++) {
        CellRow row = rows.next();
        if (row == null) {
          return;
        }
        for (int column : chosen) {
          if (row.kind(column) == CellKind.TEXT) {
            visitor.accept(rules.mended(columns.target(column), row.cell(column), CellKind.TEXT));
          }
        }
      }
    }
  }
}

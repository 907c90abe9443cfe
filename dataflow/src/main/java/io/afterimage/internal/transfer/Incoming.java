package io.afterimage.internal.transfer;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Pages;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.internal.record.SentRecord;
import io.afterimage.internal.source.TextValues;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The records of one request on their way into a transfer, wherever they come from.
 *
 * @param records with their {@link Packages#NUMBER}, and with figures as they were stored
 * @param sent the fields of the source that they send
 * @param name what messages call them all
 */
record Incoming(Layer records, Set<String> sent, String name, Originals originals) {
  /**
   * A record as it was sent.
   *
   * @param cells text by field; an empty cell may be left out
   */
  record Sent(String mode, Map<String, String> cells, String conventions, String origin) {
    static Sent of(SentRecord record) {
      Map<String, String> cells = new HashMap<>(record.cells());
      String mode = Objects.requireNonNullElse(cells.remove(SentRecord.MODE_CELL), "");
      return new Sent(mode, cells, record.conventions(), record.place());
    }

    /** The values of fields that stand in a row from a position on, spelt as they print. */
    static Map<String, String> cells(List<StoredField> fields, @Nullable Object[] row, int from) {
      Map<String, String> cells = new HashMap<>();
      for (int i = 0; i < fields.size(); i++) {
        Object value = row[from + i];
        if (value != null) {
          cells.put(fields.get(i).name(), TextValues.spell(value));
        }
      }
      return cells;
    }
  }

  /** Takes the records that are held back, in order. */
  interface Sink {
    void accept(Verdicts.Verdict verdict, Sent record);
  }

  /** Knows how the records were sent. Few are held back, so only those are asked for. */
  interface Originals {
    void handOver(Verdicts verdicts, Sink sink);
  }

  /** Records that came as values, and not as text. */
  static Incoming ofValues(
      Session session, Mapping mapping, Layer records, Set<String> sent, String name) {
    return new Incoming(
        records, sent, name, (verdicts, sink) -> spell(session, mapping, records, verdicts, sink));
  }

  /** Reads a file a second time. */
  static Originals reading(RecordFile file) {
    return (verdicts, sink) -> {
      PeekingIterator<Verdicts.Verdict> wanted = Iterators.peekingIterator(verdicts.iterator());
      AtomicLong number = new AtomicLong();
      file.readLeniently(
          record -> {
            if (wanted.hasNext()
                && Objects.requireNonNull(wanted.peek()).number() == number.incrementAndGet()) {
              sink.accept(Objects.requireNonNull(wanted.next()), Sent.of(record));
            }
          },
          bytes -> {});
    };
  }

  private static void spell(
      Session session, Mapping mapping, Layer records, Verdicts verdicts, Sink sink) {
    Origin origin = new Origin(mapping);
    List<StoredField> fields = mapping.source().fields();
    Layer held =
        Selection.negated(records, fields)
            .join(verdicts.table(), List.of(Packages.NUMBER), Verdicts.WORDS)
            .staged(session);
    List<Column> columns =
        Stream.of(
                Verdicts.WORDS,
                List.of(Technical.MODE),
                StoredField.columns(fields),
                origin.columns())
            .flatMap(List::stream)
            .toList();
    int mode = 1 + Verdicts.WORDS.size();
    Pages.of(session, held.table(), Packages.NUMBER, columns)
        .forEachRemaining(
            row -> {
              String place =
                  origin.place(Arrays.asList(row).subList(mode + 1 + fields.size(), row.length));
              sink.accept(
                  Verdicts.Verdict.of(row),
                  new Sent(
                      Objects.toString(row[mode], ""),
                      Sent.cells(fields, row, mode + 1),
                      TextValues.CONVENTIONS,
                      place));
            });
  }
}

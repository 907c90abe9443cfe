package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Pages;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.TextValues;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The records of one request on their way into a transfer, wherever they come from. */
interface Incoming {
  /**
   * A record as it was sent.
   *
   * @param cells text by field; an empty cell may be left out
   */
  record Sent(String mode, Map<String, String> cells, String conventions, String origin) {}

  /** The records, as {@link Selection#read} gives them; unreadable ones as {@link Staging} does. */
  Layer records();

  /** The fields of the source that they send. */
  Set<String> sent();

  /** What messages call them all. */
  String name();

  /**
   * Hands over some records as they were sent, in order, each with its row of the {@link Verdicts}.
   */
  void describe(Verdicts verdicts, BiConsumer<Verdicts.Verdict, Sent> sink);

  /** Records that a store holds, whose values are spelt as they print. */
  record Stored(Session session, Mapping mapping, Layer records, Set<String> sent, String name)
      implements Incoming {
    @Override
    public void describe(Verdicts verdicts, BiConsumer<Verdicts.Verdict, Sent> sink) {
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
                Map<String, String> cells = new HashMap<>();
                for (int i = 0; i < fields.size(); i++) {
                  Object value = row[mode + 1 + i];
                  if (value != null) {
                    cells.put(fields.get(i).name(), TextValues.spell(value));
                  }
                }
                String place =
                    origin.place(Arrays.asList(row).subList(mode + 1 + fields.size(), row.length));
                sink.accept(
                    Verdicts.Verdict.of(row),
                    new Sent(
                        Objects.toString(row[mode], ""), cells, TextValues.CONVENTIONS, place));
              });
    }
  }
}

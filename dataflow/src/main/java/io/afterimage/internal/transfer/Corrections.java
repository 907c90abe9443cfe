package io.afterimage.internal.transfer;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.google.common.primitives.Longs;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Held;
import io.afterimage.internal.catalog.HeldRecords;
import io.afterimage.internal.catalog.HeldWriter;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.CellFile;
import io.afterimage.internal.source.CellKind;
import io.afterimage.internal.source.CellRow;
import io.afterimage.internal.source.HeldCells;
import io.afterimage.internal.source.TextValues;
import io.afterimage.model.Limits;
import io.afterimage.model.Names;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import io.afterimage.store.HeldRecord;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Changes to the cells of held records, within one transaction. */
final class Corrections {
  private static final int RECORDS_AT_ONCE = 500;
  private static final int CHARACTERS_AT_ONCE = 4 << 20;

  private final Mapping mapping;
  private final HeldRecords stack;
  private final HeldWriter writer;
  private final RangeSet<Long> named = TreeRangeSet.create();
  private final Map<Long, Correction> pending = new LinkedHashMap<>();
  private long pendingCharacters;
  private long changed;

  /** New cells for one record, by the names of their columns. */
  private record Correction(String place, Map<String, Cell> cells) {}

  private record Cell(String text, CellKind kind) {}

  Corrections(Work work, Mapping mapping) {
    this.mapping = mapping;
    this.stack = new HeldRecords(work, mapping.transfer().id());
    this.writer = stack.writer();
  }

  /** That a stack does not hold a record. */
  static RefusedException notHeld(String place, Mapping mapping, long id) {
    return new RefusedException(
        ErrorCode.NOT_FOUND,
        "%sThe error stack of %s holds no record %d.\nNothing was changed. `errors %2$s` lists those that it holds."
            .formatted(place.isEmpty() ? "" : place + ": ", mapping.name(), id));
  }

  /** Takes new cells for one record. */
  void add(long id, Map<String, ? extends @Nullable String> given) {
    Map<String, Cell> cells = new LinkedHashMap<>();
    given.forEach(
        (name, text) ->
            cells.put(
                column(name, "record " + id),
                new Cell(Objects.requireNonNullElse(text, ""), CellKind.TEXT)));
    pending.put(id, new Correction("", cells));
  }

  /** Takes the rows of a file. */
  void add(FileInput.NamedFile named, FileInput input) {
    CellFile file = CellFile.open(named, input);
    List<String> headings = file.headings().stream().map(Names::fold).toList();
    int idColumn = headings.indexOf(HeldRecord.ID);
    if (idColumn < 0) {
      throw refusal(
          ErrorCode.BAD_FILE,
          named.name() + ": no column " + HeldRecord.ID + " says which record a row corrects",
          "Export the records with `errors "
              + mapping.name()
              + " --output FILE`, and correct that file");
    }
    Map<String, Integer> columns = new LinkedHashMap<>();
    for (int i = 0; i < headings.size(); i++) {
      String heading = headings.get(i);
      boolean skipped =
          (HeldRecord.columns(List.of()).contains(heading) && !heading.equals(HeldRecord.MODE))
              || input.ignoredColumns().stream().anyMatch(heading::equalsIgnoreCase);
      if (!skipped && columns.put(column(heading, named.name()), i) != null) {
        throw refusal(
            ErrorCode.BAD_FILE, named.name() + ": two columns hold " + heading, "Remove one");
      }
    }
    file.read(row -> add(file.place(row.position()), row, idColumn, columns));
  }

  /** Writes the changes, and counts the records that have any. */
  long finish() {
    flush();
    writer.finish();
    return changed;
  }

  private void add(String place, CellRow row, int idColumn, Map<String, Integer> columns) {
    Long id = Longs.tryParse(row.cell(idColumn).strip());
    if (id == null || id == Long.MAX_VALUE || named.contains(id)) {
      throw refusal(
          ErrorCode.BAD_RECORD,
          "%s: %s %s"
              .formatted(
                  place,
                  TextValues.quoted(row.cell(idColumn)),
                  id == null
                      ? "is not the id of a held record"
                      : "is the id of an earlier row too"),
          "Leave the column " + HeldRecord.ID + " as it was exported");
    }
    named.add(Range.closedOpen(id, id + 1));
    Map<String, Cell> cells = new LinkedHashMap<>();
    columns.forEach(
        (name, column) -> cells.put(name, new Cell(row.cell(column), row.kind(column))));
    pending.put(id, new Correction(place, cells));
    pendingCharacters += cells.values().stream().mapToLong(cell -> cell.text().length()).sum();
    if (pending.size() == RECORDS_AT_ONCE || pendingCharacters > CHARACTERS_AT_ONCE) {
      flush();
    }
  }

  private void flush() {
    if (!pending.isEmpty()) {
      stack
          .among(List.copyOf(pending.keySet()))
          .forEachRemaining(
              held -> correct(held, Objects.requireNonNull(pending.remove(held.id()))));
    }
    pending.forEach(
        (id, correction) -> {
          throw notHeld(correction.place(), mapping, id);
        });
    pendingCharacters = 0;
  }

  private void correct(Held old, Correction correction) {
    String place = correction.place().isEmpty() ? "record " + old.id() : correction.place();
    Map<String, String> cells = new HashMap<>(old.cells());
    String mode = old.mode();
    String conventions = old.conventions();
    for (Map.Entry<String, Cell> entry : correction.cells().entrySet()) {
      String name = entry.getKey();
      String text = entry.getValue().text();
      boolean isMode = name.equals(HeldRecord.MODE);

      String before = isMode ? mode : cells.getOrDefault(name, "");
      // An export for spreadsheets puts an apostrophe before what they would take for a formula.
      if (text.equals(before) || (text.equals("'" + before) && !before.isEmpty())) {
        continue;
      }
      if (!text.equals(
          KeptCells.storable(text, isMode ? Limits.LABEL_CHARACTERS : Limits.VALUE_CHARACTERS))) {
        throw refusal(
            ErrorCode.BAD_RECORD,
            place
                + ", field "
                + name
                + ": the text is too long, or holds a character that no text can",
            "Correct it");
      }
      if (isMode) {
        mode = text;
      } else if (old.load().sent().contains(name)) {
        cells.put(name, text);
        conventions = HeldCells.corrected(conventions, name, text, entry.getValue().kind());
      } else {
        throw refusal(
            ErrorCode.BAD_RECORD,
            place + ", field " + name + ": the record's load does not send that field",
            "Leave the cell empty");
      }
    }
    cells.values().removeIf(String::isEmpty);
    if (!cells.equals(old.cells()) || !mode.equals(old.mode())) {
      changed++;
      writer.add(
          new Held(
              old.id(),
              old.request(),
              old.load(),
              HeldRecord.State.CORRECTED,
              mode,
              cells,
              conventions,
              old.cause(),
              old.origin()));
    }
  }

  private String column(String written, String place) {
    String name = Names.fold(written);
    StoreDefinition source = mapping.source().definition();
    if (!name.equals(HeldRecord.MODE) && !source.fieldNames().contains(name)) {
      throw refusal(
          ErrorCode.NOT_FOUND,
          place + ": " + TextValues.quoted(written) + " is no field of " + source.name(),
          "Choose among " + String.join(", ", source.fieldNames()));
    }
    return name;
  }

  private static RefusedException refusal(ErrorCode code, String cause, String wayOut) {
    return new RefusedException(code, cause + ".\nNothing was changed. " + wayOut + ".");
  }
}

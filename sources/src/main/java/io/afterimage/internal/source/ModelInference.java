package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.ModelException;
import io.afterimage.error.RefusedException;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import io.afterimage.model.Role;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.store.FileInput;
import io.afterimage.store.FileInput.NamedFile;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Defines a standard store from the files that are to fill it. */
public final class ModelInference {
  /** Words in the names of numbers that do not add up. */
  private static final Pattern NOT_A_FIGURE =
      Pattern.compile(
          "(^|_)(id|key|no|nr|num|number|code|zip|postcode|plz|phone|ean|isbn|sku|year|quarter|month|week|day|hour"
              + "|date|time|timestamp|version|rank|age|status|type|flag|lat|latitude|lon|lng|longitude)(_?\\d+)?$"
              + "|^(id|is|has|year|date)_|[a-z]{4}key$|(zip|post|postal)code$");

  private final FileInput input;
  private final List<String> keyColumns;
  private final Map<String, Column> columns = new LinkedHashMap<>();

  private record Column(String heading, boolean unnamed, int keyPosition, ColumnProfile profile) {}

  private ModelInference(FileInput input, List<String> keyColumns) {
    this.input = input;
    this.keyColumns = keyColumns;
  }

  /**
   * Reads the files to their ends, and picks types that hold every value exactly, with room to
   * grow.
   *
   * @param keyColumns the columns of the key, in its order, spelt as loosely as a header may be
   * @throws RefusedException if a file is broken, lacks a key column or leaves a value ambiguous
   */
  public static StoreDefinition infer(String store, FileInput files, List<String> keyColumns) {
    Names.valid(store);
    if (keyColumns.isEmpty() || Set.copyOf(keyColumns).size() < keyColumns.size()) {
      throw new ModelException(
          "store " + store + " needs a key. Name each of its columns once with --key");
    }
    ModelInference inference = new ModelInference(files, keyColumns).read();
    StoreDefinition definition =
        new StoreDefinition(
            store,
            StoreType.STANDARD,
            inference.fields(),
            null,
            true,
            List.of(),
            false,
            null,
            null);
    if (inference.columns.values().stream().anyMatch(column -> column.profile().isAmbiguous())) {
      // Only the reader can tell whether the rest of a file settles such values.
      RecordFiles.open(files, definition, ZoneOffset.UTC)
          .forEach(file -> file.read((mode, values) -> {}, bytes -> {}));
    }
    return definition;
  }

  /** A store without key or figures that takes the files as they are, columns in their order. */
  public static StoreDefinition table(FileInput files) {
    List<FieldDefinition> fields =
        new ModelInference(files, List.of())
            .read().fields().stream()
                .map(
                    one ->
                        FieldDefinition.of(one.name(), Role.PLAIN, one.type()).label(one.label()))
                .toList();
    return new StoreDefinition(
        "profile", StoreType.WRITE_OPTIMIZED, fields, null, true, List.of(), false, null, null);
  }

  private ModelInference read() {
    input.files().forEach(this::profile);
    if (columns.isEmpty()) {
      throw new Misfit("there is no column to read", "Name a file that holds records")
          .at(input.files().get(0).name(), ErrorCode.BAD_FILE);
    }
    return this;
  }

  private void profile(NamedFile named) {
    Wanted wanted =
        keyColumns.isEmpty()
            ? Wanted.ANYTHING
            : new Wanted(heading -> keyColumns.stream().anyMatch(key -> means(key, heading)));
    CellFile file = Formats.open(named, input, wanted);
    if (file.headings().isEmpty()) {
      return;
    }
    @Nullable Column[] targets;
    try {
      targets = match(file.header(), Headings.ignoredBy(input, Formats.of(named, input)));
    } catch (Misfit misfit) {
      throw misfit.at(file.headingPlace(0), ErrorCode.BAD_FILE);
    }
    try (CellRows rows = file.rows()) {
      for (CellRow row = rows.next(); row != null; row = rows.next()) {
        for (int i = 0; i < row.size(); i++) {
          Column column = targets[i];
          if (column != null) {
            column.profile().add(row.cell(i), row.kind(i));
          }
        }
      }
    }
  }

  private @Nullable Column[] match(Header header, Predicate<String> ignored) {
    List<String> headings = header.headings();
    List<String> keyHeadings = keyColumns.stream().map(key -> keyHeading(key, headings)).toList();
    Predicate<String> skipped = ignored.or(FieldNames::isRecordMode);
    List<String> earlier = List.copyOf(columns.keySet());
    @Nullable Column[] targets = new Column[headings.size()];
    for (int i = 0; i < targets.length; i++) {
      String heading = headings.get(i);
      if (skipped.test(heading)) {
        if (keyHeadings.contains(heading)) {
          throw new Misfit(
              "the key column " + Misfit.quoted(heading) + " is not loaded as a field",
              "Choose another with --key");
        }
        continue;
      }
      if (headings.indexOf(heading) < i) {
        throw new Misfit(
            "two columns are called " + Misfit.quoted(heading), "Remove or rename one");
      }
      // A later file may spell a heading in another way.
      String known =
          earlier.stream()
              .filter(other -> !headings.contains(other) && means(other, heading))
              .findFirst()
              .orElse(heading);
      int keyPosition = keyHeadings.indexOf(heading);
      columns.putIfAbsent(
          known,
          new Column(
              heading, header.isUnnamed(i), keyPosition, new ColumnProfile(keyPosition >= 0)));
      targets[i] = columns.get(known);
    }
    return targets;
  }

  private static String keyHeading(String key, List<String> headings) {
    if (headings.contains(key.strip())) {
      return key.strip();
    }
    return headings.stream()
        .filter(heading -> means(key, heading))
        .findFirst()
        .orElseThrow(
            () ->
                new Misfit(
                    "there is no key column "
                        + Misfit.quoted(key)
                        + " among "
                        + Columns.listed(headings.stream().map(Misfit::quoted).toList()),
                    "Name one of those with --key"));
  }

  private static boolean means(String name, String heading) {
    return FieldNames.fold(name).equals(FieldNames.fold(heading));
  }

  private List<FieldDefinition> fields() {
    List<Column> kept =
        columns.values().stream()
            .filter(
                column ->
                    !column.unnamed() || column.profile().isFilled() || column.keyPosition() >= 0)
            .sorted(
                Comparator.comparingInt(
                    column -> column.keyPosition() < 0 ? Integer.MAX_VALUE : column.keyPosition()))
            .toList();
    Set<Character> marks = new HashSet<>();
    input
        .decimalMark()
        .ifPresentOrElse(
            marks::add, () -> kept.forEach(column -> marks.addAll(column.profile().shownMarks())));
    List<String> names = DerivedNames.of(kept.stream().map(Column::heading).toList());
    List<FieldDefinition> fields = new ArrayList<>();
    for (int i = 0; i < kept.size(); i++) {
      Column column = kept.get(i);
      String name = names.get(i);
      FieldType type = column.profile().type(marks);
      Role role =
          type.isExactNumber() && !NOT_A_FIGURE.matcher(name).find() ? Role.FIGURE : Role.PLAIN;
      fields.add(
          FieldDefinition.of(name, column.keyPosition() >= 0 ? Role.KEY : role, type)
              .label(means(name, column.heading()) ? null : column.heading()));
    }
    return fields;
  }
}

package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.store.FileInput;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What each column of a file is to a store. */
final class Columns {
  /** A column that is not read. */
  static final int SKIPPED = -1;

  /** The column of the record mode. */
  static final int MODE = -2;

  /** A column with no heading, as spreadsheets leave them. It must stay empty. */
  static final int UNNAMED = -3;

  private static final int UNKNOWN = -4;

  private final FieldNames names;
  private final Predicate<String> ignored;
  private final Header header;
  private final int[] targets;
  private final BitSet sent = new BitSet();

  /** Finds the file's header, and refuses one that does not fit the store. */
  Columns(TextFile file, FileInput input, RecordRules rules) {
    this.names = new FieldNames(rules.store());
    this.ignored = ignoredBy(input);
    this.header = Header.find(file, input, heading -> target(heading) != UNKNOWN);
    this.targets = header.headings().stream().mapToInt(this::target).toArray();
    try {
      match();
      checkKey(rules);
    } catch (Misfit misfit) {
      throw misfit.at(file.place(header.line()), ErrorCode.BAD_FILE);
    }
  }

  /** The headings of the columns that are never read. */
  static Predicate<String> ignoredBy(FileInput input) {
    Set<String> folded =
        input.ignoredColumns().stream().map(FieldNames::fold).collect(Collectors.toSet());
    return heading -> FieldNames.isLogColumn(heading) || folded.contains(FieldNames.fold(heading));
  }

  Header header() {
    return header;
  }

  int size() {
    return targets.length;
  }

  /** The position of the column's field, or one of the negative constants. */
  int target(int column) {
    return targets[column];
  }

  BitSet sent() {
    return (BitSet) sent.clone();
  }

  private int target(String heading) {
    if (ignored.test(heading)) {
      return SKIPPED;
    }
    if (FieldNames.isRecordMode(heading)) {
      return MODE;
    }
    int position = names.position(heading);
    return position < 0 ? UNKNOWN : position;
  }

  private void match() {
    List<String> headings = header.headings();
    Map<Integer, String> taken = new HashMap<>();
    List<String> unknown = new ArrayList<>();
    for (int column = 0; column < targets.length; column++) {
      int target = targets[column];
      String heading = Misfit.quoted(headings.get(column));
      if (target == UNKNOWN && header.isUnnamed(column)) {
        targets[column] = UNNAMED;
      } else if (target == UNKNOWN) {
        unknown.add(heading);
      } else if (target != SKIPPED) {
        String twin = taken.put(target, heading);
        if (twin != null) {
          throw new Misfit(
              "the columns " + twin + " and " + heading + " both hold the same field",
              "Remove or rename one");
        }
        if (target != MODE) {
          sent.set(target);
        }
      }
    }
    if (!unknown.isEmpty()) {
      throw names.unknown(
          (unknown.size() == 1 ? "the column " : "each of the columns ") + listed(unknown),
          taken.isEmpty()
              ? "Start the file with a header that names the fields, or name its separator with --separator"
              : "Rename it, add it to the model, or skip it with --ignore");
    }
  }

  private void checkKey(RecordRules rules) {
    for (int position : rules.key()) {
      if (!sent.get(position)) {
        throw new Misfit(
            "no column holds the key field " + rules.field(position).field().name(),
            "Add it to the file");
      }
    }
    if (sent.isEmpty()) {
      throw new Misfit("no column holds a field of " + rules.store().name(), "Add at least one");
    }
  }

  static String listed(List<String> items) {
    int shown = Math.min(items.size(), 20);
    String rest = shown < items.size() ? " and " + (items.size() - shown) + " more" : "";
    return String.join(", ", items.subList(0, shown)) + rest;
  }
}

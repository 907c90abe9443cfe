package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** What each column of a file is to a store. */
final class Columns {
  /** A column that is not read. */
  static final int SKIPPED = -1;

  /** The column of the record mode. */
  static final int MODE = -2;

  /** A column with no heading, as spreadsheets leave them. It must stay empty. */
  static final int UNNAMED = -3;

  private final Header header;
  private final RecordRules rules;
  private final int[] targets;
  private final BitSet sent = new BitSet();

  private Columns(Header header, Headings meanings, RecordRules rules) {
    this(header, rules, header.headings().stream().mapToInt(meanings::target).toArray());
  }

  private Columns(Header header, RecordRules rules, int[] targets) {
    this.header = header;
    this.rules = rules;
    this.targets = targets;
  }

  /** Refuses a header that does not fit the store. */
  static Columns of(CellFile file, Headings meanings, RecordRules rules) {
    Columns columns = new Columns(file.header(), meanings, rules);
    if (columns.size() == 0) {
      // A file with no records, such as [], names no columns, and so lacks none.
      columns.sent.set(0, rules.size());
    }
    List<String> headings = file.headings();
    for (int column = 0; column < columns.size(); column++) {
      if (columns.targets[column] == Headings.UNKNOWN && file.isHollow(column)) {
        BitSet members = meanings.below(headings.get(column));
        columns.sent.or(members);
        columns.targets[column] = members.isEmpty() ? Headings.UNKNOWN : SKIPPED;
      }
    }
    columns.match(meanings, file::headingPlace, file.headerAdvice());
    return columns;
  }

  /** The same for cells that go by the names of their fields. */
  static Columns named(List<String> names, RecordRules rules, String place) {
    Headings meanings = new Headings(rules, FieldNames::isLogColumn);
    Columns columns = new Columns(new Header(1, names), meanings, rules);
    columns.match(meanings, column -> place, "Name the fields");
    return columns;
  }

  /** What messages call a column: its field, if it has one. */
  String name(int column) {
    return targets[column] >= 0
        ? rules.field(targets[column]).field().name()
        : Misfit.shown(header.headings().get(column));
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

  /** The same columns in a load that sends these fields, which are empty if none holds them. */
  Columns sending(BitSet fields) {
    Columns wider = new Columns(header, rules, targets);
    wider.sent.or(fields);
    return wider;
  }

  private void match(Headings meanings, IntFunction<String> place, String headerAdvice) {
    List<String> headings = header.headings();
    Map<Integer, String> taken = new HashMap<>();
    List<String> unknown = new ArrayList<>();
    int firstUnknown = 0;
    for (int column = 0; column < targets.length; column++) {
      int target = targets[column];
      String heading = Misfit.quoted(headings.get(column));
      if (target == Headings.UNKNOWN && header.isUnnamed(column)) {
        targets[column] = UNNAMED;
      } else if (target == Headings.UNKNOWN) {
        firstUnknown = unknown.isEmpty() ? column : firstUnknown;
        unknown.add(heading);
      } else if (target != SKIPPED) {
        String twin = taken.put(target, heading);
        if (twin != null) {
          throw new Misfit(
                  "the columns " + twin + " and " + heading + " both hold the same field",
                  "Remove or rename one")
              .at(place.apply(column), ErrorCode.BAD_FILE);
        }
        if (target != MODE) {
          sent.set(target);
        }
      }
    }
    try {
      if (!unknown.isEmpty()) {
        throw meanings.unknown(
            (unknown.size() == 1 ? "the column " : "each of the columns ") + listed(unknown),
            taken.isEmpty()
                ? headerAdvice
                : "Rename it, add it to the model, or skip it with --ignore");
      }
      checkKey();
    } catch (Misfit misfit) {
      throw misfit.at(place.apply(firstUnknown), ErrorCode.BAD_FILE);
    }
  }

  private void checkKey() {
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

  static Misfit unnamed(String cell, String heading) {
    return new Misfit(
            Misfit.quoted(cell) + " stands in a column with no heading",
            "Name the column, or skip it with --ignore " + heading)
        .ofFile();
  }

  static String listed(List<String> items) {
    int shown = Math.min(items.size(), 20);
    String rest = shown < items.size() ? " and " + (items.size() - shown) + " more" : "";
    return String.join(", ", items.subList(0, shown)) + rest;
  }
}

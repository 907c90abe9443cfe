package io.afterimage.internal.source;

import io.afterimage.store.FileFormat;
import io.afterimage.store.FileInput;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What a heading means to a store. */
final class Headings {
  static final int UNKNOWN = -4;

  private final FieldNames names;
  private final Predicate<String> ignored;

  Headings(RecordRules rules, Predicate<String> ignored) {
    this.names = new FieldNames(rules.store());
    this.ignored = ignored;
  }

  /** The headings of the columns that are never read. Ignoring a also ignores the nested a.b. */
  static Predicate<String> ignoredBy(FileInput input, FileFormat format) {
    Set<String> folded =
        input.ignoredColumns().stream().map(FieldNames::fold).collect(Collectors.toSet());
    List<String> parents =
        Formats.isNested(format)
            ? input.ignoredColumns().stream().map(name -> name.strip() + ".").toList()
            : List.of();
    return heading ->
        FieldNames.isLogColumn(heading)
            || folded.contains(FieldNames.fold(heading))
            || parents.stream().anyMatch(heading::startsWith);
  }

  boolean isKnown(String heading) {
    return target(heading) != UNKNOWN;
  }

  /** As {@link Columns#target}, or {@link #UNKNOWN}. */
  int target(String heading) {
    if (ignored.test(heading)) {
      return Columns.SKIPPED;
    }
    if (FieldNames.isRecordMode(heading)) {
      return Columns.MODE;
    }
    int position = names.position(heading);
    return position < 0 ? UNKNOWN : position;
  }

  /** As {@link FieldNames#below}. */
  BitSet below(String heading) {
    return names.below(heading);
  }

  Misfit unknown(String what, String wayOut) {
    return names.unknown(what, wayOut);
  }
}

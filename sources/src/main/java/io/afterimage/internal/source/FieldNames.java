package io.afterimage.internal.source;

import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Names;
import io.afterimage.model.StoreDefinition;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the field that a column's heading, a map's key or a record's component means. */
final class FieldNames {
  private static final Set<String> LOG_COLUMNS = Set.of("_request", "_package", "_record");
  private static final int NONE = -1;

  private final StoreDefinition store;
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> folded = new HashMap<>();

  FieldNames(StoreDefinition store) {
    this.store = store;
    List<FieldDefinition> fields = store.fields();
    for (int i = 0; i < fields.size(); i++) {
      String label = fields.get(i).label();
      if (label != null) {
        // A label that two fields share names neither.
        exact.merge(label.strip(), i, (first, second) -> NONE);
        folded.merge(fold(label), i, (first, second) -> NONE);
      }
    }
    for (int i = 0; i < fields.size(); i++) {
      exact.put(fields.get(i).name(), i);
      folded.put(fold(fields.get(i).name()), i);
    }
  }

  /** The position of the field, or -1. An exact spelling beats a loose one, and a name a label. */
  int position(String name) {
    Integer position = exact.get(name);
    return position != null ? position : folded.getOrDefault(fold(name), NONE);
  }

  /** The positions of the fields that members of an object would match: a_b for a. */
  BitSet below(String object) {
    BitSet found = new BitSet();
    exact.forEach(
        (name, position) -> {
          for (int end = 1; end < name.length() && position != NONE; end++) {
            if ("_.".indexOf(name.charAt(end)) >= 0
                && fold(name.substring(0, end)).equals(fold(object))) {
              found.set(position);
            }
          }
        });
    return found;
  }

  Misfit unknown(String what, String wayOut) {
    return new Misfit(
        what
            + " matches no field of "
            + store.name()
            + ", which has "
            + String.join(", ", store.fieldNames()),
        wayOut);
  }

  /** Whether it numbers the images of a change log, and so means nothing to a load. */
  static boolean isLogColumn(String name) {
    return LOG_COLUMNS.contains(name);
  }

  static boolean isRecordMode(String name) {
    return fold(name).equals("recordmode");
  }

  /** Its letters and digits in lower case; all of it, if it has none. */
  static String fold(String name) {
    StringBuilder kept = new StringBuilder();
    Names.fold(Normalizer.normalize(name, Normalizer.Form.NFKC))
        .codePoints()
        .filter(Character::isLetterOrDigit)
        .forEach(kept::appendCodePoint);
    return kept.isEmpty() ? name.strip() : kept.toString();
  }
}

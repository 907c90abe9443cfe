package io.afterimage.internal.source;

import io.afterimage.model.Limits;
import io.afterimage.model.Names;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes field names from headings of any kind. */
final class DerivedNames {
  private DerivedNames() {}

  /** A name for each heading, in order, no two of which a header could confuse. */
  static List<String> of(List<String> headings) {
    // A heading that is a name already keeps it, wherever it stands.
    Map<String, String> owners = new HashMap<>();
    owners.put("recordmode", "");
    for (String heading : headings) {
      if (heading.equals(stem(heading))) {
        owners.putIfAbsent(FieldNames.fold(heading), heading);
      }
    }
    List<String> names = new ArrayList<>();
    for (String heading : headings) {
      String stem = stem(heading);
      String name = stem;
      for (int n = 2;
          !owners.computeIfAbsent(FieldNames.fold(name), free -> heading).equals(heading);
          n++) {
        name = cut(stem, Limits.NAME_CHARACTERS - ("_" + n).length()) + "_" + n;
      }
      names.add(name);
    }
    return names;
  }

  private static String stem(String heading) {
    String words =
        Names.fold(
                Normalizer.normalize(heading, Normalizer.Form.NFKD)
                    .replaceAll("\\p{M}", "")
                    .replaceAll("(?<=[a-z])(?=[A-Z])", "_"))
            .replace("ß", "ss")
            .replaceAll("[^a-z0-9]+", "_")
            .replaceAll("^_|_$", "");
    boolean startsWell = !words.isEmpty() && Character.isLetter(words.charAt(0));
    return cut(startsWell ? words : "column_" + words, Limits.NAME_CHARACTERS);
  }

  private static String cut(String name, int length) {
    return name.substring(0, Math.min(name.length(), length)).replaceAll("_$", "");
  }
}

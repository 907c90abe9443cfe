package io.afterimage.internal.catalog;

import io.afterimage.model.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A rule as the catalog keeps it: its kind, then its parts, each of which fits one column. */
final class RuleTerms {
  private RuleTerms() {}

  static List<String> of(Rule rule) {
    if (rule instanceof Rule.Lookup lookup) {
      List<String> terms = new ArrayList<>(List.of("lookup", lookup.field(), lookup.in()));
      lookup.by().forEach((key, formula) -> terms.addAll(List.of(key, formula)));
      if (lookup.at() != null) {
        terms.add(lookup.at());
      }
      return terms;
    }
    if (rule instanceof Rule.Convert convert) {
      return List.of(
          "convert",
          convert.amount(),
          convert.from(),
          convert.to(),
          convert.date(),
          convert.rates());
    }
    if (rule instanceof Rule.JavaFunction function) {
      List<String> terms =
          new ArrayList<>(
              List.of("function", function.name(), Integer.toString(function.version())));
      terms.addAll(function.inputs());
      return terms;
    }
    return List.of("formula", ((Rule.Formula) rule).text());
  }

  static Rule rule(List<String> terms) {
    return switch (terms.get(0)) {
      case "lookup" -> lookup(terms);
      case "convert" ->
          new Rule.Convert(terms.get(1), terms.get(2), terms.get(3), terms.get(4), terms.get(5));
      case "function" ->
          new Rule.JavaFunction(
              terms.get(1), Integer.parseInt(terms.get(2)), terms.subList(3, terms.size()));
      default -> new Rule.Formula(terms.get(1));
    };
  }

  private static Rule lookup(List<String> terms) {
    Map<String, String> by = new HashMap<>();
    int next = 3;
    for (; next + 1 < terms.size(); next += 2) {
      by.put(terms.get(next), terms.get(next + 1));
    }
    return new Rule.Lookup(
        terms.get(1), terms.get(2), by, next < terms.size() ? terms.get(next) : null);
  }
}

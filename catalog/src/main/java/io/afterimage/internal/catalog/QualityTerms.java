package io.afterimage.internal.catalog;

import io.afterimage.model.Check;
import io.afterimage.model.Cleansing;
import io.afterimage.model.Quality;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A transfer's {@link Quality} as the catalog keeps it: terms, each of which fits one column. */
final class QualityTerms {
  private QualityTerms() {}

  /** The room for errors, and then each step and check: its kind, its name, and its parts. */
  static List<String> of(Quality quality) {
    List<String> terms = new ArrayList<>();
    if (!quality.equals(Quality.NONE)) {
      terms.add(Integer.toString(quality.errors()));
    }
    quality
        .cleansing()
        .forEach(
            (field, steps) -> {
              for (Cleansing step : steps) {
                terms.addAll(List.of("cleanse", field));
                terms.addAll(of(step));
              }
            });
    for (Check check : quality.checks()) {
      terms.addAll(List.of(check.warns() ? "warn" : "check", check.name()));
      terms.addAll(of(check.demand()));
    }
    return terms;
  }

  static Quality quality(List<String> all) {
    Iterator<String> terms = all.iterator();
    int errors = terms.hasNext() ? Integer.parseInt(terms.next()) : 0;
    Map<String, List<Cleansing>> cleansing = new HashMap<>();
    List<Check> checks = new ArrayList<>();
    while (terms.hasNext()) {
      String kind = terms.next();
      String name = terms.next();
      if (kind.equals("cleanse")) {
        cleansing.computeIfAbsent(name, field -> new ArrayList<>()).add(step(terms));
      } else {
        checks.add(new Check(name, demand(terms), kind.equals("warn")));
      }
    }
    return new Quality(cleansing, checks, errors);
  }

  private static List<String> of(Cleansing step) {
    if (step instanceof Cleansing.Replace replace) {
      return List.of("replace", replace.text(), replace.with());
    }
    if (step instanceof Cleansing.ValueMap map) {
      return withPairs(List.of("map"), map.values());
    }
    return step instanceof Cleansing.Default fallback
        ? List.of("default", fallback.value())
        : List.of(((Cleansing.Simple) step).name());
  }

  private static Cleansing step(Iterator<String> terms) {
    String kind = terms.next();
    return switch (kind) {
      case "replace" -> new Cleansing.Replace(terms.next(), terms.next());
      case "map" -> new Cleansing.ValueMap(pairs(terms));
      case "default" -> new Cleansing.Default(terms.next());
      default -> Cleansing.Simple.valueOf(kind);
    };
  }

  private static List<String> of(Check.Demand demand) {
    if (demand instanceof Check.Required required) {
      return List.of("required", required.field());
    }
    if (demand instanceof Check.Range range) {
      return List.of(
          "range",
          range.field(),
          Objects.requireNonNullElse(range.min(), ""),
          Objects.requireNonNullElse(range.max(), ""));
    }
    if (demand instanceof Check.Pattern pattern) {
      return List.of("pattern", pattern.field(), pattern.regex());
    }
    return demand instanceof Check.Exists exists
        ? withPairs(List.of("exists", exists.in()), exists.by())
        : List.of("condition", ((Check.Condition) demand).text());
  }

  private static Check.Demand demand(Iterator<String> terms) {
    return switch (terms.next()) {
      case "required" -> new Check.Required(terms.next());
      case "range" -> new Check.Range(terms.next(), terms.next(), terms.next());
      case "pattern" -> new Check.Pattern(terms.next(), terms.next());
      case "exists" -> new Check.Exists(terms.next(), pairs(terms));
      default -> new Check.Condition(terms.next());
    };
  }

  private static List<String> withPairs(List<String> first, Map<String, String> pairs) {
    List<String> terms = new ArrayList<>(first);
    terms.add(Integer.toString(pairs.size()));
    pairs.forEach((key, value) -> terms.addAll(List.of(key, value)));
    return terms;
  }

  private static Map<String, String> pairs(Iterator<String> terms) {
    Map<String, String> pairs = new HashMap<>();
    for (int left = Integer.parseInt(terms.next()); left > 0; left--) {
      pairs.put(terms.next(), terms.next());
    }
    return pairs;
  }
}

package io.afterimage.internal.modelfile;

import io.afterimage.internal.text.Spelling;
import io.afterimage.model.Check;
import io.afterimage.model.Cleansing;
import io.afterimage.model.Quality;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A transfer's {@code cleanse}, {@code checks} and {@code errors}. */
final class QualityEntries {
  private QualityEntries() {}

  static Quality read(YamlSettings transfer, Place place) {
    Map<String, List<Cleansing>> cleansing =
        transfer.byField(
            "cleanse",
            (steps, what) -> steps.list(what).stream().map(step -> step(step, what)).toList());
    List<Check> checks = new ArrayList<>();
    transfer
        .byField("checks", QualityEntries::check)
        .forEach((name, check) -> checks.add(check.apply(name)));
    int errors = transfer.read("errors", QualityEntries::count).orElse(0);
    return place.check(() -> new Quality(cleansing, checks, errors));
  }

  static YamlWriter write(YamlWriter transfer, Quality quality) {
    YamlWriter cleanse = new YamlWriter();
    quality
        .cleansing()
        .forEach(
            (field, steps) ->
                cleanse.putItems(field, steps.stream().map(QualityEntries::item).toList()));
    YamlWriter checks = new YamlWriter();
    quality
        .checks()
        .forEach(
            check ->
                checks.put(check.name(), entry(check.demand()).put("warn", check.warns(), false)));
    return transfer
        .putUnlessEmpty("cleanse", cleanse)
        .putUnlessEmpty("checks", checks)
        .put("errors", quality.errors(), 0);
  }

  private static Cleansing step(YamlValue value, String what) {
    if (!value.isMapping()) {
      return value.choice(what, Cleansing.Simple.values());
    }
    Place place = value.place();
    String kind = kind(value, what, "replace", "map", "default");
    if (kind.equals("replace")) {
      YamlSettings settings = value.settings(what, kind, "with");
      String text = settings.require(kind, YamlValue::text, place);
      String with = settings.read("with", YamlValue::text).orElse("");
      return place.check(() -> new Cleansing.Replace(text, with));
    }
    if (kind.equals("map")) {
      Map<String, String> values =
          value.settings(what, kind).require(kind, YamlValue::pairs, place);
      return place.check(() -> new Cleansing.ValueMap(values));
    }
    String fallback = value.settings(what, kind).require(kind, YamlValue::text, place);
    return place.check(() -> new Cleansing.Default(fallback));
  }

  /** A check, once it is given its name. */
  private static Function<String, Check> check(YamlValue value, String what) {
    Place place = value.place();
    if (!value.isMapping()) {
      String text = value.text(what);
      return name -> place.check(() -> Check.condition(name, text));
    }
    String kind = kind(value, what, "required", "range", "pattern", "condition", "exists");
    YamlSettings settings =
        switch (kind) {
          case "range" -> value.settings(what, kind, "min", "max", "warn");
          case "pattern" -> value.settings(what, kind, "matches", "warn");
          case "exists" -> value.settings(what, kind, "by", "warn");
          default -> value.settings(what, kind, "warn");
        };
    String subject = settings.require(kind, YamlValue::text, place);
    String min = settings.read("min", YamlValue::text).orElse(null);
    String max = settings.read("max", YamlValue::text).orElse(null);
    String regex =
        kind.equals("pattern") ? settings.require("matches", YamlValue::text, place) : "";
    Map<String, String> by = settings.byField("by", YamlValue::text);
    Check.Demand demand =
        place.check(
            () ->
                switch (kind) {
                  case "required" -> new Check.Required(subject);
                  case "range" -> new Check.Range(subject, min, max);
                  case "pattern" -> new Check.Pattern(subject, regex);
                  case "exists" -> new Check.Exists(subject, by);
                  default -> new Check.Condition(subject);
                });
    boolean warns = settings.read("warn", YamlValue::flag).orElse(false);
    return name -> new Check(name, demand, warns);
  }

  /** The first of these keys that a mapping has. */
  private static String kind(YamlValue value, String what, String... kinds) {
    return value.entries(what).keySet().stream()
        .filter(List.of(kinds)::contains)
        .findFirst()
        .orElseThrow(
            () ->
                value.place().refusal(what + " needs one of the keys " + String.join(", ", kinds)));
  }

  private static int count(YamlValue value, String what) {
    String text = value.text(what);
    if (!text.matches("[0-9]{1,9}")) {
      throw value
          .place()
          .refusal(
              what
                  + " cannot be '"
                  + Spelling.shorten(text)
                  + "'. Give it a number of records, such as 100");
    }
    return Integer.parseInt(text);
  }

  private static Object item(Cleansing step) {
    if (step instanceof Cleansing.Replace replace) {
      return new YamlWriter().put("replace", replace.text()).put("with", replace.with());
    }
    if (step instanceof Cleansing.ValueMap map) {
      return new YamlWriter().put("map", pairs(map.values()));
    }
    return step instanceof Cleansing.Default fallback
        ? new YamlWriter().put("default", fallback.value())
        : step;
  }

  private static YamlWriter entry(Check.Demand demand) {
    YamlWriter entry = new YamlWriter();
    if (demand instanceof Check.Required required) {
      return entry.put("required", required.field());
    }
    if (demand instanceof Check.Range range) {
      return entry.put("range", range.field()).put("min", range.min()).put("max", range.max());
    }
    if (demand instanceof Check.Pattern pattern) {
      return entry.put("pattern", pattern.field()).put("matches", pattern.regex());
    }
    return demand instanceof Check.Exists exists
        ? entry.put("exists", exists.in()).putUnlessEmpty("by", pairs(exists.by()))
        : entry.put("condition", ((Check.Condition) demand).text());
  }

  private static YamlWriter pairs(Map<String, String> pairs) {
    YamlWriter entries = new YamlWriter();
    pairs.forEach(entries::put);
    return entries;
  }
}

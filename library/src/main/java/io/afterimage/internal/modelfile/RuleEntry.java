package io.afterimage.internal.modelfile;

import io.afterimage.internal.text.Spelling;
import io.afterimage.model.Rule;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One rule under a transfer's {@code map}: a formula, or entries whose first key is the kind. */
final class RuleEntry {
  private RuleEntry() {}

  static Rule read(YamlValue value, String what) {
    Place place = value.place();
    if (!value.isMapping()) {
      String text = value.text(what);
      return place.check(() -> new Rule.Formula(text));
    }
    Set<String> keys = value.entries(what).keySet();
    if (keys.contains("convert")) {
      YamlSettings settings = value.settings(what, "convert", "from", "to", "at", "rates");
      String amount = settings.require("convert", YamlValue::text, place);
      String from = settings.require("from", YamlValue::text, place);
      String to = settings.require("to", YamlValue::text, place);
      String date = settings.require("at", YamlValue::text, place);
      String rates = settings.require("rates", YamlValue::name, place);
      return place.check(() -> new Rule.Convert(amount, from, to, date, rates));
    }
    if (keys.contains("function")) {
      YamlSettings settings = value.settings(what, "function", "version", "inputs");
      String name = settings.require("function", YamlValue::name, place);
      int version = settings.read("version", RuleEntry::version).orElse(1);
      List<String> inputs = settings.read("inputs", YamlValue::names).orElse(List.of());
      return place.check(() -> new Rule.JavaFunction(name, version, inputs));
    }
    if (!keys.contains("lookup")) {
      throw place.refusal(
          what + " needs a formula, or one of the keys lookup, convert and function");
    }
    YamlSettings settings = value.settings(what, "lookup", "in", "by", "at");
    String field = settings.require("lookup", YamlValue::name, place);
    String in = settings.require("in", YamlValue::name, place);
    Map<String, String> by = settings.byField("by", YamlValue::text);
    String at = settings.read("at", YamlValue::text).orElse(null);
    return place.check(() -> new Rule.Lookup(field, in, by, at));
  }

  static void write(YamlWriter map, String field, Rule rule) {
    if (rule instanceof Rule.Lookup lookup) {
      YamlWriter by = new YamlWriter();
      lookup.by().forEach(by::put);
      map.put(
          field,
          new YamlWriter()
              .put("lookup", lookup.field())
              .put("in", lookup.in())
              .putUnlessEmpty("by", by)
              .put("at", lookup.at()));
    } else if (rule instanceof Rule.Convert convert) {
      map.put(
          field,
          new YamlWriter()
              .put("convert", convert.amount())
              .put("from", convert.from())
              .put("to", convert.to())
              .put("at", convert.date())
              .put("rates", convert.rates()));
    } else if (rule instanceof Rule.JavaFunction function) {
      map.put(
          field,
          new YamlWriter()
              .put("function", function.name())
              .put("version", function.version(), 1)
              .put("inputs", function.inputs()));
    } else {
      map.put(field, ((Rule.Formula) rule).text());
    }
  }

  private static int version(YamlValue value, String what) {
    String text = value.text(what);
    if (!text.matches("[0-9]{1,9}")) {
      throw value
          .place()
          .refusal(what + " cannot be '" + Spelling.shorten(text) + "'. Count from 1");
    }
    return Integer.parseInt(text);
  }
}

package io.afterimage.internal.modelfile;

import io.afterimage.internal.text.Spelling;
import io.afterimage.model.Consolidation;
import io.afterimage.model.Consolidation.Pick;
import io.afterimage.model.Consolidation.Survivor;
import io.afterimage.model.Extraction;
import io.afterimage.model.Extraction.Builtin;
import io.afterimage.model.Extraction.Dictionary;
import io.afterimage.model.Match;
import io.afterimage.model.Match.Comparison;
import io.afterimage.model.Match.Method;
import io.afterimage.model.Names;
import io.afterimage.model.TransferStep;
import io.afterimage.store.FileInput.DateOrder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A transfer's {@code match}, {@code consolidate} or {@code extract}. */
final class TransferStepEntry {
  private TransferStepEntry() {}

  static @Nullable TransferStep read(YamlSettings transfer, Place place) {
    List<TransferStep> steps =
        Stream.of(
                transfer.read("match", TransferStepEntry::match),
                transfer.read("consolidate", TransferStepEntry::consolidation),
                transfer.read("extract", TransferStepEntry::extraction))
            .flatMap(Optional::stream)
            .toList();
    if (steps.size() > 1) {
      throw place.refusal(
          "a transfer has only one of match, consolidate and extract. Give each a transfer of its own, with a standard store in between");
    }
    return steps.isEmpty() ? null : steps.get(0);
  }

  static YamlWriter write(YamlWriter transfer, @Nullable TransferStep step) {
    if (step instanceof Match match) {
      return transfer.put("match", entry(match));
    }
    if (step instanceof Consolidation consolidation) {
      return transfer.put("consolidate", entry(consolidation));
    }
    return step instanceof Extraction extraction
        ? transfer.put("extract", entry(extraction))
        : transfer;
  }

  private static TransferStep match(YamlValue value, String what) {
    Place place = value.place();
    YamlSettings settings = value.settings(what, "blocks", "compare", "threshold", "largest_block");
    List<List<Comparison>> blocks =
        settings.require(
            "blocks",
            (all, name) -> all.list(name).stream().map(one -> comparisons(one, name)).toList(),
            place);
    List<Comparison> comparisons =
        settings.require("compare", TransferStepEntry::comparisons, place);
    double threshold = settings.require("threshold", TransferStepEntry::fraction, place);
    int largest =
        settings.read("largest_block", YamlValue::count).orElse(Match.USUAL_LARGEST_BLOCK);
    return place.check(() -> new Match(blocks, comparisons, threshold, largest));
  }

  private static List<Comparison> comparisons(YamlValue value, String what) {
    return value.list(what).stream().map(one -> comparison(one, what)).toList();
  }

  /** A formula alone is compared exactly. */
  private static Comparison comparison(YamlValue value, String what) {
    Place place = value.place();
    if (!value.isMapping()) {
      String formula = value.text(what);
      return place.check(() -> Match.exact(formula));
    }
    YamlSettings settings = value.settings(what, "exact", "edit", "phonetic", "weight");
    Method method = only(settings, Method.values(), what, place);
    String formula = settings.require(method.toString(), YamlValue::text, place);
    int weight = settings.read("weight", YamlValue::count).orElse(1);
    return place.check(() -> new Comparison(method, formula, weight));
  }

  private static double fraction(YamlValue value, String what) {
    String text = value.text(what);
    if (!text.matches("[0-9]{1,9}|[0-9]{0,9}\\.[0-9]{1,20}")) {
      throw value
          .place()
          .refusal(what + " cannot be '" + Spelling.shorten(text) + "'. Write it like 0.85");
    }
    return Double.parseDouble(text);
  }

  private static TransferStep consolidation(YamlValue value, String what) {
    YamlSettings settings = value.settings(what, "by", "keep");
    List<String> by = settings.require("by", YamlValue::names, value.place());
    Map<String, Survivor> keep = settings.byField("keep", TransferStepEntry::survivor);
    return value.place().check(() -> new Consolidation(by, keep));
  }

  private static Survivor survivor(YamlValue value, String what) {
    Place place = value.place();
    if (!value.isMapping()) {
      Pick pick = value.choice(what, Pick.values());
      return place.check(() -> new Survivor(pick, null));
    }
    YamlSettings settings = value.settings(what, "newest", "oldest");
    Pick pick = only(settings, new Pick[] {Pick.NEWEST, Pick.OLDEST}, what, place);
    return new Survivor(pick, settings.require(pick.toString(), YamlValue::name, place));
  }

  private static TransferStep extraction(YamlValue value, String what) {
    YamlSettings settings =
        value.settings(
            what, "from", "find", "patterns", "dictionaries", "date_order", "decimal_mark");
    String field = settings.require("from", YamlValue::name, value.place());
    List<Builtin> find =
        settings
            .read(
                "find",
                (all, name) ->
                    all.list(name).stream().map(one -> one.choice(name, Builtin.values())).toList())
            .orElse(List.of());
    Map<String, String> patterns = settings.byField("patterns", YamlValue::text);
    Map<String, Dictionary> dictionaries =
        settings.byField("dictionaries", TransferStepEntry::dictionary);
    DateOrder order =
        settings
            .read("date_order", (word, name) -> word.choice(name, DateOrder.values()))
            .orElse(null);
    Character mark =
        settings.read("decimal_mark", (sign, name) -> sign.choice(name, '.', ',')).orElse(null);
    return value
        .place()
        .check(() -> new Extraction(field, find, patterns, dictionaries, order, mark));
  }

  private static Dictionary dictionary(YamlValue value, String what) {
    if (value.isMapping()) {
      Map<String, String> terms = value.pairs(what);
      return value.place().check(() -> new Dictionary(terms));
    }
    List<String> terms = value.texts(what);
    return value.place().check(() -> Dictionary.of(terms));
  }

  /** The one of these keys that a mapping has. */
  private static <T> T only(YamlSettings settings, T[] keys, String what, Place place) {
    List<T> given =
        Stream.of(keys).filter(key -> settings.get(key.toString()).isPresent()).toList();
    if (given.size() != 1) {
      throw place.refusal(what + " needs just one of the keys " + List.of(keys));
    }
    return given.get(0);
  }

  private static YamlWriter entry(Match match) {
    return new YamlWriter()
        .putItems("blocks", match.blocks().stream().map(TransferStepEntry::items).toList())
        .putItems("compare", items(match.comparisons()))
        .put("threshold", match.threshold(), 0.0)
        .put("largest_block", match.largestBlock(), Match.USUAL_LARGEST_BLOCK);
  }

  private static List<?> items(List<Comparison> comparisons) {
    return comparisons.stream()
        .map(
            one ->
                one.equals(Match.exact(one.formula()))
                    ? one.formula()
                    : new YamlWriter()
                        .put(one.method().toString(), one.formula())
                        .put("weight", one.weight(), 1))
        .toList();
  }

  private static YamlWriter entry(Consolidation consolidation) {
    YamlWriter keep = new YamlWriter();
    consolidation
        .keep()
        .forEach(
            (field, survivor) -> {
              String pick = survivor.pick().toString();
              if (survivor.by() == null) {
                keep.put(field, pick);
              } else {
                keep.put(field, new YamlWriter().put(pick, survivor.by()));
              }
            });
    return new YamlWriter().put("by", consolidation.by()).putUnlessEmpty("keep", keep);
  }

  private static YamlWriter entry(Extraction extraction) {
    YamlWriter patterns = new YamlWriter();
    extraction.patterns().forEach(patterns::put);
    YamlWriter dictionaries = new YamlWriter();
    extraction
        .dictionaries()
        .forEach(
            (kind, dictionary) -> {
              List<String> terms = List.copyOf(dictionary.terms().keySet());
              if (dictionary.equals(Dictionary.of(terms))) {
                dictionaries.put(kind, terms);
              } else {
                YamlWriter values = new YamlWriter();
                dictionary.terms().forEach(values::put);
                dictionaries.put(kind, values);
              }
            });
    DateOrder order = extraction.dateOrder();
    Character mark = extraction.decimalMark();
    return new YamlWriter()
        .put("from", extraction.field())
        .put("find", extraction.find().stream().map(Builtin::toString).toList())
        .putUnlessEmpty("patterns", patterns)
        .putUnlessEmpty("dictionaries", dictionaries)
        .put("date_order", order == null ? null : Names.fold(order.name()))
        .put("decimal_mark", mark == null ? null : mark.toString());
  }
}

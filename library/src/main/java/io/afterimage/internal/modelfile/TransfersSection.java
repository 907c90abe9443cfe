package io.afterimage.internal.modelfile;

import io.afterimage.model.Model;
import io.afterimage.model.Names;
import io.afterimage.model.Quality;
import io.afterimage.model.Rule;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.TransferDefinition;
import io.afterimage.model.TransferDefinition.Mode;
import io.afterimage.model.TransferStep;
import io.afterimage.model.UpdateRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The section of transfers. */
public final class TransfersSection {
  /** Its key. */
  public static final String TRANSFERS = "transfers";

  private TransfersSection() {}

  /** The transfers, in the order of the file; none may have the name of an object. */
  public static List<TransferDefinition> read(
      YamlSettings sections, List<StoreDefinition> objects) {
    List<TransferDefinition> all = new ArrayList<>();
    sections
        .get(TRANSFERS)
        .map(section -> section.entries("'" + TRANSFERS + "'"))
        .orElse(Map.of())
        .forEach(
            (key, value) -> {
              TransferDefinition transfer = read(key, value);
              value.place().check(() -> new Model(objects, List.of(transfer)));
              all.add(transfer);
            });
    return all;
  }

  /** The section for these transfers. */
  public static YamlWriter write(List<TransferDefinition> all) {
    YamlWriter section = new YamlWriter();
    for (TransferDefinition transfer : all) {
      YamlWriter map = new YamlWriter();
      transfer.map().forEach((field, rule) -> RuleEntry.write(map, field, rule));
      YamlWriter update = new YamlWriter();
      transfer.update().forEach((field, rule) -> update.put(field, rule.toString()));
      YamlWriter entry =
          new YamlWriter()
              .put("was", transfer.was())
              .put("from", transfer.from())
              .put("to", transfer.to())
              .put("mode", transfer.mode(), Mode.DELTA)
              .put("where", transfer.where())
              .putUnlessEmpty("map", map)
              .putUnlessEmpty("update", update);
      section.put(
          transfer.name(),
          TransferStepEntry.write(
              QualityEntries.write(entry, transfer.quality()), transfer.step()));
    }
    return section;
  }

  private static TransferDefinition read(String key, YamlValue value) {
    String name = value.place().check(() -> Names.valid(key));
    YamlSettings settings =
        value.settings(
            "transfer " + name,
            "from",
            "to",
            "mode",
            "where",
            "map",
            "update",
            "cleanse",
            "checks",
            "errors",
            "match",
            "consolidate",
            "extract",
            "was");
    String from = settings.require("from", YamlValue::name, value.place());
    String to = settings.require("to", YamlValue::name, value.place());
    Mode mode =
        settings.read("mode", (word, what) -> word.choice(what, Mode.values())).orElse(Mode.DELTA);
    String where = settings.read("where", YamlValue::text).orElse(null);
    Map<String, Rule> map = settings.byField("map", RuleEntry::read);
    Map<String, UpdateRule> update =
        settings.byField("update", (word, what) -> word.choice(what, UpdateRule.values()));
    Quality quality = QualityEntries.read(settings, value.place());
    TransferStep step = TransferStepEntry.read(settings, value.place());
    String was = settings.read("was", YamlValue::name).orElse(null);
    return value
        .place()
        .check(
            () ->
                new TransferDefinition(
                    name, from, to, mode, where, map, update, quality, step, was));
  }
}

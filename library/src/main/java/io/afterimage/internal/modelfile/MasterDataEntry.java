package io.afterimage.internal.modelfile;

import io.afterimage.internal.text.Spelling;
import io.afterimage.model.Characteristic;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.MasterData;
import io.afterimage.model.Rates;
import io.afterimage.model.Role;
import io.afterimage.model.StoreDefinition;
import java.util.List;

/** One characteristic, or one table of rates. */
final class MasterDataEntry {
  private MasterDataEntry() {}

  static List<StoreDefinition> readCharacteristic(String key, YamlValue value) {
    if (!value.isMapping()) {
      FieldType type = FieldEntry.type(key, value);
      return value.place().check(() -> Characteristic.of(key, type).stores());
    }
    YamlSettings settings =
        value.settings(
            "characteristic " + Spelling.shorten(key),
            "type",
            "conversion",
            "attributes",
            "timed",
            "texts",
            "hierarchy",
            "was",
            "label");
    FieldDefinition field = FieldEntry.read(key, Role.KEY, value, settings);
    List<FieldDefinition> attributes = FieldEntry.readAll(settings, "attributes", Role.PLAIN);
    List<FieldDefinition> timed = FieldEntry.readAll(settings, "timed", Role.PLAIN);
    boolean texts = settings.read("texts", YamlValue::flag).orElse(false);
    boolean hierarchy = settings.read("hierarchy", YamlValue::flag).orElse(false);
    return value
        .place()
        .check(() -> new Characteristic(field, attributes, timed, texts, hierarchy).stores());
  }

  static YamlWriter write(Characteristic characteristic) {
    return FieldEntry.longForm(characteristic.value())
        .putUnlessEmpty("attributes", FieldEntry.writeAll(characteristic.attributes()))
        .putUnlessEmpty("timed", FieldEntry.writeAll(characteristic.timed()))
        .put("texts", characteristic.hasTexts(), false)
        .put("hierarchy", characteristic.hasHierarchy(), false);
  }

  static StoreDefinition readRates(String key, YamlValue value) {
    YamlSettings settings =
        value.settings("rates " + Spelling.shorten(key), "type", "was", "label");
    FieldType type =
        settings
            .get("type")
            .map(spelling -> FieldEntry.type(MasterData.RATE, spelling))
            .orElse(Rates.DEFAULT_TYPE);
    String was = settings.read("was", YamlValue::name).orElse(null);
    String label = settings.read("label", YamlValue::text).orElse(null);
    return value.place().check(() -> new Rates(key, type, was, label).store());
  }

  static YamlWriter writeRates(StoreDefinition rates) {
    return new YamlWriter()
        .put("type", rates.field(MasterData.RATE).orElseThrow().type().toString())
        .put("was", rates.was())
        .put("label", rates.label());
  }
}

package io.afterimage.internal.modelfile;

import io.afterimage.internal.text.Spelling;
import io.afterimage.model.Aggregate;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Names;
import io.afterimage.model.Role;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.UpdateRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One cube. */
final class CubeEntry {
  private CubeEntry() {}

  static StoreDefinition read(String key, YamlValue value) {
    String name = value.place().check(() -> Names.valid(key));
    YamlSettings settings =
        value.settings("cube " + name, "dimensions", "figures", "aggregates", "was", "label");
    List<FieldDefinition> fields =
        new ArrayList<>(FieldEntry.readAll(settings, "dimensions", Role.PLAIN));
    fields.addAll(FieldEntry.readAll(settings, "figures", Role.FIGURE));
    String was = settings.read("was", YamlValue::name).orElse(null);
    String label = settings.read("label", YamlValue::text).orElse(null);
    List<Aggregate> aggregates = new ArrayList<>();
    Supplier<StoreDefinition> cube =
        () ->
            new StoreDefinition(
                name,
                StoreType.CUBE,
                fields,
                null,
                true,
                List.of(),
                false,
                was,
                label,
                aggregates,
                null,
                null);
    value.place().check(cube);
    settings
        .read("aggregates", YamlValue::entries)
        .orElse(Map.of())
        .forEach(
            (aggregate, levels) -> {
              List<String> spellings = levels.texts("aggregate " + Spelling.shorten(aggregate));
              aggregates.add(levels.place().check(() -> Aggregate.of(aggregate, spellings)));
              levels.place().check(cube);
            });
    return cube.get();
  }

  static YamlWriter write(StoreDefinition cube) {
    YamlWriter aggregates = new YamlWriter();
    cube.aggregates()
        .forEach(aggregate -> aggregates.put(aggregate.name(), aggregate.levelNames()));
    return new YamlWriter()
        .put("was", cube.was())
        .put("label", cube.label())
        .putUnlessEmpty(
            "dimensions",
            FieldEntry.writeAll(cube.fields().stream().filter(field -> !field.isFigure()).toList()))
        .putUnlessEmpty(
            "figures",
            FieldEntry.writeAll(
                cube.fields().stream()
                    .filter(FieldDefinition::isFigure)
                    .map(figure -> figure.update(UpdateRule.OVERWRITE))
                    .toList()))
        .putUnlessEmpty("aggregates", aggregates);
  }
}

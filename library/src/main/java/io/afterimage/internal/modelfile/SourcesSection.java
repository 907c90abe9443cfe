package io.afterimage.internal.modelfile;

import io.afterimage.error.ModelException;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Model;
import io.afterimage.model.Names;
import io.afterimage.model.Role;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.WarehouseOrigin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The section of sources. */
public final class SourcesSection {
  /** Its key. */
  public static final String SOURCES = "sources";

  private static final Set<String> LISTS = Set.of("ignore", "key", "delete_values");
  private static final List<String> CREDENTIALS = List.of("user", "password", "token");
  private static final String[] KEYS =
      Stream.concat(SourceDefinition.KEYS.stream(), Stream.of("fields", "figures", "was"))
          .toArray(String[]::new);

  private SourcesSection() {}

  /**
   * The model with the sources, in the order of the file.
   *
   * @param folder where relative paths start
   */
  public static Model read(YamlSettings sections, Model before, Path folder) {
    List<SourceDefinition> all = new ArrayList<>();
    sections
        .get(SOURCES)
        .map(section -> section.entries("'" + SOURCES + "'"))
        .orElse(Map.of())
        .forEach(
            (key, value) -> {
              SourceDefinition source = read(key, value, folder);
              value.place().check(() -> before.with(source));
              all.add(source);
            });
    return before.with(all.toArray(SourceDefinition[]::new));
  }

  /** The section for these sources. */
  public static YamlWriter write(List<SourceDefinition> all) {
    YamlWriter section = new YamlWriter();
    for (SourceDefinition source : all) {
      YamlWriter entry = new YamlWriter().put("was", source.was());
      source
          .settings()
          .forEach(
              (key, value) -> {
                if (LISTS.contains(key)) {
                  entry.put(key, List.of(value.split(",", -1)));
                } else {
                  entry.put(key, value);
                }
              });
      section.put(
          source.name(),
          entry
              .putUnlessEmpty("fields", fields(source, Role.PLAIN))
              .putUnlessEmpty("figures", fields(source, Role.FIGURE)));
    }
    return section;
  }

  private static YamlWriter fields(SourceDefinition source, Role role) {
    return FieldEntry.writeAll(source.fields().stream().filter(one -> one.role() == role).toList());
  }

  private static SourceDefinition read(String key, YamlValue value, Path folder) {
    String name = value.place().check(() -> Names.valid(key));
    String owner = "source " + name;
    refuseCredentials(value.entries(owner), owner);
    YamlSettings settings = value.settings(owner, KEYS);
    Map<String, String> given = new HashMap<>();
    for (String setting : SourceDefinition.KEYS) {
      settings
          .read(
              setting,
              (one, what) ->
                  LISTS.contains(setting) ? String.join(",", one.texts(what)) : one.text(what))
          .ifPresent(text -> given.put(setting, text));
    }
    given.computeIfPresent(
        "files", (setting, files) -> files.startsWith("/") ? files : folder + "/" + files);
    given.computeIfPresent(
        "warehouse",
        (setting, address) ->
            address.isBlank()
                    || address.startsWith("/")
                    || WarehouseOrigin.Route.of(address) != WarehouseOrigin.Route.FOLDER
                ? address
                : folder + "/" + address);
    List<FieldDefinition> fields =
        new ArrayList<>(FieldEntry.readAll(settings, "fields", Role.PLAIN));
    fields.addAll(FieldEntry.readAll(settings, "figures", Role.FIGURE));
    String was = settings.read("was", YamlValue::name).orElse(null);
    try {
      return SourceDefinition.of(name, given, fields).was(was);
    } catch (ModelException refused) {
      throw value.place().refusal(owner + ": " + refused.getMessage());
    }
  }

  private static void refuseCredentials(Map<String, YamlValue> entries, String owner) {
    for (String secret : CREDENTIALS) {
      YamlValue given = entries.get(secret);
      if (given != null) {
        throw given
            .place()
            .refusal(
                "%s has a %s, which a model never stores. Name a variable of the environment with %2$s_env"
                    .formatted(owner, secret));
      }
    }
  }
}

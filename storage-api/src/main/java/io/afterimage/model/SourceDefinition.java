package io.afterimage.model;

import static io.afterimage.model.SourceSettings.refuseIf;

import io.afterimage.error.ModelException;
import io.afterimage.store.FileOption;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records outside the warehouse, which transfers read.
 *
 * <pre>{@code
 * SourceDefinition.of("order_files", FolderOrigin.of("inbox/orders-*.csv"), DeltaKind.AFTER_IMAGES)
 * }</pre>
 *
 * @param fields if empty, those of its staging store, or else of each transfer's target
 * @param staging the write-optimized store that keeps what it receives, before any rule
 * @param zone the zone of timestamps that carry no offset
 * @param was the name that the source had before, so that applying the model renames it
 */
public record SourceDefinition(
    String name,
    SourceOrigin origin,
    DeltaKind delta,
    List<FieldDefinition> fields,
    @Nullable DeleteFlag deleteFlag,
    @Nullable String staging,
    ZoneId zone,
    @Nullable String was) {
  /** The keys of all {@link #settings}. */
  public static final List<String> KEYS =
      Stream.of(
              Stream.of("files", "settle"),
              Stream.of(FileOption.values()).map(FileOption::key),
              Stream.of("warehouse", "store", "subscriber", "token_env"),
              Stream.of("url", "url_env", "user_env", "password_env", "table", "query"),
              Stream.of("rising", "window", "key"),
              Stream.of("delta", "delete_flag", "delete_values", "staging", "zone"))
          .flatMap(keys -> keys)
          .toList();

  /**
   * A column that marks a record as the deletion of its key.
   *
   * @param values those that do; any other leaves the record as it is
   */
  public record DeleteFlag(String column, List<String> values) {
    /** Refuses a flag without values. */
    public DeleteFlag {
      column = Names.valid(column);
      values = List.copyOf(values);
      refuseIf(
          values.isEmpty() || values.stream().anyMatch(one -> one.isBlank() || one.contains(",")),
          "delete_flag needs delete_values: those that mark a deletion, such as [X]");
    }
  }

  /** Refuses settings that do not go together. */
  public SourceDefinition {
    name = Names.valid(name);
    staging = Names.validOrNull(staging);
    was = Names.validOrNull(was);
    refuseIf(
        origin instanceof WarehouseOrigin
            && (delta != DeltaKind.BEFORE_AND_AFTER || deleteFlag != null || staging != null),
        "another warehouse sends the images of a change log, and keeps them. Remove delta, delete_flag and staging");
    if (!fields.isEmpty()) {
      refuseIf(
          staging != null, "a source with staging has that store's fields. List them only there");
      refuseIf(
          fields.stream().anyMatch(one -> one.isKey() || one.update() != UpdateRule.OVERWRITE),
          "a source has no key and no update rules. Leave those to the target");
      fields = records(name, fields, delta, origin.key()).fields();
    }
    fields = List.copyOf(fields);
    for (Map.Entry<String, String> setting : origin.settings().entrySet()) {
      refuseIf(
          setting.getValue().length() > Limits.VALUE_CHARACTERS
              || setting.getValue().contains("\0"),
          setting.getKey() + " has at most " + Limits.VALUE_CHARACTERS + " characters, and no NUL");
    }
  }

  /** A source whose columns are the fields of its transfer's target. */
  public static SourceDefinition of(String name, SourceOrigin origin, DeltaKind delta) {
    return new SourceDefinition(name, origin, delta, List.of(), null, null, ZoneOffset.UTC, null);
  }

  /** The source that has these {@link #settings}. */
  public static SourceDefinition of(
      String name, Map<String, String> given, List<FieldDefinition> fields) {
    SourceSettings settings = new SourceSettings(given);
    refuseIf(
        Stream.of("files", "url", "url_env", "warehouse").noneMatch(settings::has),
        "it does not say what it reads. Give it files, the url of a database, or another warehouse");
    SourceOrigin origin = origin(settings);
    if (origin instanceof WarehouseOrigin && !settings.has("delta")) {
      settings.put("delta", DeltaKind.BEFORE_AND_AFTER);
    }
    String flag = settings.take("delete_flag");
    SourceDefinition source =
        new SourceDefinition(
            name,
            origin,
            delta(settings.take("delta")),
            fields,
            flag == null ? null : new DeleteFlag(flag, settings.takeList("delete_values")),
            settings.take("staging"),
            zone(settings.take("zone")),
            null);
    refuseIf(
        !settings.left().isEmpty(),
        String.join(", ", settings.left().keySet())
            + " does not go with its other settings. Remove it");
    return source;
  }

  /**
   * The form of a source's records: fields with at most a semantic key, as a write-optimized store
   * has them.
   */
  public static StoreDefinition records(
      String name, List<FieldDefinition> fields, DeltaKind delta, List<String> key) {
    return new StoreDefinition(
        name,
        StoreType.WRITE_OPTIMIZED,
        fields,
        null,
        true,
        key,
        false,
        null,
        null,
        List.of(),
        delta,
        null);
  }

  /** All but its name and fields, as a model file spells it. Lists have commas between items. */
  public Map<String, String> settings() {
    SourceSettings all = new SourceSettings(origin.settings()).put("delta", delta);
    if (deleteFlag != null) {
      all.put("delete_flag", deleteFlag.column).putList("delete_values", deleteFlag.values);
    }
    return Collections.unmodifiableMap(
        all.put("staging", staging).put("zone", zone.equals(ZoneOffset.UTC) ? null : zone).left());
  }

  /** This source with another origin. */
  public SourceDefinition origin(SourceOrigin other) {
    return new SourceDefinition(name, other, delta, fields, deleteFlag, staging, zone, was);
  }

  /** This source with fields of its own. */
  public SourceDefinition fields(List<FieldDefinition> own) {
    return new SourceDefinition(name, origin, delta, own, deleteFlag, staging, zone, was);
  }

  /** This source with a column whose listed values mark a deletion. */
  public SourceDefinition deleteFlag(String column, String... values) {
    DeleteFlag flag = new DeleteFlag(column, List.of(values));
    return new SourceDefinition(name, origin, delta, fields, flag, staging, zone, was);
  }

  /** This source, keeping what it receives in a write-optimized store. */
  public SourceDefinition staging(@Nullable String store) {
    return new SourceDefinition(name, origin, delta, fields, deleteFlag, store, zone, was);
  }

  /** This source with another zone. */
  public SourceDefinition zone(ZoneId local) {
    return new SourceDefinition(name, origin, delta, fields, deleteFlag, staging, local, was);
  }

  /** This source, formerly known by another name. */
  public SourceDefinition was(@Nullable String formerName) {
    return new SourceDefinition(name, origin, delta, fields, deleteFlag, staging, zone, formerName);
  }

  private static SourceOrigin origin(SourceSettings settings) {
    if (settings.has("warehouse")) {
      return WarehouseOrigin.take(settings);
    }
    return settings.has("files") ? FolderOrigin.take(settings) : DatabaseOrigin.take(settings);
  }

  private static DeltaKind delta(@Nullable String word) {
    return Stream.of(DeltaKind.values())
        .filter(kind -> kind.toString().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(
            () ->
                new ModelException(
                    "it does not say what its records are. Give it delta: after-images, snapshot, additive or before-and-after"));
  }

  private static ZoneId zone(@Nullable String name) {
    try {
      return name == null ? ZoneOffset.UTC : ZoneId.of(name);
    } catch (DateTimeException unknown) {
      throw new ModelException(
          "zone is not a time zone. Give a name such as Europe/Berlin, or an offset such as +02:00");
    }
  }
}

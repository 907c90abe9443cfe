package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves the records of one object into another.
 *
 * <pre>{@code
 * TransferDefinition.of("feed", "orders", "sales").where("quantity > 0").map("revenue", "price * quantity")
 * }</pre>
 *
 * @param where a condition on the source's fields, with figures as they were stored
 * @param map rules by target field; any other takes the source's field of the same name, if any
 * @param update update rules by target field, in place of those that the fields declare
 * @param step what is done to the rows between the filter and the rules
 * @param was the name that the transfer had before, so that applying the model renames it
 */
public record TransferDefinition(
    String name,
    String from,
    String to,
    Mode mode,
    @Nullable String where,
    Map<String, Rule> map,
    Map<String, UpdateRule> update,
    Quality quality,
    @Nullable TransferStep step,
    @Nullable String was) {

  /** What one run moves. */
  public enum Mode {
    /** What has changed since the last run. */
    DELTA,
    /** All that the source holds. */
    FULL,
    /** All that the source holds, as the whole truth: keys that it lacks are deleted. */
    SNAPSHOT;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /** Folds the names, and puts the rules in the order of their fields' names. */
  public TransferDefinition {
    name = Names.valid(name);
    from = Names.valid(from);
    to = Names.valid(to);
    where = where == null ? null : formula(where);
    map = byField(map);
    update = byField(update);
    was = Names.validOrNull(was);
  }

  /** A delta transfer in which fields of the same name map themselves. */
  public static TransferDefinition of(String name, String from, String to) {
    return new TransferDefinition(
        name, from, to, Mode.DELTA, null, Map.of(), Map.of(), Quality.NONE, null, null);
  }

  /** This transfer in another mode. */
  public TransferDefinition mode(Mode other) {
    return changed(next -> next.mode = other);
  }

  /** This transfer with a filter. */
  public TransferDefinition where(@Nullable String condition) {
    return changed(next -> next.where = condition);
  }

  /** This transfer with a formula for a target field. */
  public TransferDefinition map(String field, String formula) {
    return map(field, new Rule.Formula(formula));
  }

  /** This transfer with a rule for a target field. */
  public TransferDefinition map(String field, Rule rule) {
    return changed(next -> next.map = with(map, field, rule));
  }

  /** This transfer with its own update rule for a target field. */
  public TransferDefinition update(String field, UpdateRule rule) {
    return changed(next -> next.update = with(update, field, rule));
  }

  /** This transfer with other cleansing, checks and room for errors. */
  public TransferDefinition quality(Quality other) {
    return changed(next -> next.quality = other);
  }

  /** This transfer with these steps, in order, for a field of the source. */
  public TransferDefinition cleanse(String field, Cleansing... steps) {
    return quality(
        new Quality(
            with(quality.cleansing(), field, List.of(steps)), quality.checks(), quality.errors()));
  }

  /** This transfer with one more check. */
  public TransferDefinition check(Check check) {
    List<Check> checks = Stream.concat(quality.checks().stream(), Stream.of(check)).toList();
    return quality(new Quality(quality.cleansing(), checks, quality.errors()));
  }

  /** This transfer with an error stack that takes so many bad records of each request. */
  public TransferDefinition errors(int most) {
    return quality(new Quality(quality.cleansing(), quality.checks(), most));
  }

  /** This transfer with a step. */
  public TransferDefinition step(@Nullable TransferStep other) {
    return changed(next -> next.step = other);
  }

  /** This transfer between other objects. */
  public TransferDefinition between(String source, String target) {
    return changed(
        next -> {
          next.from = source;
          next.to = target;
        });
  }

  /** This transfer, formerly known by another name. */
  public TransferDefinition was(@Nullable String formerName) {
    return changed(next -> next.was = formerName);
  }

  /** Whether it reads the change log of this, its source, and so makes its target derived. */
  public boolean readsChangeLog(StoreDefinition source) {
    return source.type() == StoreType.STANDARD && mode == Mode.DELTA;
  }

  private TransferDefinition changed(Consumer<Draft> change) {
    Draft next = new Draft(this);
    change.accept(next);
    return new TransferDefinition(
        name,
        next.from,
        next.to,
        next.mode,
        next.where,
        next.map,
        next.update,
        next.quality,
        next.step,
        next.was);
  }

  /** The components, while some are being changed. */
  private static final class Draft {
    private String from;
    private String to;
    private Mode mode;
    private @Nullable String where;
    private Map<String, Rule> map;
    private Map<String, UpdateRule> update;
    private Quality quality;
    private @Nullable TransferStep step;
    private @Nullable String was;

    Draft(TransferDefinition old) {
      from = old.from;
      to = old.to;
      mode = old.mode;
      where = old.where;
      map = old.map;
      update = old.update;
      quality = old.quality;
      step = old.step;
      was = old.was;
    }
  }

  static String formula(String text) {
    if (text.length() > Limits.VALUE_CHARACTERS) {
      throw new ModelException(
          "a formula has at most " + Limits.VALUE_CHARACTERS + " characters. Shorten it");
    }
    return text;
  }

  static <T> Map<String, T> byField(Map<String, T> given) {
    Map<String, T> folded = new TreeMap<>();
    given.forEach(
        (field, value) -> {
          if (folded.put(Names.valid(field), value) != null) {
            throw new ModelException(field + " is named twice. Remove one");
          }
        });
    return Collections.unmodifiableMap(folded);
  }

  static <T> Map<String, T> with(Map<String, T> given, String field, T value) {
    Map<String, T> more = new HashMap<>(given);
    more.put(Names.valid(field), value);
    return more;
  }
}

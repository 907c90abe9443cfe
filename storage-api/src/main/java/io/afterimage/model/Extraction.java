package io.afterimage.model;

import io.afterimage.error.ModelException;
import io.afterimage.store.FileInput.DateOrder;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a row into one row for each entity in a text field. Each has all the source's fields, and
 * the {@link #FIELDS}.
 *
 * <pre>{@code
 * Extraction.of("note", Builtin.DATE, Builtin.AMOUNT).pattern("ticket", "T-\\d+")
 * }</pre>
 *
 * @param patterns regular expressions in the syntax of RE2, by the kind that they find
 * @param dictionaries by the kind that they find
 * @param dateOrder settles {@code 01/02/2024}, which otherwise gives an entity without a date
 * @param decimalMark settles {@code 1,234}, which otherwise gives an entity without an amount
 */
public record Extraction(
    String field,
    List<Builtin> find,
    Map<String, String> patterns,
    Map<String, Dictionary> dictionaries,
    @Nullable DateOrder dateOrder,
    @Nullable Character decimalMark)
    implements TransferStep {

  /** The type of an entity's amount. */
  public static final FieldType AMOUNT = FieldType.decimal(24, 6);

  /** The fields that the step adds. Kind and position tell the entities of one row apart. */
  public static final List<FieldDefinition> FIELDS =
      List.of(
          FieldDefinition.of("entity_kind", Role.KEY, FieldType.text(Limits.NAME_CHARACTERS)),
          FieldDefinition.of("entity_position", Role.KEY, FieldType.INTEGER),
          FieldDefinition.of("entity_text", Role.PLAIN, FieldType.TEXT),
          FieldDefinition.of("entity_value", Role.PLAIN, FieldType.TEXT),
          FieldDefinition.of("entity_date", Role.PLAIN, FieldType.DATE),
          FieldDefinition.of("entity_currency", Role.PLAIN, FieldType.text(3)),
          FieldDefinition.of("entity_amount", Role.FIGURE, AMOUNT).unit("entity_currency"));

  /** The kinds that need no pattern. */
  public enum Builtin {
    DATE,
    /** A number next to a currency. */
    AMOUNT,
    EMAIL;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /** Words and phrases, found whole and in any letter case, each with the value that it means. */
  public record Dictionary(Map<String, String> terms) {
    private static final int SHOWN = 5;

    /** Refuses a term that could never be found. */
    public Dictionary {
      terms = Collections.unmodifiableMap(new TreeMap<>(terms));
      if (terms.isEmpty() || terms.size() > Limits.DICTIONARY_TERMS) {
        throw new ModelException(
            "a dictionary cannot have %s terms. Give it from 1 to %s"
                .formatted(terms.size(), Limits.DICTIONARY_TERMS));
      }
      if (!Stream.concat(terms.keySet().stream(), terms.values().stream())
          .allMatch(Dictionary::isTerm)) {
        throw new ModelException(
            "a dictionary's terms and values are single lines of 1 to %s characters, with no tab and no space at an end. Correct the one that is not"
                .formatted(Limits.LABEL_CHARACTERS));
      }
    }

    /** Terms that each mean themselves. */
    public static Dictionary of(List<String> terms) {
      return new Dictionary(terms.stream().distinct().collect(Collectors.toMap(t -> t, t -> t)));
    }

    @Override
    public String toString() {
      return terms.keySet().stream().limit(SHOWN).collect(Collectors.joining(", "))
          + (terms.size() > SHOWN ? " and " + (terms.size() - SHOWN) + " more" : "");
    }

    private static boolean isTerm(String text) {
      return !text.isEmpty()
          && text.length() <= Limits.LABEL_CHARACTERS
          && text.equals(text.strip())
          && text.chars().noneMatch(Character::isISOControl);
    }
  }

  /** Folds the names, and refuses two kinds of one name. */
  public Extraction {
    field = Names.valid(field);
    find = find.stream().distinct().sorted().toList();
    patterns = TransferDefinition.byField(patterns);
    patterns.values().forEach(TransferDefinition::formula);
    dictionaries = TransferDefinition.byField(dictionaries);
    Set<String> kinds = new HashSet<>();
    for (String kind : kinds(find, patterns, dictionaries)) {
      if (!kinds.add(kind)) {
        throw new ModelException("two kinds of entity are called " + kind + ". Rename one");
      }
    }
    if (kinds.size() > Limits.ENTITY_KINDS) {
      throw new ModelException(
          "a step finds at most " + Limits.ENTITY_KINDS + " kinds of entity. Split the transfer");
    }
    if (decimalMark != null && decimalMark != '.' && decimalMark != ',') {
      throw new ModelException("decimal_mark is a point or a comma. Name one of the two");
    }
  }

  /** A step that finds these kinds in a field. */
  public static Extraction of(String field, Builtin... find) {
    return new Extraction(field, List.of(find), Map.of(), Map.of(), null, null);
  }

  /** This step with a pattern. Its first group, if it has one, is the entity's value. */
  public Extraction pattern(String kind, String regex) {
    Map<String, String> more = TransferDefinition.with(patterns, kind, regex);
    return new Extraction(field, find, more, dictionaries, dateOrder, decimalMark);
  }

  /** This step with a dictionary. */
  public Extraction dictionary(String kind, Dictionary dictionary) {
    Map<String, Dictionary> more = TransferDefinition.with(dictionaries, kind, dictionary);
    return new Extraction(field, find, patterns, more, dateOrder, decimalMark);
  }

  /** This step with an order of day and month. */
  public Extraction dateOrder(DateOrder order) {
    return new Extraction(field, find, patterns, dictionaries, order, decimalMark);
  }

  /** This step with a decimal mark. */
  public Extraction decimalMark(char mark) {
    return new Extraction(field, find, patterns, dictionaries, dateOrder, mark);
  }

  /** The names of all kinds that it finds. */
  public List<String> kinds() {
    return kinds(find, patterns, dictionaries);
  }

  @Override
  public Map<String, Object> settings() {
    Map<String, Object> settings = new HashMap<>(Map.of("extract from", field));
    settings.put("extract find", find);
    patterns.forEach((kind, regex) -> settings.put("pattern " + kind, regex));
    dictionaries.forEach((kind, terms) -> settings.put("dictionary " + kind, terms));
    if (dateOrder != null) {
      settings.put("extract date_order", Names.fold(dateOrder.name()));
    }
    if (decimalMark != null) {
      settings.put("extract decimal_mark", decimalMark);
    }
    return settings;
  }

  @Override
  public String toString() {
    return "extraction of " + String.join(", ", kinds()) + " from " + field;
  }

  private static List<String> kinds(
      List<Builtin> find, Map<String, ?> patterns, Map<String, ?> dictionaries) {
    return Stream.of(find, patterns.keySet(), dictionaries.keySet())
        .flatMap(names -> names.stream().map(Object::toString))
        .toList();
  }
}

package io.afterimage.internal.mapping;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.StoredField;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The rules by which a transfer makes an ordinary load, as that load notes them. They are noted
 * field by field, so that a change which would leave its records as they are calls for no rebuild:
 * a dropped field, or a new one that its source did not send.
 */
public record LoadRules(Mapping mapping) {
  private static final String GENERAL = "all";
  private static final String FLAG = "flag";

  /** What a load notes whose source sent these fields. */
  public String note(Set<String> sent) {
    Predicate<String> isSent = sent::contains;
    return Joiner.on(',').withKeyValueSeparator('=').join(terms(isSent))
        + ";"
        + mapping.source().fields().stream()
            .map(StoredField::name)
            .filter(isSent)
            .map(name -> String.valueOf(mapping.identity(name)))
            .collect(Collectors.joining(","));
  }

  /** Whether the rules as they are now would have made the same loads. */
  public boolean holdFor(List<Entry> loads) {
    return loads.stream()
        .flatMap(load -> load.fingerprint().stream())
        .distinct()
        .allMatch(this::holdFor);
  }

  private boolean holdFor(String note) {
    List<String> parts = Splitter.on(';').splitToList(note);
    Map<String, String> noted = Splitter.on(',').withKeyValueSeparator('=').split(parts.get(0));
    List<String> sent = Splitter.on(',').splitToList(parts.get(1));
    Map<String, String> now = terms(name -> true);
    return noted
            .keySet()
            .containsAll(
                terms(name -> sent.contains(String.valueOf(mapping.identity(name)))).keySet())
        && noted.entrySet().stream()
            .allMatch(
                term -> isDropped(term.getKey()) || term.getValue().equals(now.get(term.getKey())));
  }

  private Map<String, String> terms(Predicate<String> isSent) {
    Map<String, String> terms = new TreeMap<>(Map.of(GENERAL, hash(mapping.generalTerms())));
    mapping
        .assignments(isSent)
        .forEach(one -> terms.put(Integer.toString(one.field().id()), hash(terms(one))));
    mapping
        .external()
        .flatMap(source -> Optional.ofNullable(source.deleteFlag()))
        .filter(flag -> isSent.test(flag.column()))
        .ifPresent(flag -> terms.put(FLAG, hash(List.of(flag.column(), flag.values()))));
    return terms;
  }

  /** A kept load folds by the update rule that it came with, so only an override counts. */
  private List<Object> terms(Assignment assignment) {
    boolean overrides = assignment.update() != assignment.field().definition().update();
    return List.of(overrides ? assignment.update() : "", mapping.essence(assignment));
  }

  private boolean isDropped(String term) {
    return Character.isDigit(term.charAt(0))
        && mapping.target().field(Integer.parseInt(term)).isEmpty();
  }

  private static String hash(Object terms) {
    return Hashing.sha256()
        .hashString(terms.toString(), StandardCharsets.UTF_8)
        .toString()
        .substring(0, 12);
  }
}

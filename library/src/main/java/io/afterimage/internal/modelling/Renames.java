package io.afterimage.internal.modelling;

import com.google.common.collect.Maps;
import io.afterimage.error.ModelException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Matches declared names to existing ones, following {@code was}. Applying twice changes nothing.
 */
final class Renames {
  private Renames() {}

  /** Pairs each definition with the existing one that its name or former name leads to, if any. */
  static <W, S, R> List<R> byName(
      List<W> wanted,
      Function<W, String> name,
      Function<W, @Nullable String> was,
      Map<String, S> existing,
      BiFunction<@Nullable S, W, R> pair) {
    Map<String, String> matches = match(Revised.formerNames(wanted, name, was), existing.keySet());
    return wanted.stream()
        .map(one -> pair.apply(existing.get(matches.getOrDefault(name.apply(one), "")), one))
        .toList();
  }

  /** Pairs each definition of another version with the existing one of its id, or else its name. */
  static <S, R> List<R> byId(
      List<S> wanted,
      List<S> existing,
      Function<S, Long> id,
      Function<S, String> name,
      BiFunction<@Nullable S, S, R> pair) {
    Map<Long, S> ids = Maps.uniqueIndex(existing, id::apply);
    Set<Long> wantedIds = wanted.stream().map(id).collect(Collectors.toSet());
    Map<String, S> free =
        Maps.uniqueIndex(
            existing.stream().filter(one -> !wantedIds.contains(id.apply(one))).toList(),
            name::apply);
    return wanted.stream()
        .map(
            one ->
                pair.apply(
                    ids.containsKey(id.apply(one))
                        ? ids.get(id.apply(one))
                        : free.get(name.apply(one)),
                    one))
        .toList();
  }

  /**
   * For each declared name that continues an existing one, that name.
   *
   * @param declared each name with its former name, if it has one
   */
  static Map<String, String> match(Map<String, Optional<String>> declared, Set<String> existing) {
    Map<String, String> matches = new HashMap<>();
    Set<String> free = new HashSet<>(existing);
    // One rename may free the name that another takes.
    for (int before = -1; before < matches.size(); ) {
      before = matches.size();
      declared.forEach(
          (name, was) -> {
            if (!matches.containsKey(name)
                && !free.contains(name)
                && was.filter(free::remove).isPresent()) {
              matches.put(name, was.orElseThrow());
            }
          });
    }
    declared.keySet().stream()
        .filter(name -> !matches.containsKey(name) && free.remove(name))
        .forEach(name -> matches.put(name, name));
    declared.forEach(
        (name, was) ->
            was.filter(former -> !former.equals(name) && name.equals(matches.get(name)))
                .ifPresent(
                    former -> {
                      if (free.contains(former)
                          || declared
                              .getOrDefault(former, Optional.empty())
                              .equals(Optional.of(name))) {
                        throw new ModelException(
                            name
                                + " says that it was "
                                + former
                                + ", but both exist. Remove the was, or first rename or drop "
                                + name);
                      }
                    }));
    return matches;
  }
}

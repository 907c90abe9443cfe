package io.afterimage.internal.modelling;

import io.afterimage.error.ModelException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Matches declared names to existing ones, following {@code was}. Applying twice changes nothing.
 */
final class Renames {
  private Renames() {}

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

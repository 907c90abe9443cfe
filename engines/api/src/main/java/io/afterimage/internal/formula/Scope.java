package io.afterimage.internal.formula;

import io.afterimage.internal.text.Spelling;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The fields that an expression may read, and those that it did. */
final class Scope {
  private static final int MOST_LISTED = 20;

  private final Function<String, @Nullable FieldType> types;
  private final Collection<String> suggestions;
  private final Set<String> read = new LinkedHashSet<>();

  Scope(Function<String, @Nullable FieldType> types, Collection<String> suggestions) {
    this.types = types;
    this.suggestions = suggestions;
  }

  static Scope of(List<FieldDefinition> fields) {
    Map<String, FieldType> types = new LinkedHashMap<>();
    fields.forEach(field -> types.put(field.name(), field.type()));
    return new Scope(types::get, types.keySet());
  }

  /** The field of this name, in any letter case. */
  Term field(String written) {
    String name = Names.fold(written);
    FieldType type = types.apply(name);
    if (type == null) {
      throw new Refusal(
          "there is no field "
              + Refusal.excerpt(written)
              + ". "
              + hint(name)
              + "Text goes in single quotes");
    }
    read.add(name);
    return Term.field(name, type);
  }

  boolean has(String name) {
    return types.apply(name) != null;
  }

  Set<String> read() {
    return Collections.unmodifiableSet(read);
  }

  private String hint(String name) {
    Optional<String> nearest = Spelling.nearest(name, suggestions);
    if (nearest.isPresent()) {
      return "Did you mean " + nearest.get() + "? ";
    }
    return suggestions.isEmpty() || suggestions.size() > MOST_LISTED
        ? ""
        : "The fields are " + String.join(", ", suggestions) + ". ";
  }
}

package io.afterimage.internal.modelfile;

import io.afterimage.error.ModelException;
import io.afterimage.internal.text.Spelling;
import java.util.function.Supplier;

/** A line of a model file, counted from 1; line 0 is the file as a whole. */
record Place(String file, int line) {
  static Place whole(String file) {
    return new Place(file, 0);
  }

  /** The line on which what follows this text begins. */
  static Place after(String file, CharSequence text) {
    return new Place(file, 1 + (int) text.chars().filter(c -> c == '\n').count());
  }

  ModelException refusal(String cause) {
    return new ModelException(
        file
            + (line == 0 ? "" : ", line " + line)
            + ": "
            + cause
            + (cause.endsWith("?") ? "" : ".")
            + "\nNothing was changed.");
  }

  ModelException doubled(String key, String owner, Place first) {
    return refusal(
        owner
            + " has "
            + Spelling.shorten(key)
            + " twice, here and on line "
            + first.line
            + ". Remove or rename one");
  }

  /** Builds a definition, and gives this place to its refusal. */
  <T> T check(Supplier<T> definition) {
    try {
      return definition.get();
    } catch (ModelException refused) {
      throw refusal(String.valueOf(refused.getMessage()));
    }
  }
}

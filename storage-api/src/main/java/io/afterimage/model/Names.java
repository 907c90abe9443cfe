package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rule for names of objects, fields and subscribers. Letter case does not count. */
public final class Names {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]*");

  private Names() {}

  /** The name as it is stored and looked up. */
  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /**
   * The name as it is stored.
   *
   * @throws ModelException if it cannot be a name
   */
  public static String valid(String name) {
    if (name.length() > Limits.NAME_CHARACTERS) {
      throw new ModelException(
          "the name "
              + name.substring(0, Limits.NAME_CHARACTERS)
              + "... is too long: a name has at most "
              + Limits.NAME_CHARACTERS
              + " characters");
    }
    String folded = fold(name);
    if (!NAME.matcher(folded).matches()) {
      throw new ModelException(
          "'"
              + name
              + "' cannot be a name: start with a letter, and use only a to z, digits and underscores");
    }
    return folded;
  }

  /** Whether every engine can store a text: it has no NUL, and no half of a surrogate pair. */
  public static boolean isStorable(String text) {
    return text.codePoints().noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE);
  }

  /** A name, perhaps followed by a dot and what a query reads through it. */
  static String validColumn(String name) {
    int dot = name.indexOf('.');
    return dot < 0 ? valid(name) : valid(name.substring(0, dot)) + fold(name.substring(dot));
  }

  static @Nullable String validOrNull(@Nullable String name) {
    return name == null ? null : valid(name);
  }

  static void checkLabel(String owner, @Nullable String label) {
    if (label != null && (label.length() > Limits.LABEL_CHARACTERS || !isStorable(label))) {
      throw new ModelException(
          "the label of "
              + owner
              + " must have at most "
              + Limits.LABEL_CHARACTERS
              + " characters, and no NUL or half a surrogate pair");
    }
  }
}

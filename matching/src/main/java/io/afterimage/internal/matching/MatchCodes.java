package io.afterimage.internal.matching;

import io.afterimage.internal.engine.Dialect;
import io.afterimage.model.Match.Method;
import java.text.Normalizer;
import java.util.Locale;
import org.apache.commons.codec.language.DoubleMetaphone;
import org.jspecify.annotations.Nullable;

/**
 * What is left of a value for comparing, worked out once for each record. Safe for many threads.
 */
public final class MatchCodes {
  /** The most characters in a code, which keeps the largest block within a small heap. */
  public static final int LONGEST = 250;

  /** The cost of an edit distance grows with the square of this. */
  private static final int EDITED_CHARACTERS = 100;

  private static final int SOUNDS = 8;

  private final DoubleMetaphone metaphone = new DoubleMetaphone();

  /** Codes that tell long names apart too; the library's default ends after four sounds. */
  public MatchCodes() {
    metaphone.setMaxCodeLen(SOUNDS);
  }

  /** Null if nothing is left. */
  public @Nullable String of(Method method, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    if (!(value instanceof String text)) {
      return Dialect.spell(value);
    }
    String bare = bare(text, method == Method.EDIT ? EDITED_CHARACTERS : LONGEST);
    if (bare.isEmpty()) {
      return null;
    }
    // Digits and other scripts have no sounds, and must not all be alike for that.
    boolean sounds = method == Method.PHONETIC && bare.chars().allMatch(MatchCodes::isLatin);
    String sound = sounds ? metaphone.doubleMetaphone(bare) : "";
    return sound.isEmpty() ? bare : sound;
  }

  private static boolean isLatin(int c) {
    return (c >= 'A' && c <= 'Z') || Character.UnicodeScript.of(c) == Character.UnicodeScript.LATIN;
  }

  /** The first letters and digits, as capitals without accents. */
  private static String bare(String text, int most) {
    String capitals = Normalizer.normalize(text, Normalizer.Form.NFKD).toUpperCase(Locale.ROOT);
    StringBuilder bare = new StringBuilder();
    for (int at = 0; at < capitals.length() && bare.length() < most; ) {
      int c = capitals.codePointAt(at);
      at += Character.charCount(c);
      if (Character.isLetterOrDigit(c) || isPartOfLetter(c)) {
        bare.appendCodePoint(c);
      }
    }
    return bare.toString();
  }

  /** In many scripts a mark is a vowel, and no accent. */
  private static boolean isPartOfLetter(int c) {
    int type = Character.getType(c);
    return (type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK)
        && Character.UnicodeBlock.of(c) != Character.UnicodeBlock.COMBINING_DIACRITICAL_MARKS;
  }
}

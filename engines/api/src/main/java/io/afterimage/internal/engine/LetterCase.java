package io.afterimage.internal.engine;

import java.util.function.IntUnaryOperator;

/**
 * Upper or lower case, letter for letter, in the Latin, Greek and Cyrillic alphabets. The engines'
 * own functions depend on their locale and version, and disagree beyond ASCII.
 */
public enum LetterCase {
  UPPER(Character::toUpperCase),
  LOWER(Character::toLowerCase);

  private final String from;
  private final String to;

  LetterCase(IntUnaryOperator change) {
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    for (char letter = 'A'; letter <= 0x1FFF; letter++) {
      int changed = change.applyAsInt(letter);
      if (changed != letter && isCovered(letter) && isCovered(changed)) {
        before.append(letter);
        after.append((char) changed);
      }
    }
    from = before.toString();
    to = after.toString();
  }

  /** The letters that change, in ascending order. */
  public String from() {
    return from;
  }

  /** What each of them becomes. */
  public String to() {
    return to;
  }

  /** A text in this case. */
  public String apply(String text) {
    char[] letters = text.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      int place = from.indexOf(letters[i]);
      if (place >= 0) {
        letters[i] = to.charAt(place);
      }
    }
    return new String(letters);
  }

  /** These blocks of Unicode are full, so a newer Java knows no other pairs in them. */
  private static boolean isCovered(int letter) {
    return letter <= 0x052F || (letter >= 0x1E00 && letter <= 0x1FFF);
  }
}

package io.afterimage.internal.profile;

/** Short forms of text. */
final class Texts {
  private static final int PATTERN_CHARACTERS = 24;
  private static final String MORE = "...";

  private Texts() {}

  /** The text's beginning, with A for a capital, a for any other letter and 9 for a digit. */
  static String pattern(String text) {
    StringBuilder pattern = new StringBuilder(PATTERN_CHARACTERS + MORE.length());
    int at = 0;
    for (int n = 0; n < PATTERN_CHARACTERS && at < text.length(); n++) {
      int c = text.codePointAt(at);
      at += Character.charCount(c);
      if (Character.isLetter(c)) {
        pattern.append(Character.isUpperCase(c) ? 'A' : 'a');
      } else {
        pattern.appendCodePoint(Character.isDigit(c) ? '9' : c);
      }
    }
    return pattern.append(at < text.length() ? MORE : "").toString();
  }

  static String cut(String text, int characters) {
    return text.codePointCount(0, text.length()) <= characters
        ? text
        : text.substring(0, text.offsetByCodePoints(0, characters)) + MORE;
  }
}

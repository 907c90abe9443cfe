package io.afterimage.internal.extraction;

/** Where words begin and end. */
final class Words {
  private Words() {}

  /** Whether the char at an index is part of a letter or a digit; outside the text it is not. */
  static boolean isInWord(String text, int index) {
    if (index < 0 || index >= text.length()) {
      return false;
    }
    int c =
        Character.isLowSurrogate(text.charAt(index))
            ? text.codePointBefore(index + 1)
            : text.codePointAt(index);
    return Character.isLetterOrDigit(c) || Character.getType(c) == Character.NON_SPACING_MARK;
  }
}

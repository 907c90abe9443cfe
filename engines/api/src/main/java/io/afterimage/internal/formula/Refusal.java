package io.afterimage.internal.formula;

/** Why an expression is refused, with the way out. {@link Formula} adds which one it was. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_EXCERPT = 80;

  Refusal(String reason) {
    super(reason);
  }

  /** A user's text, short and on one line. */
  static String excerpt(String text) {
    String shown =
        text.codePointCount(0, text.length()) > LONGEST_EXCERPT
            ? text.substring(0, text.offsetByCodePoints(0, LONGEST_EXCERPT)) + "..."
            : text;
    return shown.replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}]", " ");
  }
}

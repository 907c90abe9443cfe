package io.afterimage.internal.text;

/** The order of values in Java, as the engines sort them. */
public final class Order {
  private Order() {}

  /** Compares two values of one type; text goes by code point. */
  @SuppressWarnings("unchecked")
  public static int compare(Object one, Object other) {
    if (one instanceof String a && other instanceof String b) {
      for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
        if (a.charAt(i) != b.charAt(i)) {
          return Integer.compare(a.codePointAt(i), b.codePointAt(i));
        }
      }
      return Integer.compare(a.length(), b.length());
    }
    return ((Comparable<Object>) one).compareTo(other);
  }
}

package io.afterimage.internal.console.view;

import j2html.tags.ContainerTag;
import java.math.BigDecimal;

/** An element of SVG. */
public final class Shape extends ContainerTag<Shape> {
  /** An element with attributes, as names and values in turn. */
  public Shape(String name, Object... attributes) {
    super(name);
    for (int i = 0; i < attributes.length; i += 2) {
      Object value = attributes[i + 1];
      attr(attributes[i].toString(), value instanceof Double number ? rounded(number) : value);
    }
  }

  /** A share of the drawing's width, so that it fits any window and its text keeps its size. */
  public static String percent(double share) {
    return rounded(100 * share) + "%";
  }

  /** Text at a point. */
  public static Shape label(Object x, Object y, String css, String text) {
    return new Shape("text", "x", x, "y", y, "class", css).withText(text);
  }

  /** With words that show under the pointer. */
  public Shape tip(String text) {
    return with(new Shape("title").withText(text));
  }

  static Shape icon(String path) {
    return new Shape("svg", "viewBox", "0 0 16 16", "class", "icon", "aria-hidden", "true")
        .with(new Shape("path", "d", path));
  }

  private static String rounded(double number) {
    return BigDecimal.valueOf(Math.round(number * 100), 2).stripTrailingZeros().toPlainString();
  }
}

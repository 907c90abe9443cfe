package io.afterimage.internal.console.view;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ul;

import j2html.tags.DomContent;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Bars, with those of one category side by side.
 *
 * @param spelling spells a value for the axis
 * @param labels the most categories that are named under the axis
 */
public record BarChart(
    String title,
    List<String> categories,
    List<Series> series,
    Function<Double, String> spelling,
    int labels) {
  private static final int TOP = 10;
  private static final int PLOT = 140;
  private static final int BOTTOM = 24;
  private static final double FILLED = 0.68;
  private static final double WIDEST_BAR = 0.09;

  /**
   * One value for each category.
   *
   * @param css the class that gives its colour
   */
  public record Series(String name, String css, List<Bar> bars) {}

  /** A value, and how it reads in full. */
  public record Bar(double value, String text) {
    /** A bar that reads as its number. */
    public static Bar of(Number value) {
      return new Bar(value.doubleValue(), Wording.number(value));
    }
  }

  /** The drawing, and a legend if it has several series. */
  public DomContent draw() {
    double[] values =
        series.stream().flatMap(one -> one.bars().stream()).mapToDouble(Bar::value).toArray();
    Axis axis =
        Axis.covering(
            Arrays.stream(values).min().orElse(0),
            Arrays.stream(values).max().orElse(0),
            Arrays.stream(values).allMatch(value -> value == Math.rint(value)) ? 1 : 0);
    Shape chart =
        new Shape(
            "svg",
            "height",
            TOP + PLOT + BOTTOM,
            "class",
            "chart",
            "role",
            "img",
            "aria-label",
            title);
    for (double tick : axis.ticks()) {
      double y = y(axis, tick);
      chart.with(
          new Shape(
              "line",
              "x1",
              0,
              "x2",
              "100%",
              "y1",
              y,
              "y2",
              y,
              "class",
              tick == 0 ? "zero" : "rule"),
          Shape.label(-8, y + 4, "end", tick == 0 ? "0" : spelling.apply(tick)));
    }
    int every = (categories.size() + labels - 1) / labels;
    for (int i = 0; i < categories.size(); i++) {
      drawCategory(chart, axis, i);
      if ((categories.size() - 1 - i) % every == 0) {
        String css = (categories.size() - 1 - i) / every % 2 == 1 ? "middle minor" : "middle";
        chart.with(
            Shape.label(
                Shape.percent(centre(i)),
                TOP + PLOT + 18,
                css,
                Wording.cut(categories.get(i), 14)));
      }
    }
    return Ui.padded(
        chart,
        iff(
            series.size() > 1,
            ul(each(series, one -> li(one.name()).withClass(one.css()))).withClass("legend")));
  }

  private void drawCategory(Shape chart, Axis axis, int category) {
    double width = Math.min(WIDEST_BAR, FILLED / categories.size() / series.size());
    double x = centre(category) - width * series.size() / 2;
    for (Series one : series) {
      Bar bar = one.bars().get(category);
      if (bar.value() != 0) {
        double height = Math.max(1.5, Math.abs(y(axis, bar.value()) - y(axis, 0)));
        double top = bar.value() > 0 ? y(axis, 0) - height : y(axis, 0);
        chart.with(
            new Shape(
                    "rect",
                    "x",
                    Shape.percent(x),
                    "y",
                    top,
                    "width",
                    Shape.percent(width * 0.94),
                    "height",
                    height,
                    "rx",
                    2,
                    "class",
                    "bar " + one.css())
                .tip(categories.get(category) + " · " + one.name() + ": " + bar.text()));
      }
      x += width;
    }
  }

  private double centre(int category) {
    return (category + 0.5) / categories.size();
  }

  private static double y(Axis axis, double value) {
    return TOP + PLOT * (1 - axis.share(value));
  }
}

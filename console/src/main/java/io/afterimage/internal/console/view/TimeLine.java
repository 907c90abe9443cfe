package io.afterimage.internal.console.view;

import j2html.tags.DomContent;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time, drawn across one column of a table.
 *
 * @param spelling names a tick, by its distance from the start
 */
public record TimeLine(Instant start, Duration length, Function<Duration, String> spelling) {
  private static final int MOST_TICKS = 6;
  private static final int ROW_HEIGHT = 38;
  private static final double LEAST_WIDTH = 0.008;
  private static final long[] STEP_SECONDS = {
    1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14_400, 43_200
  };

  /** Something that took time, and the page that tells more. */
  public record Span(Instant from, Instant to, Tone tone, String text, @Nullable Url url) {}

  /** The heading of the column. */
  public DomContent axis() {
    return new Shape("svg", "height", 16, "role", "img", "aria-label", "Time line")
        .with(
            ticks()
                .map(
                    tick ->
                        Shape.label(
                            Shape.percent(share(tick)), 13, "middle", spelling.apply(tick))));
  }

  /** One row of the column. */
  public DomContent track(List<Span> spans) {
    return new Shape("svg", "height", ROW_HEIGHT)
        .with(
            ticks()
                .map(tick -> Shape.percent(share(tick)))
                .map(
                    x ->
                        new Shape(
                            "line", "x1", x, "x2", x, "y1", 0, "y2", ROW_HEIGHT, "class", "rule")))
        // Where bars overlap, the most urgent lies on top.
        .with(spans.stream().sorted(Comparator.comparing(Span::tone).reversed()).map(this::bar));
  }

  private DomContent bar(Span span) {
    double from = share(Duration.between(start, span.from()));
    double width = Math.max(LEAST_WIDTH, share(Duration.between(start, span.to())) - from);
    Shape bar =
        new Shape(
                "rect",
                "x",
                Shape.percent(from),
                "width",
                Shape.percent(width),
                "y",
                11,
                "height",
                16,
                "rx",
                2,
                "class",
                "bar " + span.tone().css())
            .tip(span.text());
    return span.url() == null ? bar : new Shape("a", "href", span.url()).with(bar);
  }

  private Stream<Duration> ticks() {
    long millis = Math.max(1, length.toMillis());
    long step =
        LongStream.concat(
                LongStream.of(1, 5, 10, 20, 50, 100, 200, 500),
                LongStream.of(STEP_SECONDS).map(seconds -> seconds * 1000))
            .filter(each -> millis / each <= MOST_TICKS)
            .findFirst()
            .orElse(Duration.ofDays(length.toDays() / MOST_TICKS + 1).toMillis());
    return LongStream.rangeClosed(0, millis / step)
        .mapToObj(tick -> Duration.ofMillis(tick * step));
  }

  private double share(Duration offset) {
    return Math.max(0, Math.min(1, (double) offset.toMillis() / Math.max(1, length.toMillis())));
  }
}

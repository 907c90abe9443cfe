package io.afterimage.internal.console.page;

import io.afterimage.chain.ChainRun;
import io.afterimage.internal.console.view.BarChart;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.Names;
import io.afterimage.store.Monitor.Volume;
import j2html.tags.DomContent;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Volumes, load times and failures over the last hours or days. */
final class Trends {
  private static final int MOST_RUNS = 5000;
  private static final int LABELS = 4;

  private final Visit visit;
  private final Range range;
  private final List<ZonedDateTime> starts;
  private final long[] records;
  private final long[] requests;
  private final long[] millis;
  private final long[] succeeded;
  private final long[] failed;
  private final boolean allRuns;

  /** How far back the charts reach. */
  enum Range {
    DAY("24 hours", 24, ChronoUnit.HOURS, "HH:mm"),
    FORTNIGHT("14 days", 14, ChronoUnit.DAYS, "d MMM"),
    QUARTER("90 days", 90, ChronoUnit.DAYS, "d MMM");

    private final String title;
    private final int periods;
    private final ChronoUnit unit;
    private final String pattern;

    Range(String title, int periods, ChronoUnit unit, String pattern) {
      this.title = title;
      this.periods = periods;
      this.unit = unit;
      this.pattern = pattern;
    }
  }

  Trends(Visit visit) {
    this.visit = visit;
    range =
        Stream.of(Range.values())
            .filter(one -> Names.fold(one.name()).equals(visit.param("range")))
            .findFirst()
            .orElse(Range.FORTNIGHT);
    ZonedDateTime last = ZonedDateTime.now(visit.moments().clock()).truncatedTo(range.unit);
    starts =
        IntStream.range(0, range.periods)
            .mapToObj(i -> last.minus(range.periods - 1L - i, range.unit))
            .toList();
    records = new long[range.periods];
    requests = new long[range.periods];
    millis = new long[range.periods];
    succeeded = new long[range.periods];
    failed = new long[range.periods];
    Instant from = starts.get(0).toInstant();
    // By the hour, since a day on which the clocks change is not 24 of them.
    for (Volume hour : visit.warehouse().monitor().volumes(from, Duration.ofHours(1))) {
      int period = periodOf(hour.start());
      records[period] += hour.records();
      requests[period] += hour.requests();
      millis[period] += hour.busy().toMillis();
    }
    List<ChainRun> runs =
        visit.warehouse().chains().runs(null, MOST_RUNS).stream()
            .filter(run -> !run.started().isBefore(from))
            .toList();
    allRuns = runs.size() < MOST_RUNS;
    runs.stream()
        .filter(run -> run.state() != ChainRun.State.RUNNING)
        .forEach(run -> (run.isUnfinished() ? failed : succeeded)[periodOf(run.started())]++);
  }

  DomContent rangeSwitch() {
    Map<String, Url> ranges = new LinkedHashMap<>();
    Stream.of(Range.values())
        .forEach(one -> ranges.put(one.title, visit.here().with("range", Names.fold(one.name()))));
    return Ui.tabs("switch", ranges, range.title);
  }

  DomContent charts() {
    return Ui.beside(
        chart(
            "Records loaded",
            Wording.number(sum(records)),
            "in " + Wording.count(sum(requests), "request"),
            Wording::compact,
            series("records", "series0", records)),
        loadTime(),
        chart(
            "Failed runs",
            Wording.number(sum(failed)),
            (allRuns ? "of " : "of the last ")
                + Wording.count(sum(failed) + sum(succeeded), "run")
                + " on record",
            Wording::compact,
            series("succeeded", "good", succeeded),
            series("failed", "bad", failed)));
  }

  /** In the unit that gives the axis round numbers. */
  private DomContent loadTime() {
    long longest = LongStream.of(millis).max().orElse(0);
    long unit =
        LongStream.of(3_600_000, 60_000, 1000)
            .filter(one -> longest >= 3 * one)
            .findFirst()
            .orElse(1);
    List<BarChart.Bar> bars =
        LongStream.of(millis)
            .mapToObj(value -> new BarChart.Bar((double) value / unit, time(value)))
            .toList();
    return chart(
        "Load time",
        time(sum(millis)),
        "in all requests",
        value -> time(Math.round(value * unit)),
        new BarChart.Series("time", "series1", bars));
  }

  private DomContent chart(
      String title,
      String total,
      String note,
      Function<Double, String> spelling,
      BarChart.Series... series) {
    List<String> periods =
        starts.stream()
            .map(start -> visit.moments().format(start.toInstant(), range.pattern))
            .toList();
    return Ui.box(
        Ui.stats(Ui.stat(title + ", " + range.title, total, note)),
        new BarChart(title, periods, List.of(series), spelling, LABELS).draw());
  }

  private int periodOf(Instant moment) {
    long period = range.unit.between(starts.get(0), moment.atZone(starts.get(0).getZone()));
    return (int) Math.min(period, range.periods - 1L);
  }

  private static BarChart.Series series(String name, String css, long[] values) {
    return new BarChart.Series(
        name, css, LongStream.of(values).mapToObj(BarChart.Bar::of).toList());
  }

  private static long sum(long[] values) {
    return LongStream.of(values).sum();
  }

  private static String time(long millis) {
    return Wording.duration(Duration.ofMillis(millis));
  }
}

package io.afterimage.internal.console.page;

import static j2html.TagCreator.a;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import com.google.common.collect.Lists;
import io.afterimage.chain.ChainRun;
import io.afterimage.chain.ChainStatus;
import io.afterimage.internal.console.flow.Verdict;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.TimeLine;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Names;
import j2html.tags.DomContent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The chains, and one chain with its runs. */
final class ChainPages {
  private static final String RESUME = "resume";
  private static final int RECENT_RUNS = 14;
  private static final int MOST_RUNS = 2000;
  private static final Duration DAY = Duration.ofHours(24);

  private ChainPages() {}

  static Screen all(Visit visit) {
    String lead = "What runs by itself, and how it went.";
    List<ChainStatus> chains = urgentFirst(visit.warehouse().chains().status());
    if (chains.isEmpty()) {
      return Screen.of(
          Site.CHAINS,
          lead,
          Ui.box(
              Ui.empty(
                  "No chains yet",
                  "A chain runs transfers and activations in order, on a schedule. Add one to the model file, and apply it.",
                  Ui.listing(
                      "chains:\n  nightly:\n    schedule: \"0 2 * * *\"\n    steps:\n      load: {refresh: sales}"))));
    }
    List<ChainRun> newest = visit.warehouse().chains().runs(null, MOST_RUNS);
    Map<String, List<ChainRun>> runs =
        newest.stream().collect(Collectors.groupingBy(ChainRun::chain));
    Function<ChainStatus, List<ChainRun>> runsOf =
        chain -> runs.getOrDefault(chain.definition().name(), List.of());
    Paged<ChainStatus> page = Paged.of(visit, chains);
    Grid<ChainStatus> grid =
        grid(visit)
            .and("Recent runs", chain -> strip(visit, runsOf.apply(chain)))
            .styled("Start", "end", chain -> buttons(visit, chain));
    return Screen.of(
        Site.CHAINS,
        lead,
        Ui.box(page.in(grid, each())),
        Ui.card(
            "The last 24 hours",
            Ui.quiet(
                newest.size() < MOST_RUNS
                    ? ""
                    : "of the newest " + Wording.count(MOST_RUNS, "run")),
            lastDay(visit, page.items(), runsOf)));
  }

  static Screen one(Visit visit) {
    ChainStatus chain = status(visit, visit.path("chain"));
    ChainDefinition definition = chain.definition();
    Grid<ChainRun> runs =
        new Grid<ChainRun>()
            .and("Run", run -> Ui.to(Site.run(run.id()), "Run " + run.id()))
            .and("State", run -> Verdict.of(run.state()).badge())
            .and("Started", run -> visit.moments().at(run.started()))
            .words("By", RunPage::trigger)
            .number("Took", run -> RunPage.took(run.started(), run.ended()))
            .styled("Error", "prose", run -> Ui.message(Objects.toString(run.error(), "")));
    return Screen.in(
            Site.CHAINS,
            definition.name(),
            text(starts(definition)),
            Ui.card("Steps", steps(definition)),
            Ui.card(
                "Runs",
                Paged.of(
                        visit,
                        Paged.SIZE,
                        most ->
                            visit.warehouse().chains().runs(definition.name(), (int) most).stream())
                    .in(
                        runs,
                        Ui.empty("It has never run", "Run it now, or wait until it is due."))))
        .offering(buttons(visit, chain));
  }

  static Outcome start(Visit visit) {
    String chain = visit.path("chain");
    boolean resume = visit.says(RESUME);
    return Outcome.attempt(
        Site.chain(chain),
        "The chain was not started",
        () -> {
          long run = visit.warehouse().chains().start(chain, resume, step -> {}).id();
          return new Outcome(
              Site.run(run),
              Tone.BUSY,
              resume ? "Resumed" : "Started",
              "It goes on if you leave this page.");
        });
  }

  static ChainStatus status(Visit visit, String chain) {
    return visit.warehouse().chains().status().stream()
        .filter(status -> status.definition().name().equals(Names.fold(chain)))
        .findFirst()
        .orElseThrow(() -> Site.notFound("chain " + chain));
  }

  static List<ChainStatus> urgentFirst(List<ChainStatus> chains) {
    return chains.stream().sorted(Comparator.comparing(chain -> verdict(chain).tone())).toList();
  }

  static Grid<ChainStatus> grid(Visit visit) {
    return new Grid<ChainStatus>()
        .and("Chain", ChainPages::name)
        .and("State", chain -> verdict(chain).badge())
        .and(
            "Last run",
            chain ->
                iff(
                    Optional.ofNullable(chain.lastRun()),
                    run ->
                        a(visit.moments().at(run.started()))
                            .withHref(Site.run(run.id()).toString())))
        .and(
            "Next",
            chain ->
                Optional.ofNullable(chain.nextDue())
                    .map(visit.moments()::at)
                    .orElse(
                        Ui.quiet(
                            chain.definition().arrivals().isEmpty()
                                ? "when asked"
                                : "on a new file")));
  }

  static DomContent buttons(Visit visit, ChainStatus chain) {
    Url start = Site.chain(chain.definition().name()).slash("start");
    ChainRun last = chain.lastRun();
    if (last != null && last.isUnfinished()) {
      return each(
          visit.action(start, "Run afresh", ""),
          text(" "),
          visit.action(start.with(RESUME, true), "Resume", "primary"));
    }
    return last != null && last.state() == ChainRun.State.RUNNING
        ? each()
        : visit.action(start, "Run now", "");
  }

  private static DomContent name(ChainStatus chain) {
    return Ui.to(Site.chain(chain.definition().name()), chain.definition().name());
  }

  private static Verdict verdict(ChainStatus chain) {
    ChainRun last = chain.lastRun();
    return last == null ? new Verdict(Tone.IDLE, "Never run") : Verdict.of(last.state());
  }

  private static DomContent strip(Visit visit, List<ChainRun> newestFirst) {
    return span(each(
            Lists.reverse(newestFirst.stream().limit(RECENT_RUNS).toList()),
            run ->
                a().withHref(Site.run(run.id()).toString())
                    .withClass(Verdict.of(run.state()).tone().css())
                    .withTitle(summary(visit, run))))
        .withClass("strip");
  }

  private static DomContent lastDay(
      Visit visit, List<ChainStatus> chains, Function<ChainStatus, List<ChainRun>> runsOf) {
    Clock clock = visit.moments().clock();
    Instant start =
        ZonedDateTime.now(clock).truncatedTo(ChronoUnit.HOURS).plusHours(1).toInstant().minus(DAY);
    TimeLine line =
        new TimeLine(start, DAY, offset -> visit.moments().format(start.plus(offset), "HH:mm"));
    return new Grid<ChainStatus>()
        .and("Chain", ChainPages::name)
        .styled(
            line.axis(),
            "track whole",
            chain ->
                line.track(
                    runsOf.apply(chain).stream()
                        .map(
                            run ->
                                new TimeLine.Span(
                                    run.started(),
                                    RunPage.until(run, clock),
                                    Verdict.of(run.state()).tone(),
                                    summary(visit, run),
                                    Site.run(run.id())))
                        .filter(span -> span.to().isAfter(start))
                        .toList()))
        .of(chains);
  }

  private static String summary(Visit visit, ChainRun run) {
    return "Run "
        + run.id()
        + ", "
        + visit.moments().format(run.started(), "d MMM HH:mm")
        + ": "
        + run.state();
  }

  private static String starts(ChainDefinition chain) {
    StringJoiner when =
        new StringJoiner(", and ", "Starts ", ".")
            .setEmptyValue("Starts only when it is asked to.");
    if (chain.schedule() != null) {
      when.add("on the schedule " + chain.schedule());
    }
    if (!chain.arrivals().isEmpty()) {
      when.add("on a new file in " + String.join(" or ", chain.arrivals()));
    }
    return when.toString();
  }

  private static DomContent steps(ChainDefinition chain) {
    return new Grid<ChainStep>()
        .and("Step", step -> strong(step.name()))
        .and("Does", step -> RunPage.work(step.kind(), step.target()))
        .prose("Starts", ChainPages::links)
        .number("Retries", ChainStep::retries)
        .number(
            "Time limit",
            step -> step.timeLimit() == null ? null : Wording.duration(step.timeLimit()))
        .of(chain.steps());
  }

  private static String links(ChainStep step) {
    StringJoiner links =
        new StringJoiner(step.join() == ChainStep.Join.ANY ? " or " : " and ", "when ", "")
            .setEmptyValue("at once");
    step.links()
        .forEach(
            (earlier, link) ->
                links.add(
                    earlier
                        + switch (link) {
                          case SUCCESS -> " succeeds";
                          case ERROR -> " fails";
                          case ALWAYS -> " ends";
                        }));
    return links.toString();
  }
}

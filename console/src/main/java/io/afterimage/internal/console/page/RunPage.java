package io.afterimage.internal.console.page;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import io.afterimage.chain.ChainRun;
import io.afterimage.chain.ChainStatus;
import io.afterimage.chain.Chains;
import io.afterimage.chain.StepRun;
import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.flow.Verdict;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.TimeLine;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.ChainStep;
import io.afterimage.store.Request;
import j2html.tags.DomContent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run: why it failed, and its steps on a time line. */
final class RunPage {
  private RunPage() {}

  static Screen show(Visit visit) {
    Chains chains = visit.warehouse().chains();
    ChainRun run = chains.runOf(visit.pathNumber("run"));
    List<StepRun> steps = chains.steps(run.id());
    ChainStatus chain = ChainPages.status(visit, run.chain());
    ChainRun last = Objects.requireNonNullElse(chain.lastRun(), run);
    if (run.state() == ChainRun.State.RUNNING) {
      visit.reloadSoon();
    }
    List<StepRun> failed =
        steps.stream().filter(step -> step.state() == StepRun.State.FAILED).toList();
    List<Request> requests =
        steps.stream()
            .filter(step -> !step.carriedOver())
            .flatMap(step -> step.requests().stream())
            .sorted(Comparator.comparing(Request::id))
            .toList();
    return Screen.in(
            Site.CHAINS,
            "Run " + run.id() + " of " + run.chain(),
            each(
                Verdict.of(run.state()).badge(),
                visit.moments().at(run.started()),
                text(
                    " · "
                        + trigger(run)
                        + (run.ended() == null ? "" : " · took " + took(run.started(), run.ended()))
                        + (run.webhook() == null ? "" : " · webhook: " + run.webhook()))),
            iff(
                last.id() != run.id() && run.isUnfinished(),
                Ui.banner(
                    Tone.IDLE,
                    "The chain has run since",
                    "Only its last run can be resumed.",
                    Ui.buttonTo(Site.run(last.id()), "Open run " + last.id()))),
            each(failed, RunPage::failure),
            iff(
                failed.isEmpty() && run.isUnfinished(),
                Ui.banner(Tone.BAD, "The run did not finish", Objects.toString(run.error(), ""))),
            Ui.card(
                "Steps",
                Ui.quiet(
                    last.id() == run.id() && run.isUnfinished()
                        ? "Resume repeats no step that succeeded"
                        : ""),
                steps(visit, run, steps)),
            iff(
                !requests.isEmpty(),
                Ui.card(
                    "Requests that it made",
                    Paged.of(visit, requests).in(RequestViews.grid(visit, true), each()))))
        .under(Site.chain(run.chain()), run.chain())
        .offering(iff(last.id() == run.id(), ChainPages.buttons(visit, chain)));
  }

  static String trigger(ChainRun run) {
    if (run.resumes() != null) {
      return "resumes run " + run.resumes();
    }
    return switch (run.trigger()) {
      case MANUAL -> "started by hand";
      case SCHEDULE -> "on schedule";
      case FILE -> "a file arrived";
      case CHAIN -> "a step of run " + run.parent();
    };
  }

  static @Nullable String took(@Nullable Instant started, @Nullable Instant ended) {
    return started == null || ended == null
        ? null
        : Wording.duration(Duration.between(started, ended));
  }

  /** Where a run ends on a time line. One whose process died has no known end. */
  static Instant until(ChainRun run, Clock clock) {
    return Objects.requireNonNullElse(
        run.ended(), run.state() == ChainRun.State.RUNNING ? clock.instant() : run.started());
  }

  /** What a step does, with a link to what it does that to. */
  static DomContent work(ChainStep.Kind kind, @Nullable String target) {
    return each(
        Ui.quiet(kind + " "),
        pageOf(kind, target)
            .<DomContent>map(url -> Ui.to(url, String.valueOf(target)))
            .orElse(text(Objects.toString(target, "everything"))));
  }

  /** Points to the runs that stopped at an object. */
  static DomContent failures(Health health, String object) {
    return each(
        health.failuresOf(object),
        step ->
            Ui.banner(
                Tone.BAD,
                "Run " + step.run() + " stopped at step " + step.step(),
                Objects.toString(step.message(), ""),
                Ui.buttonTo(Site.run(step.run()), "Open the run")));
  }

  private static Optional<Url> pageOf(ChainStep.Kind kind, @Nullable String target) {
    return Optional.ofNullable(target)
        .map(
            name ->
                switch (kind) {
                  case TRANSFER -> Site.transfer(name);
                  case CHAIN -> Site.chain(name);
                  case JAVA -> null;
                  default -> Site.object(name);
                });
  }

  private static DomContent failure(StepRun step) {
    Long child = step.childRun();
    return Ui.banner(
        Tone.BAD,
        "Step "
            + step.step()
            + " failed"
            + (step.attempts() > 1 ? ", " + step.attempts() + " times" : ""),
        Objects.toString(step.message(), ""),
        child == null
            ? iff(
                pageOf(step.kind(), step.target()),
                url -> Ui.buttonTo(url, "Open " + step.target()))
            : Ui.buttonTo(Site.run(child), "Open run " + child));
  }

  private static DomContent steps(Visit visit, ChainRun run, List<StepRun> steps) {
    Instant end =
        Stream.concat(
                Stream.of(until(run, visit.moments().clock())),
                steps.stream().flatMap(step -> Stream.of(step.started(), step.ended())))
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElseThrow();
    TimeLine line =
        new TimeLine(
            run.started(),
            Duration.between(run.started(), end),
            offset -> offset.isZero() ? "0" : Wording.duration(offset));
    return new Grid<StepRun>()
        .and(
            "Step",
            step -> strong(step.step()).withCondTitle(step.message() != null, step.message()))
        .and("Does", step -> work(step.kind(), step.target()))
        .and(
            "State",
            step ->
                step.carriedOver()
                    ? Ui.badge(Tone.IDLE, "Done earlier")
                    : Verdict.of(step.state()).badge())
        .styled(line.axis(), "track", step -> line.track(span(step, end)))
        .number("Took", step -> took(step.started(), step.ended()))
        .number("Records", RunPage::records)
        .of(steps);
  }

  /** Those that a step loaded, or else those that its other requests took. */
  private static @Nullable Long records(StepRun step) {
    List<Request> loads = step.requests().stream().filter(RequestViews::isLoad).toList();
    return (loads.isEmpty() ? step.requests() : loads)
        .stream().map(Request::records).reduce(Long::sum).orElse(null);
  }

  private static List<TimeLine.Span> span(StepRun step, Instant end) {
    Instant started = step.started();
    return started == null || step.carriedOver()
        ? List.of()
        : List.of(
            new TimeLine.Span(
                started,
                Objects.requireNonNullElse(step.ended(), end),
                Verdict.of(step.state()).tone(),
                step.step() + ": " + Objects.toString(step.message(), step.state().toString()),
                step.childRun() == null ? null : Site.run(step.childRun())));
  }
}

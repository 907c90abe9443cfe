package io.afterimage.cli;

import io.afterimage.chain.ChainRun;
import io.afterimage.chain.Chains;
import io.afterimage.chain.StepRun;
import io.afterimage.cli.output.Columns;
import io.afterimage.cli.output.Results;
import io.afterimage.store.Request;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "runs",
    description = "List the runs of process chains, newest first, or the steps of one run.",
    footer = {"", "Examples:", "  afterimage runs nightly", "  afterimage runs 12"})
final class RunsCommand implements Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "CHAIN|RUN",
      description = "Only this chain's runs, or the steps of the run with this number.")
  private @Nullable String subject;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "At most so many runs. Default: 100 in a table, else all.")
  private @Nullable Integer limit;

  @Override
  public void run(Context context) {
    UsageException.throwIf(limit != null && limit < 0, "--limit cannot be negative.");
    Chains chains = context.warehouse().chains();
    Results results = context.results();
    if (subject != null && subject.matches("\\d{1,18}")) {
      showSteps(context, chains.steps(Long.parseLong(subject)));
    } else if (limit != null) {
      results.preview(runColumns(), chains.runs(subject, limit), limit);
    } else {
      int most = results.isTable() ? Results.TABLE_ROWS + 1 : Integer.MAX_VALUE;
      results.preview(runColumns(), chains.runs(subject, most), Results.TABLE_ROWS);
    }
  }

  /** A table has no room for an error, so that follows it in full. */
  private static void showSteps(Context context, List<StepRun> steps) {
    Results results = context.results();
    if (!results.isTable()) {
      results.print(stepColumns().and("message", StepRun::message), steps);
      return;
    }
    results.print(stepColumns(), steps);
    steps.stream()
        .filter(step -> step.message() != null)
        .forEach(step -> context.messages().say(step.step() + ": " + step.message()));
  }

  private static Columns<ChainRun> runColumns() {
    return new Columns<ChainRun>()
        .and("run", ChainRun::id)
        .and("chain", ChainRun::chain)
        .and("state", ChainRun::state)
        .and("trigger", ChainRun::trigger)
        .and("resumes", ChainRun::resumes)
        .and("parent", ChainRun::parent)
        .and("started", run -> toTheSecond(run.started()))
        .and("seconds", run -> seconds(run.started(), run.ended()))
        .and("webhook", ChainRun::webhook)
        .and("error", ChainRun::error);
  }

  private static Columns<StepRun> stepColumns() {
    return Layouts.withCounts(
            new Columns<StepRun>()
                .and("step", StepRun::step)
                .and("kind", StepRun::kind)
                .and("target", StepRun::target)
                .and("state", step -> step.carriedOver() ? "carried-over" : step.state())
                .and("attempts", StepRun::attempts)
                .and("started", step -> toTheSecond(step.started()))
                .and("seconds", step -> seconds(step.started(), step.ended()))
                .and("requests", RunsCommand::requestIds)
                .and("records", RunsCommand::records),
            step ->
                step.requests().stream().anyMatch(one -> one.counts() != null)
                    ? step.counts()
                    : null)
        .and("run", StepRun::childRun);
  }

  private static @Nullable String requestIds(StepRun step) {
    return step.requests().isEmpty()
        ? null
        : step.requests().stream()
            .map(request -> Long.toString(request.id()))
            .collect(Collectors.joining(" "));
  }

  private static @Nullable Long records(StepRun step) {
    return step.requests().isEmpty()
        ? null
        : step.requests().stream().mapToLong(Request::records).sum();
  }

  private static @Nullable Instant toTheSecond(@Nullable Instant time) {
    return time == null ? null : time.truncatedTo(ChronoUnit.SECONDS);
  }

  private static @Nullable BigDecimal seconds(@Nullable Instant from, @Nullable Instant to) {
    return from == null || to == null
        ? null
        : BigDecimal.valueOf(Duration.between(from, to).toMillis(), 3);
  }
}

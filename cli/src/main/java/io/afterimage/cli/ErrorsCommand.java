package io.afterimage.cli;

import io.afterimage.cli.output.Columns;
import io.afterimage.cli.output.Results;
import io.afterimage.store.ErrorStack;
import io.afterimage.store.HeldRecord;
import io.afterimage.store.PassRate;
import io.afterimage.store.Request;
import io.afterimage.store.Selection;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "errors",
    description = "List, correct, discard or retry the records that a transfer holds back.",
    footer = {
      "",
      "Examples:",
      "  afterimage errors read_orders",
      "  afterimage errors read_orders --output held.xlsx",
      "  afterimage errors read_orders --correct held.xlsx --retry",
      "  afterimage errors read_orders --record 7 --set amount=12.50",
      "  afterimage errors read_orders --discard 7,8 --retry"
    })
final class ErrorsCommand implements Subcommand {
  @Parameters(paramLabel = "TRANSFER", description = "The transfer.")
  private String transfer = "";

  @Mixin private OutputOption output = new OutputOption();

  @Option(
      names = "--limit",
      paramLabel = "N",
      description =
          "List at most N records. Without it, a table stops at " + Results.TABLE_ROWS + ".")
  private @Nullable Long limit;

  @Option(
      names = "--correct",
      paramLabel = "FILE",
      description = "Take back an exported file whose cells have been corrected.")
  private @Nullable String corrections;

  @Mixin private FileOptions fileOptions = new FileOptions();

  @Option(names = "--record", paramLabel = "ID", description = "The record that --set corrects.")
  private @Nullable Long record;

  @Option(
      names = "--set",
      paramLabel = "FIELD=TEXT",
      description = "Correct one cell. May be repeated.")
  private Map<String, String> cells = new LinkedHashMap<>();

  @Option(
      names = "--discard",
      paramLabel = "ID",
      split = ",",
      description = "Remove these records for good.")
  private List<Long> discarded = new ArrayList<>();

  @Option(names = "--discard-all", description = "Remove all records for good.")
  private boolean discardAll;

  @Option(names = "--retry", description = "Load the records that have become free.")
  private boolean retry;

  @Option(names = "--rates", description = "List the pass rates, by request and check.")
  private boolean rates;

  @Override
  public void run(Context context) {
    long changes =
        Stream.of(corrections != null, record != null, !discarded.isEmpty(), discardAll)
            .filter(given -> given)
            .count();
    boolean writes = changes > 0 || retry;
    UsageException.throwIf((record == null) != cells.isEmpty(), "--record and --set go together.");
    UsageException.throwIf(
        changes > 1, "Give only one of --correct, --record, --discard and --discard-all.");
    UsageException.throwIf(
        Stream.of(writes, rates, output.isGiven(), limit != null).filter(given -> given).count()
            > 1,
        "--rates, --output and --limit each take no other option.");
    UsageException.throwIf(limit != null && limit < 0, "--limit cannot be negative.");
    if (rates) {
      context.results().print(rateColumns(), context.warehouse().passRates(transfer));
      return;
    }
    ErrorStack stack = context.warehouse().errors(transfer);
    if (writes) {
      change(context, stack);
      finish(context, stack);
    } else if (output.isGiven()) {
      output.write(context, file -> file.writeHeld(stack.records()));
    } else {
      list(context.results(), stack.records());
    }
  }

  private void change(Context context, ErrorStack stack) {
    if (corrections != null) {
      try (InputFiles files = new InputFiles(context.invocation())) {
        long changed = stack.correct(fileOptions.input(files.all(List.of(corrections))));
        context.messages().say("Corrected " + records(changed) + ".");
      }
    } else if (record != null) {
      stack.correct(record, cells);
      context.messages().say("Corrected record " + record + ".");
    } else if (discardAll || !discarded.isEmpty()) {
      context
          .messages()
          .say(
              "Discarded "
                  + records(discardAll ? stack.discardAll() : stack.discard(discarded))
                  + ".");
    }
  }

  private void finish(Context context, ErrorStack stack) {
    if (retry) {
      List<Request> made = context.messages().during("retrying", stack::retry).requests();
      context.results().print(Layouts.receipt(), made);
      made.stream()
          .filter(request -> request.state() == Request.State.WAITING)
          .findFirst()
          .ifPresent(
              load ->
                  context
                      .messages()
                      .say(
                          "The load waits in the queue until 'afterimage activate "
                              + load.object()
                              + "'."));
    }
    long left = stack.records().count();
    context
        .messages()
        .say(
            "The stack holds "
                + records(left)
                + (retry || left == 0
                    ? "."
                    : ". --retry, or the transfer's next run, loads those that are free."));
  }

  private void list(Results results, Selection<HeldRecord> records) {
    Columns<List<@Nullable Object>> columns = new Columns<>();
    List<String> names = HeldRecord.columns(records.fields());
    for (int i = 0; i < names.size(); i++) {
      int position = i;
      columns = columns.and(names.get(i), values -> values.get(position));
    }
    try (Stream<HeldRecord> all = records.stream()) {
      Stream<List<@Nullable Object>> rows =
          (limit == null ? all : all.limit(limit)).map(HeldRecord::values);
      results.preview(columns, rows::iterator, limit == null ? Results.TABLE_ROWS : limit);
    }
  }

  private static Columns<PassRate> rateColumns() {
    return new Columns<PassRate>()
        .and("request", PassRate::request)
        .and("check", PassRate::check)
        .and("checked", PassRate::checked)
        .and("passed", PassRate::passed)
        .and("failed", PassRate::failed)
        // Rounded down, so that only a faultless request shows 100.
        .and(
            "percent",
            rate ->
                BigDecimal.valueOf(rate.rate()).movePointRight(2).setScale(2, RoundingMode.DOWN));
  }

  static String records(long count) {
    return count + (count == 1 ? " record" : " records");
  }
}

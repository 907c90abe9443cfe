package io.afterimage.internal.console.page;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.text;

import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.ErrorStack;
import io.afterimage.store.HeldRecord;
import io.afterimage.store.Selection;
import j2html.tags.DomContent;
import java.util.List;
import java.util.stream.Stream;

/** The error stacks, and one of them with its records. */
final class ErrorPages {
  private ErrorPages() {}

  static Screen all(Visit visit) {
    Health health = new Health(visit.warehouse());
    Grid<String> grid =
        new Grid<String>()
            .and("Transfer", name -> Ui.to(Site.errors(name), name))
            .and("Moves", name -> TransferPage.ends(health, health.transfer(name)))
            .number("Held", name -> health.held().get(name))
            .prose("The oldest", name -> oldestCause(visit.warehouse().errors(name)))
            .styled("Next", "end", name -> Ui.buttonTo(Site.errors(name), "Repair"));
    DomContent none =
        health.model().transfers().stream().anyMatch(transfer -> transfer.quality().errors() > 0)
            ? Ui.empty(
                "No record is held",
                "Every record has passed its checks, or has been repaired or discarded.",
                Ui.buttonTo(Site.QUALITY.url(), "See the pass rates"))
            : Ui.empty(
                "No transfer has an error stack",
                "As it is, one bad record fails its whole load. To load the good ones and hold the bad ones here, give the transfer a limit.",
                Ui.listing(
                    "transfers:\n  read_orders:\n    from: order_files\n    to: orders\n    errors: 100"));
    return Screen.of(
        Site.ERRORS,
        "Records that a transfer holds back until they are corrected or discarded.",
        Ui.box(Paged.of(visit, List.copyOf(health.held().keySet())).in(grid, none)));
  }

  static Screen stack(Visit visit) {
    Health health = new Health(visit.warehouse());
    TransferDefinition transfer = health.transfer(visit.path("transfer"));
    Selection<HeldRecord> records = visit.warehouse().errors(transfer.name()).records();
    Url url = Site.errors(transfer.name());
    long held = records.count();
    Grid<HeldRecord> grid =
        new Grid<HeldRecord>()
            .and("Record", record -> Ui.buttonTo(url.slash(record.id()), "Edit " + record.id()))
            .and("State", ErrorPages::state)
            .styled(
                "Why",
                "prose wide",
                record -> each(text(record.cause()), div(Ui.quiet(record.origin()))))
            .fields(
                records.fields(),
                (record, field) -> Ui.value(record.cells().get(field.name()), false));
    return Screen.in(
            Site.ERRORS,
            transfer.name(),
            TransferPage.ends(health, transfer),
            Upkeep.queue(visit, health.activity(transfer.to())),
            Ui.card(
                Wording.count(held, "record") + " held",
                Paged.of(visit, Paged.SIZE, most -> records.stream())
                    .in(grid, Ui.empty("The stack is empty", "This transfer holds nothing back."))))
        .offering(
            Ui.buttonTo(Site.transfer(transfer.name()), "Rules and checks"),
            iff(held > 0, visit.action(url.slash("retry"), "Retry all", "primary")));
  }

  static Outcome retry(Visit visit) {
    ErrorStack stack = visit.warehouse().errors(visit.path("transfer"));
    Url url = Site.errors(stack.transfer());
    return Outcome.attempt(
        url,
        "The retry failed",
        () -> {
          long before = stack.records().count();
          stack.retry();
          long left = stack.records().count();
          return new Outcome(
              url,
              left < before ? Tone.GOOD : Tone.WARN,
              left < before
                  ? Wording.count(before - left, "record") + " left the stack"
                  : "No record has come free",
              left == 0 ? "" : "Still held: " + Wording.number(left) + ". The list says why.");
        });
  }

  /** Points to a transfer's error stack, if that holds anything. */
  static DomContent heldBanner(Health health, String transfer) {
    Long held = health.held().get(transfer);
    return held == null
        ? each()
        : Ui.banner(
            Tone.WARN,
            transfer + " holds back " + Wording.count(held, "record"),
            "",
            Ui.buttonTo(Site.errors(transfer), "Repair"));
  }

  static DomContent state(HeldRecord record) {
    Tone tone =
        switch (record.state()) {
          case BAD -> Tone.BAD;
          case WAITING -> Tone.IDLE;
          case CORRECTED -> Tone.BUSY;
        };
    return Ui.badge(tone, Wording.capital(record.state()));
  }

  private static String oldestCause(ErrorStack stack) {
    try (Stream<HeldRecord> records = stack.records().stream()) {
      return records.findFirst().map(HeldRecord::cause).orElse("");
    }
  }
}

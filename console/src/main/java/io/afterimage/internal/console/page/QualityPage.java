package io.afterimage.internal.console.page;

import static j2html.TagCreator.a;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.PassRate;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The pass rates of the transfers' checks. */
final class QualityPage {
  private static final int TRANSFERS_A_PAGE = 10;
  private static final int RECENT_REQUESTS = 14;

  private record Tally(String check, String demand, List<PassRate> rates) {
    long checked() {
      return rates.stream().mapToLong(PassRate::checked).sum();
    }

    long failed() {
      return rates.stream().mapToLong(PassRate::failed).sum();
    }
  }

  private QualityPage() {}

  static Screen show(Visit visit) {
    List<TransferDefinition> checked =
        visit.warehouse().model().transfers().stream().filter(QualityPage::isChecked).toList();
    Paged<TransferDefinition> page = Paged.of(visit, TRANSFERS_A_PAGE, most -> checked.stream());
    return Screen.of(
        Site.QUALITY,
        "How many records pass each check. An object's Profile tab shows what its values look like.",
        each(page.items(), transfer -> checks(visit, transfer, transfer.name())),
        page.pager(),
        iff(
            checked.isEmpty(),
            Ui.box(
                Ui.empty(
                    "No checks yet",
                    "Give a transfer checks in the model file, and their pass rates show here. A profile helps to choose them.",
                    Ui.buttonTo(Site.OBJECTS.url(), "Choose an object to profile")))));
  }

  static boolean isChecked(TransferDefinition transfer) {
    return !transfer.quality().checks().isEmpty() || transfer.quality().errors() > 0;
  }

  static DomContent checks(Visit visit, TransferDefinition transfer, String title) {
    Map<String, List<PassRate>> rates =
        visit.warehouse().passRates(transfer.name()).stream()
            .collect(Collectors.groupingBy(PassRate::check));
    List<Tally> tallies = new ArrayList<>();
    if (transfer.quality().errors() > 0) {
      tallies.add(
          new Tally(
              PassRate.VALUES,
              "each value can be read, and fits",
              rates.getOrDefault(PassRate.VALUES, List.of())));
    }
    transfer
        .quality()
        .checks()
        .forEach(
            check ->
                tallies.add(
                    new Tally(
                        check.name(),
                        check.toString(),
                        rates.getOrDefault(check.name(), List.of()))));
    return Ui.card(
        title,
        each(
            Ui.to(Site.errors(transfer.name()), "Error stack"),
            Ui.quiet("·"),
            Ui.to(Site.object(transfer.to()).slash("profile"), "Profile of " + transfer.to())),
        new Grid<Tally>()
            .and("Check", tally -> strong(tally.check()))
            .prose("Demands", Tally::demand)
            .and("Pass rate", QualityPage::rate)
            .number("Checked", Tally::checked)
            .number("Failed", Tally::failed)
            .and("Recent requests", tally -> recent(transfer, tally.rates()))
            .of(tallies));
  }

  private static DomContent rate(Tally tally) {
    long passed = tally.checked() - tally.failed();
    return tally.checked() == 0
        ? Ui.quiet("no record yet")
        : each(
            Ui.meter(passed, tally.checked(), tone(tally.failed())),
            text(Wording.percent(passed, tally.checked())));
  }

  private static DomContent recent(TransferDefinition transfer, List<PassRate> rates) {
    return span(each(
            rates.subList(Math.max(0, rates.size() - RECENT_REQUESTS), rates.size()),
            rate ->
                a().withHref(Site.request(transfer.to(), rate.request()).toString())
                    .withClass(tone(rate.failed()).css())
                    .withTitle(
                        "Request "
                            + rate.request()
                            + ": "
                            + Wording.number(rate.failed())
                            + " of "
                            + Wording.number(rate.checked())
                            + " failed")))
        .withClass("strip");
  }

  private static Tone tone(long failed) {
    return failed == 0 ? Tone.GOOD : Tone.WARN;
  }
}

package io.afterimage.internal.console.page;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.li;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.ul;

import io.afterimage.chain.ChainRun;
import io.afterimage.chain.ChainStatus;
import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.flow.States.Arrear;
import io.afterimage.internal.console.flow.Verdict;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.store.Monitor.Backlog;
import io.afterimage.store.Monitor.Taker;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** What an operator should look at, the most urgent first, each with the way to deal with it. */
final class Attention {
  private static final int MOST_OF_A_KIND = 5;

  private final Visit visit;
  private final Health health;
  private final List<DomContent> items = new ArrayList<>();
  private int count;

  private Attention(Visit visit, Health health) {
    this.visit = visit;
    this.health = health;
  }

  static DomContent of(Visit visit, Health health) {
    return new Attention(visit, health).list();
  }

  private DomContent list() {
    add(
        health.chains().stream()
            .map(ChainStatus::lastRun)
            .filter(run -> run != null && run.isUnfinished())
            .toList(),
        this::failed,
        Site.CHAINS.url());
    add(List.copyOf(health.held().keySet()), this::held, Site.ERRORS.url());
    add(
        health.activities().values().stream()
            .flatMap(activity -> activity.backlogs().stream())
            .filter(backlog -> backlog.taker() != Taker.SUBSCRIBER)
            .sorted(Comparator.comparing(Backlog::since))
            .toList(),
        this::waiting,
        Site.OBJECTS.url());
    add(health.states().arrears(), this::arrear, Site.OBJECTS.url());
    return items.isEmpty()
        ? Ui.banner(
            Tone.GOOD,
            "Nothing needs attention",
            "No chain's last run has failed, no record is held, and no file, load or rebuild waits.")
        : Ui.card("Needs attention (" + count + ")", ul().with(items).withClass("tasks"));
  }

  private <T> void add(List<T> all, Function<T, DomContent> item, Url rest) {
    count += all.size();
    all.stream().limit(MOST_OF_A_KIND).map(item).forEach(items::add);
    if (all.size() > MOST_OF_A_KIND) {
      items.add(
          li(span(), Ui.to(rest, "and " + (all.size() - MOST_OF_A_KIND) + " more like these")));
    }
  }

  private DomContent failed(ChainRun run) {
    return item(
        new Verdict(Tone.BAD, run.state() == ChainRun.State.FAILED ? "Failed" : "Stopped"),
        each(strong("Chain " + run.chain()), Ui.quiet(" · "), visit.moments().at(run.started())),
        Objects.requireNonNullElse(run.error(), ""),
        Ui.buttonTo(Site.run(run.id()), "Open the run").withClass("button primary"));
  }

  private DomContent held(String transfer) {
    return item(
        new Verdict(Tone.WARN, "Held"),
        strong(
            transfer
                + " holds back "
                + Wording.count(health.held().getOrDefault(transfer, 0L), "record")),
        health.transfer(transfer).to() + " lacks them until they are corrected and retried.",
        Ui.buttonTo(Site.errors(transfer), "Repair"));
  }

  private DomContent waiting(Backlog backlog) {
    String since = "The oldest has waited " + visit.moments().age(backlog.since()) + ".";
    if (backlog.taker() == Taker.ACTIVATION) {
      return item(
          new Verdict(Tone.BUSY, "Waiting"),
          strong(
              backlog.name()
                  + " has "
                  + Wording.count(backlog.requests(), "load")
                  + " to activate"),
          since,
          Ui.buttonTo(Site.object(backlog.name()), "Open"));
    }

    return item(
        new Verdict(Tone.BUSY, "Behind"),
        strong(Upkeep.lack(health, backlog)),
        since,
        Upkeep.refreshButton(visit, health.transfer(backlog.name()).to()));
  }

  private DomContent arrear(Arrear arrear) {
    Tone tone = arrear.verdict().tone();
    return item(
        new Verdict(tone, tone == Tone.BAD ? "Blocked" : "Behind"),
        strong(arrear.title()),
        arrear.detail(),
        Ui.buttonTo(health.pageOf(arrear.cause()), "Open"));
  }

  private static DomContent item(
      Verdict verdict, DomContent title, String detail, DomContent action) {
    return li(verdict.badge(), div(title, Ui.message(detail)), div(action).withClass("tools"))
        .withClass(verdict.tone().css());
  }
}

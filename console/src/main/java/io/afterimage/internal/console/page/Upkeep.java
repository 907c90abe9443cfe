package io.afterimage.internal.console.page;

import static j2html.TagCreator.each;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.Monitor.Activity;
import io.afterimage.store.Monitor.Backlog;
import io.afterimage.store.Monitor.Taker;
import io.afterimage.store.Progress;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import io.afterimage.store.StandardStore;
import j2html.tags.DomContent;
import java.util.function.Supplier;

/** Activating and refreshing: their buttons, and what those do. */
final class Upkeep {
  /** Names the store's last request when the guard spoke, so that the leave covers no later one. */
  private static final String MASS_DELETE = "mass-delete";

  private Upkeep() {}

  static DomContent refreshAllButton(Visit visit) {
    return visit.action(Url.of("/refresh"), "Refresh all objects", "");
  }

  static DomContent refreshButton(Visit visit, String object) {
    return visit
        .action(Site.object(object).slash("refresh"), "Refresh " + object, "")
        .withTitle("First runs the transfers, and activates the loads, of all that lies upstream");
  }

  /** Tells of the loads in an object's queue, if there are any, and offers to activate them. */
  static DomContent queue(Visit visit, Activity activity) {
    Url activate = Site.object(activity.object()).slash("activate");
    return each(
        activity.backlogs().stream()
            .filter(backlog -> backlog.taker() == Taker.ACTIVATION)
            .map(
                queue ->
                    Ui.banner(
                        Tone.BUSY,
                        activity.object()
                            + " has "
                            + Wording.count(queue.requests(), "load")
                            + " waiting",
                        "What waits ("
                            + Wording.count(queue.records(), "record")
                            + ") takes effect when the store is activated.",
                        Ui.buttonTo(
                            Site.object(activity.object()).slash("requests"), "See the requests"),
                        hasLeave(visit, activity)
                            ? visit.action(
                                activate.with(MASS_DELETE, lastOf(activity)),
                                "Activate, and allow the mass deletion",
                                "danger")
                            : visit.action(activate, "Activate", "primary"))));
  }

  /** Tells of the targets that lack some of an object's requests, and offers to refresh them. */
  static DomContent behind(Visit visit, Health health, Activity activity) {
    return each(
        activity.backlogs().stream()
            .filter(backlog -> backlog.taker() == Taker.TRANSFER)
            .map(
                backlog ->
                    Ui.banner(
                        Tone.BUSY,
                        lack(health, backlog),
                        "",
                        refreshButton(visit, health.transfer(backlog.name()).to()))));
  }

  /** Tells of the changed rules and unread files of an object or a source. */
  static DomContent arrears(Visit visit, Health health, String node) {
    return each(
        health.states().arrears().stream()
            .filter(arrear -> arrear.object().equals(node) || arrear.cause().equals(node))
            .map(
                arrear ->
                    Ui.banner(
                        arrear.verdict().tone(),
                        arrear.title(),
                        arrear.detail(),
                        arrear.cause().equals(node)
                            ? refreshButton(visit, arrear.object())
                            : Ui.buttonTo(health.pageOf(arrear.cause()), "See the files"))));
  }

  /** What a transfer's backlog means for its target. */
  static String lack(Health health, Backlog backlog) {
    TransferDefinition transfer = health.transfer(backlog.name());
    return transfer.to()
        + " lacks "
        + Wording.count(backlog.requests(), "request")
        + " of "
        + transfer.from();
  }

  static Outcome activate(Visit visit) {
    StandardStore store = visit.warehouse().standardStore(visit.path("object"));
    Url page = Site.object(store.name());
    Activity activity = new Health(visit.warehouse()).activity(store.name());
    try {
      return Outcome.done(
          page, "Activated", store.activate(hasLeave(visit, activity), Progress.NONE));
    } catch (RefusedException refusal) {
      // The guard can be lifted only from the page that shows what it has to say.
      Url next =
          refusal.code() == ErrorCode.MASS_DELETE ? page.with(MASS_DELETE, lastOf(activity)) : page;
      return new Outcome(
          next, Tone.BAD, "The activation was refused", String.valueOf(refusal.getMessage()));
    }
  }

  static Outcome refresh(Visit visit) {
    String object = visit.path("object");
    return refreshed(Site.object(object), () -> visit.warehouse().refresh(object));
  }

  static Outcome refreshAll(Visit visit) {
    return refreshed(Site.OVERVIEW.url(), visit.warehouse()::refresh);
  }

  private static boolean hasLeave(Visit visit, Activity activity) {
    return visit.param(MASS_DELETE).equals(Long.toString(lastOf(activity)));
  }

  private static long lastOf(Activity activity) {
    Request last = activity.last();
    return last == null ? 0 : last.id();
  }

  private static Outcome refreshed(Url page, Supplier<Receipt> refresh) {
    return Outcome.attempt(
        page, "The refresh did not finish", () -> Outcome.done(page, "Refreshed", refresh.get()));
  }
}

package io.afterimage.internal.console.page;

import static j2html.TagCreator.each;
import static j2html.TagCreator.text;

import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.FolderOrigin;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.Counts;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import io.afterimage.store.ReversibleStore;
import io.afterimage.store.RollbackPreview;
import j2html.tags.DomContent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Shows what a rollback will change and what lies downstream, and only then acts. */
final class RollbackPage {
  private static final String AND_LATER = "and-later";

  /** The object's last request when the preview was made. */
  private static final String SEEN = "seen";

  private static final int SAMPLE_KEYS = 10;

  private RollbackPage() {}

  static Screen show(Visit visit) {
    Subject subject = Subject.of(visit);
    Request request = subject.request(visit.pathNumber("request"));
    Map<String, Url> extents = new LinkedHashMap<>();
    extents.put("Only this one", visit.here().with(AND_LATER, null));
    extents.put("With all later ones", visit.here().with(AND_LATER, true));
    return subject
        .belowRequests(
            "Roll back " + request.kind() + " " + request.id(),
            text("A preview. Nothing has changed yet."),
            visit.mayAct()
                ? visit.unlessRefused(
                    "This rollback would be refused", () -> preview(subject, request))
                : withoutDryRun(subject, request))
        .offering(
            Ui.tabs(
                "switch",
                extents,
                List.copyOf(extents.keySet()).get(visit.says(AND_LATER) ? 1 : 0)));
  }

  static Outcome rollBack(Visit visit) {
    Subject subject = Subject.of(visit);
    long request = visit.pathNumber("request");
    ReversibleStore store = visit.warehouse().store(subject.name(), ReversibleStore.class);
    long seen = visit.number(SEEN, 0);
    return Outcome.attempt(
        visit.here().with(SEEN, null),
        "Nothing was rolled back",
        () -> {
          Receipt receipt = store.rollbackAsPreviewed(request, visit.says(AND_LATER), seen);
          return Outcome.done(
              Site.object(subject.name()), "Request " + request + " was rolled back", receipt);
        });
  }

  /** A dry run makes the store's writers wait, which a reader must not be able to do. */
  private static DomContent withoutDryRun(Subject subject, Request request) {
    Visit visit = subject.visit();
    return each(
        Ui.banner(
            Tone.IDLE,
            "Only an operator sees what would change",
            "That takes a dry run, during which nothing can be written to " + subject.name() + "."),
        downstream(subject, new Health(visit.warehouse())),
        requests(visit, "The request", List.of(request)));
  }

  private static DomContent preview(Subject subject, Request request) {
    Visit visit = subject.visit();

    RollbackPreview preview =
        visit
            .warehouse()
            .store(subject.name(), ReversibleStore.class)
            .previewRollback(request.id(), visit.says(AND_LATER), SAMPLE_KEYS);
    Health health = new Health(visit.warehouse());
    Counts counts = preview.counts();
    List<RowChange> sample = RowChange.of(preview.sample().stream()).toList();
    return each(
        Ui.banner(
            Tone.WARN,
            "This takes "
                + Wording.count(preview.takenOut().size(), "request")
                + " out of "
                + subject.name(),
            consequence(subject, preview)
                + (health.into(subject.name()).stream()
                        .allMatch(transfer -> readsFiles(health, transfer))
                    ? ""
                    : " What a transfer took from a store or a database comes again with its next run, so correct that too."),
            Ui.buttonTo(subject.url("requests"), "Cancel"),
            visit.action(visit.here().with(SEEN, preview.lastRequest()), "Roll back", "danger")),
        counts == null
            ? Ui.stats(
                Ui.stat(
                    "Records removed",
                    Wording.number(preview.takenOut().stream().mapToLong(Request::records).sum()),
                    ""))
            : Ui.stats(RequestPages.changeStats(counts)),
        counts == null || sample.isEmpty()
            ? each()
            : Ui.card(
                "What will change",
                Ui.quiet(
                    Wording.number(sample.size())
                        + " of "
                        + Wording.count(
                            counts.added() + counts.changed() + counts.deleted(), "row")),
                RowChange.grid(subject).of(sample)),
        downstream(subject, health),
        requests(visit, "Taken out", preview.takenOut()),
        requests(visit, "Restored", preview.restored()));
  }

  private static String consequence(Subject subject, RollbackPreview preview) {
    if (!subject.hasHistory()) {
      return "Their records are removed for good. To have them back, load them again.";
    }
    return preview.takenOut().stream()
        .map(
            request ->
                request.state() == Request.State.WAITING
                    ? "A waiting load leaves the queue for good."
                    : "The change is logged like any other, so what lies downstream is corrected by its next delta.")
        .distinct()
        .collect(Collectors.joining(" "));
  }

  /** A file whose load was rolled back is not read again. */
  private static boolean readsFiles(Health health, TransferDefinition transfer) {
    return health
        .source(transfer.from())
        .filter(source -> source.origin() instanceof FolderOrigin && source.staging() == null)
        .isPresent();
  }

  private static DomContent downstream(Subject subject, Health health) {

    return Ui.beside(
        Ui.card("Downstream", FlowPage.impact(health, subject.name())),
        ObjectPage.readers(subject.size().readers()));
  }

  private static DomContent requests(Visit visit, String title, List<Request> requests) {
    return requests.isEmpty()
        ? each()
        : Ui.card(
            title,
            Ui.quiet(
                requests.size() > Paged.SIZE
                    ? "the first " + Paged.SIZE + " of " + Wording.number(requests.size())
                    : ""),
            RequestViews.grid(visit, false).of(requests.stream().limit(Paged.SIZE).toList()));
  }
}

package io.afterimage.internal.console.page;

import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.text;

import io.afterimage.ModelFile;
import io.afterimage.internal.console.flow.FlowGraph;
import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Model;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.Monitor.Activity;
import io.afterimage.store.Request;
import io.afterimage.store.StoreStatus;
import j2html.tags.DomContent;
import java.util.List;

/** What an object is, where it stands, and how it is defined. */
final class ObjectPage {
  private ObjectPage() {}

  static Screen show(Visit visit) {
    Subject subject = Subject.of(visit);
    Health health = new Health(visit.warehouse());
    String name = subject.name();
    Subject.Size size = subject.size();
    Activity activity = health.activity(name);
    Request last = activity.last();
    List<TransferDefinition> into = health.into(name);
    FlowGraph around = health.graph().around(name);
    return subject
        .tab(
            "About",
            RunPage.failures(health, name),
            Upkeep.queue(visit, activity),
            Upkeep.arrears(visit, health, name),
            Upkeep.behind(visit, health, activity),
            each(into, transfer -> ErrorPages.heldBanner(health, transfer.name())),
            Ui.stats(
                Ui.stat("State", health.states().ofNode(name).badge(), ""),
                Ui.stat(size.noun(), Wording.number(size.rows()), ""),
                Ui.stat(
                    "Last request",
                    last == null ? text("None") : visit.moments().at(last.committed()),
                    ""),
                Ui.stat("Delta readers", Wording.number(size.readers().size()), "")),
            Ui.card(
                "Documentation",
                each(
                    Ui.padded(
                        each(
                            Documentation.of(subject.definition(), health),
                            sentence -> p(sentence))),
                    Documentation.fields(subject.definition().type())
                        .styled(
                            "Comes from", "prose", field -> origins(health.model(), into, field))
                        .of(subject.definition().fields()))),
            iff(!around.edges().isEmpty(), FlowPage.drawing(around, health, name)),
            readers(size.readers()))
        .offering(iff(!into.isEmpty(), Upkeep.refreshButton(visit, name)));
  }

  static Screen definition(Visit visit) {
    Subject subject = Subject.of(visit);
    return subject.tab(
        "Definition", yaml(visit.warehouse().model().defining(subject.definition())));
  }

  static DomContent yaml(Model model) {
    return Ui.card("In the model file", Ui.listing(ModelFile.write(model)));
  }

  static DomContent readers(List<StoreStatus.Subscriber> readers) {
    return readers.isEmpty()
        ? each()
        : Ui.card(
            "Delta readers",
            new Grid<StoreStatus.Subscriber>()
                .and(
                    "Name",
                    reader ->
                        reader.isTransfer()
                            ? Ui.to(Site.transfer(reader.name()), reader.name())
                            : text(reader.name()))
                .words("Kind", reader -> reader.isTransfer() ? "Transfer" : "Subscriber")
                .words(
                    "Has read",
                    reader ->
                        reader.acknowledged() == null
                            ? "nothing yet"
                            : "through request " + reader.acknowledged())
                .number("Images to come", StoreStatus.Subscriber::pendingImages)
                .of(readers));
  }

  private static DomContent origins(
      Model model, List<TransferDefinition> into, FieldDefinition field) {
    return each(
        into,
        transfer ->
            iff(
                TransferPage.ruleOf(model, transfer, field),
                rule ->
                    div(
                        code(rule),
                        Ui.quiet(" by "),
                        Ui.to(Site.transfer(transfer.name()), transfer.name()))));
  }
}

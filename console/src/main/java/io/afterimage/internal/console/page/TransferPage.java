package io.afterimage.internal.console.page;

import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.flow.Verdict;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.Cleansing;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Model;
import io.afterimage.model.Rule;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.TransferDefinition;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A transfer's rules, cleansing and checks. */
final class TransferPage {
  private TransferPage() {}

  static Screen show(Visit visit) {
    Health health = new Health(visit.warehouse());
    TransferDefinition transfer = health.transfer(visit.path("transfer"));
    Model model = health.model();
    List<FieldDefinition> fields = visit.warehouse().store(transfer.to()).definition().fields();
    Verdict verdict = health.states().ofTransfer(transfer.name());
    return Screen.in(
            Site.FLOW,
            transfer.name(),
            each(iff(verdict.tone() != Tone.GOOD, verdict.badge()), ends(health, transfer)),
            RunPage.failures(health, transfer.to()),
            ErrorPages.heldBanner(health, transfer.name()),
            Ui.card(
                "Rules",
                each(
                    Ui.padded(p(Documentation.of(transfer))),
                    new Grid<FieldDefinition>()
                        .and("Field of " + transfer.to(), field -> strong(field.name()))
                        .and("Type", field -> code(field.type().toString()))
                        .styled(
                            "Comes from",
                            "prose",
                            field ->
                                ruleOf(model, transfer, field)
                                    .<DomContent>map(rule -> code(rule))
                                    .orElse(Ui.quiet("not written")))
                        .of(fields))),
            iff(!transfer.quality().cleansing().isEmpty(), cleansing(transfer)),
            QualityPage.isChecked(transfer)
                ? QualityPage.checks(visit, transfer, "Checks")
                : each())
        .offering(
            Ui.buttonTo(Site.flow(transfer.to()), "Lineage"),
            Upkeep.refreshButton(visit, transfer.to()));
  }

  static DomContent ends(Health health, TransferDefinition transfer) {
    return each(
        text("From "),
        Ui.to(health.pageOf(transfer.from()), transfer.from()),
        text(" to "),
        Ui.to(Site.object(transfer.to()), transfer.to()));
  }

  /** The rule by which a transfer writes a field of its target, if it does. */
  static Optional<String> ruleOf(Model model, TransferDefinition transfer, FieldDefinition field) {
    Rule rule = transfer.map().get(field.name());
    if (rule != null) {
      return Optional.of(rule.toString());
    }
    if (transfer.step() != null) {
      return Optional.of(field.name() + " after its step");
    }
    List<FieldDefinition> offered = fieldsOf(model, transfer.from());
    return offered.isEmpty() || offered.stream().anyMatch(one -> one.name().equals(field.name()))
        ? Optional.of(transfer.from() + "." + field.name())
        : Optional.empty();
  }

  /** Those of a store or a source; none if a source has whatever fields its target has. */
  private static List<FieldDefinition> fieldsOf(Model model, String name) {
    for (SourceDefinition source : model.sources()) {
      if (source.name().equals(name)) {
        return source.staging() == null ? source.fields() : fieldsOf(model, source.staging());
      }
    }
    return model.stores().stream()
        .filter(store -> store.name().equals(name))
        .flatMap(store -> store.fields().stream())
        .toList();
  }

  private static DomContent cleansing(TransferDefinition transfer) {
    return Ui.card(
        "Cleansing",
        new Grid<Map.Entry<String, List<Cleansing>>>()
            .and("Field of " + transfer.from(), steps -> strong(steps.getKey()))
            .prose(
                "Steps",
                steps ->
                    Wording.cut(
                        steps.getValue().stream()
                            .map(Object::toString)
                            .collect(Collectors.joining(", then ")),
                        1000))
            .of(List.copyOf(transfer.quality().cleansing().entrySet())));
  }
}

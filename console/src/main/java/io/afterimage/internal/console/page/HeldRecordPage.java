package io.afterimage.internal.console.page;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.textarea;

import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.internal.console.view.Url;
import io.afterimage.store.ErrorStack;
import io.afterimage.store.HeldRecord;
import j2html.tags.DomContent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Edits or discards one held record. */
final class HeldRecordPage {
  /** Keeps the names of fields apart from those of the buttons. */
  private static final String CELL = "cell.";

  private static final String RETRY = "retry";

  private HeldRecordPage() {}

  static Screen show(Visit visit) {
    ErrorStack stack = visit.warehouse().errors(visit.path("transfer"));
    HeldRecord record = stack.record(visit.pathNumber("record"));
    Url url = Site.errors(stack.transfer()).slash(record.id());
    return Screen.in(
            Site.ERRORS,
            "Record " + record.id(),
            each(ErrorPages.state(record), text(record.origin())),
            Ui.banner(
                record.state() == HeldRecord.State.BAD ? Tone.BAD : Tone.IDLE,
                "Why it is held",
                record.cause()),
            Ui.card(
                "Its cells",
                form(
                        div(
                                each(
                                    stack.records().fields(),
                                    field ->
                                        cell(
                                            field.name(),
                                            field.name() + " · " + field.type(),
                                            record.cells().get(field.name(), String.class))),
                                cell(
                                    HeldRecord.MODE,
                                    "record mode · empty for an after image",
                                    record.mode()))
                            .withClass("padded editor"),
                        div(div(
                                    visit
                                        .submit("Save and retry", "primary")
                                        .withName(RETRY)
                                        .withValue("true"),
                                    visit.submit("Save", ""))
                                .withClass("tools"))
                            .withClass("pager"))
                    .withMethod("post")
                    .withAction(url.toString())),
            details(
                summary("Discard this record"),
                Ui.banner(
                    Tone.WARN,
                    "This cannot be undone",
                    "The record never reaches its target. Later records of its key come free at the next retry.",
                    visit.action(url.slash("discard"), "Discard for good", "danger"))))
        .under(Site.errors(stack.transfer()), stack.transfer());
  }

  static Outcome correct(Visit visit) {
    return change(
        visit,
        "saved",
        (stack, id) -> {
          Map<String, String> edits = edits(visit, stack.record(id));
          if (!edits.isEmpty()) {
            stack.correct(id, edits);
          }
        });
  }

  static Outcome discard(Visit visit) {
    return change(visit, "discarded", (stack, id) -> stack.discard(List.of(id)));
  }

  private static Outcome change(Visit visit, String done, BiConsumer<ErrorStack, Long> change) {
    ErrorStack stack = visit.warehouse().errors(visit.path("transfer"));
    long id = visit.pathNumber("record");
    Url list = Site.errors(stack.transfer());
    return Outcome.attempt(
        list,
        "Record " + id + " was not " + done,
        () -> {
          change.accept(stack, id);
          return visit.says(RETRY)
              ? ErrorPages.retry(visit)
              : new Outcome(
                  list,
                  Tone.GOOD,
                  "Record " + id + " was " + done,
                  "A retry, or the transfer's next run, loads what has come free.");
        });
  }

  /** Only the cells that were edited: a browser rewrites the line ends of all that it sends. */
  private static Map<String, String> edits(Visit visit, HeldRecord record) {
    Map<String, @Nullable Object> cells = record.cells().toMap();
    cells.put(HeldRecord.MODE, record.mode());
    Map<String, String> edits = new HashMap<>();
    cells.forEach(
        (name, held) -> {
          String sent = visit.request().formParam(CELL + name);
          if (sent != null
              && !withPlainLineEnds(sent).equals(withPlainLineEnds(Objects.toString(held, "")))) {
            edits.put(name, withPlainLineEnds(sent));
          }
        });
    return edits;
  }

  private static DomContent cell(String name, String label, @Nullable String value) {
    String text = Objects.toString(value, "");
    // A browser drops line breaks from an input, and the first one from a text area.
    return Ui.field(
        label,
        withPlainLineEnds(text).contains("\n")
            ? textarea("\n" + text).withName(CELL + name).withRows("3")
            : Ui.textInput(CELL + name, text, ""));
  }

  private static String withPlainLineEnds(String text) {
    return text.replaceAll("\r\n?", "\n");
  }
}

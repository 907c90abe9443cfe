package io.afterimage.internal.console.view;

import static j2html.TagCreator.a;
import static j2html.TagCreator.code;
import static j2html.TagCreator.dd;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.dt;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.header;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.option;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.section;
import static j2html.TagCreator.select;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import io.afterimage.export.Cells;
import j2html.tags.DomContent;
import j2html.tags.specialized.ATag;
import j2html.tags.specialized.DivTag;
import j2html.tags.specialized.FormTag;
import j2html.tags.specialized.InputTag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The small parts of every page. */
public final class Ui {
  private static final int CELL_CHARACTERS = 200;
  private static final Pattern COMMAND = Pattern.compile("(?<= )`([a-z][\\w -]{1,60})`");

  private Ui() {}

  /** A link. */
  public static ATag to(Url url, String text) {
    return a(text).withHref(url.toString());
  }

  /** A link that looks like a button. */
  public static ATag buttonTo(Url url, String text) {
    return to(url, text).withClass("button");
  }

  /** A state, in words and in colour. */
  public static DomContent badge(Tone tone, String text) {
    return span(text).withClasses("badge", tone.css());
  }

  /** Words that matter less. */
  public static DomContent quiet(String text) {
    return span(text).withClass("quiet");
  }

  /** A box with a heading. */
  public static DomContent card(String title, DomContent content) {
    return card(title, each(), content);
  }

  /** A box with something beside its heading. */
  public static DomContent card(String title, DomContent beside, DomContent content) {
    return box(header(h2(title), div(beside).withClass("tools")), content);
  }

  /** A card without a heading. */
  public static DomContent box(DomContent... content) {
    return section(content).withClass("card");
  }

  /** Content that keeps its distance from the edges of a card. */
  public static DivTag padded(DomContent... content) {
    return div(content).withClass("padded");
  }

  /** Cards side by side, as far as there is room. */
  public static DomContent beside(DomContent... cards) {
    return div(cards).withClass("beside");
  }

  /** Says why nothing is here, and what to do next. */
  public static DomContent empty(String title, String next, DomContent... more) {
    return div(h3(title), p(next)).with(more).withClass("empty");
  }

  /** Text whose lines and spaces count. */
  public static DomContent listing(String text) {
    return pre(text).withClass("listing").withTabindex(0);
  }

  /** A message that stands out, with what can be done about it. */
  public static DomContent banner(Tone tone, String title, String detail, DomContent... actions) {
    return div(
            div(strong(title), iff(!detail.isEmpty(), message(detail))),
            div(actions).withClass("tools"))
        .withClasses("banner", tone.css())
        .attr("role", tone == Tone.BAD ? "alert" : "status");
  }

  /** A message of the library, which puts commands between backticks. */
  public static DomContent message(String text) {
    Matcher command = COMMAND.matcher(text);
    List<DomContent> parts = new ArrayList<>();
    int end = 0;
    for (; command.find(); end = command.end()) {
      parts.addAll(List.of(text(text.substring(end, command.start())), code(command.group(1))));
    }
    return p().with(parts).withText(text.substring(end));
  }

  /** Key figures in a row. */
  public static DomContent stats(DomContent... stats) {
    return dl(stats).withClass("stats");
  }

  /** One key figure. */
  public static DomContent stat(String label, String value, String note) {
    return stat(label, text(value), note);
  }

  /** One key figure that is more than text. */
  public static DomContent stat(String label, DomContent value, String note) {
    return div(dt(label), dd(value), iff(!note.isEmpty(), dd(note).withClass("note")));
  }

  /** Links to the views of one thing, by title. */
  public static DomContent tabs(String css, Map<String, Url> views, String current) {
    return nav(each(
            views.entrySet(),
            view ->
                to(view.getValue(), view.getKey())
                    .condAttr(view.getKey().equals(current), "aria-current", "page")))
        .withClass(css);
  }

  /** A form that only asks. */
  public static FormTag search(Url url, DomContent... fields) {
    return form(fields).withMethod("get").withAction(url.toString()).withClass("fields");
  }

  /** A control with its label. */
  public static DomContent field(String label, DomContent control) {
    return label(span(label), control).withClass("field");
  }

  /** A line of text to type. */
  public static InputTag textInput(String name, String value, String placeholder) {
    return input()
        .withType("text")
        .withName(name)
        .withValue(value)
        .withPlaceholder(placeholder)
        .attr("spellcheck", "false");
  }

  /** A value that a form carries along. */
  public static DomContent hidden(String name, Object value) {
    return input().withType("hidden").withName(name).withValue(value.toString());
  }

  /** A choice among values; the empty one is called "none". */
  public static DomContent choice(String name, List<String> values, String chosen) {
    return select(
            each(
                values,
                value ->
                    option(value.isEmpty() ? "none" : value)
                        .withValue(value)
                        .withCondSelected(value.equals(chosen))))
        .withName(name);
  }

  /** A stored value, cut if it is long. A figure gets separators; a key or a year must not. */
  public static DomContent value(@Nullable Object value, boolean isFigure) {
    if (isFigure && value instanceof Number number) {
      return text(Wording.number(number));
    }
    String text = Cells.text(value);
    return text == null
        ? span("–").withClass("quiet").withTitle("empty")
        : span(Wording.cut(text, CELL_CHARACTERS)).withClass("value");
  }

  /** A part of a whole, as a bar. */
  public static DomContent meter(long part, long whole, Tone tone) {
    return span(span().withStyle("width:" + Shape.percent(whole == 0 ? 0 : (double) part / whole)))
        .withClasses("meter", tone.css())
        .attr("aria-hidden", "true");
  }

  /** The way to the pages before and after, where there are any. */
  public static DomContent pager(String where, @Nullable Url back, @Nullable Url on) {
    return nav(
            quiet(where),
            div(
                    back == null ? null : buttonTo(back, "← Previous").withRel("prev"),
                    on == null ? null : buttonTo(on, "Next →").withRel("next"))
                .withClass("tools"))
        .withClass("pager")
        .attr("aria-label", "Pages");
  }
}

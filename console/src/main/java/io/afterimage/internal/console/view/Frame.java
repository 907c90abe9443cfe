package io.afterimage.internal.console.view;

import static j2html.TagCreator.a;
import static j2html.TagCreator.aside;
import static j2html.TagCreator.body;
import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.footer;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.head;
import static j2html.TagCreator.header;
import static j2html.TagCreator.html;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.link;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static j2html.TagCreator.title;

import io.afterimage.server.Access;
import io.afterimage.server.Pages;
import io.javalin.http.Context;
import j2html.TagCreator;
import j2html.tags.DomContent;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds every page.
 *
 * @param warehouse what the warehouse is called
 * @param zone that of the times shown
 */
public record Frame(String warehouse, ZoneId zone) {
  /** Stored text cannot look like this, since its quotes are escaped. */
  private static final Pattern OWN_LINK =
      Pattern.compile(" (?:href|action)=\"(?=/)(?!" + Pages.ASSETS + ")");

  /** A page for someone who is signed in, perhaps with the outcome of what they just did. */
  public String around(Screen screen, Access access, DomContent notice) {
    return document(
        screen.title(),
        a("Skip to content").withHref("#content").withClass("skip"),
        aside(brand(), sections(screen.section()), session(access)),
        main(
                header(
                        div(
                            iff(
                                !screen.trail().isEmpty(),
                                nav()
                                    .with(screen.trail())
                                    .withClass("trail")
                                    .attr("aria-label", "Path")),
                            h1(screen.title()),
                            div(screen.lead()).withClass("lead")),
                        div(screen.actions()).withClass("tools"))
                    .withClass("top"),
                notice,
                screen.content())
            .withId("content"));
  }

  /** A page for anyone, which tells nothing of the warehouse. */
  public static String alone(String title, DomContent... content) {
    return document(
        title,
        main(brand(), div(h1(title)).with(content).withClass("card padded")).withClass("alone"));
  }

  /** Answers a request with a page, whose links and forms stay within the session. */
  public static void send(Context request, String page) {
    String rooted = OWN_LINK.matcher(page).replaceAll("$0" + Pages.root(request));
    request.contentType("text/html; charset=utf-8").result(rooted.getBytes(StandardCharsets.UTF_8));
  }

  private static String document(String title, DomContent... content) {
    return TagCreator.document(
        html(
                head(
                    meta().withCharset("utf-8"),
                    meta().withName("viewport").withContent("width=device-width, initial-axis=1"),
                    title(title + " · Afterimage"),
                    link().withRel("icon").withHref(Pages.ASSETS + "mark.svg"),
                    link().withRel("stylesheet").withHref(Pages.ASSETS + "console.css")),
                body(content))
            .withLang("en"));
  }

  private static DomContent brand() {
    return a(TagCreator.img().withSrc(Pages.ASSETS + "mark.svg").withAlt(""), text("Afterimage"))
        .withHref("/")
        .withClass("brand");
  }

  private static DomContent sections(@Nullable Site current) {
    return nav(each(
            List.of(Site.values()),
            section ->
                a(Shape.icon(section.icon), text(section.title))
                    .withHref(section.url().toString())
                    .condAttr(section == current, "aria-current", "page")))
        .attr("aria-label", "Sections");
  }

  private DomContent session(Access access) {
    return footer(
        strong(warehouse).withTitle(warehouse),
        span("Times in " + (zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.getId())),
        form(span(access == Access.OPERATOR ? "Operator" : "Read-only"), button("Sign out"))
            .withMethod("post")
            .withAction(Pages.SIGN_OUT));
  }
}

package io.afterimage.console;

import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;

import io.afterimage.internal.console.page.Routes;
import io.afterimage.internal.console.view.Frame;
import io.afterimage.internal.console.view.Screen;
import io.afterimage.internal.console.view.Site;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Ui;
import io.afterimage.server.Access;
import io.afterimage.server.Pages;
import io.afterimage.server.Problem;
import io.afterimage.store.Storage;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.staticfiles.Location;
import j2html.tags.DomContent;
import java.time.Clock;
import java.util.List;

/**
 * The web pages of a warehouse, for a server to show.
 *
 * <pre>{@code
 * Server.start(warehouse, options, new Console(warehouse, "production", Clock.systemDefaultZone()))
 * }</pre>
 */
public final class Console implements Pages {
  private final Frame frame;
  private final Routes routes;

  /**
   * The pages of an open warehouse.
   *
   * @param name what the pages call it
   * @param clock tells the time, and the zone in which times are shown
   */
  public Console(Storage warehouse, String name, Clock clock) {
    this.frame = new Frame(name, clock.getZone());
    this.routes = new Routes(warehouse, frame, clock);
  }

  @Override
  public void mount(JavalinConfig config) {
    config.staticFiles.add(
        files -> {
          files.hostedPath = ASSETS.substring(0, ASSETS.length() - 1);
          files.directory = "/io/afterimage/console/assets";
          files.location = Location.CLASSPATH;
        });
    routes.mount(config.routes);
  }

  @Override
  public void signIn(Context request, String next, boolean refused) {
    Frame.send(
        request,
        Frame.alone(
            "Sign in",
            iff(
                refused,
                Ui.banner(
                    Tone.BAD,
                    "That did not sign you in",
                    "The token is wrong, or the link has been used or has expired.")),
            form(
                    Ui.hidden("next", next),
                    Ui.field(
                        "Token",
                        input()
                            .withType("password")
                            .withName("token")
                            .isRequired()
                            .isAutofocus()
                            .attr("autocomplete", "current-password")),
                    button("Sign in").withClass("primary"))
                .withMethod("post")
                .withAction(SIGN_IN),
            p("When it starts, afterimage serve names the files that hold the tokens. The read-only token shows the pages, and changes nothing.")
                .withClass("quiet")));
  }

  @Override
  public void problem(Context request, Problem problem) {
    String title =
        switch (problem.status()) {
          case 404 -> "Not found";
          case 403 -> "Not allowed";
          case 503 -> "The warehouse is busy";
          default -> problem.status() < 500 ? "That cannot be done" : "Something failed";
        };
    DomContent cause = Ui.banner(Tone.BAD, problem.code(), problem.message());
    DomContent home = Ui.buttonTo(Site.OVERVIEW.url(), "Go to the overview");
    Access access = Access.of(request);
    Frame.send(
        request,
        access == Access.ANONYMOUS
            ? Frame.alone(title, cause, home)
            : frame.around(
                new Screen(null, List.of(), title, each(), home, cause), access, each()));
  }
}

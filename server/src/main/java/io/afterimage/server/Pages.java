package io.afterimage.server;

import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;

/**
 * The pages that a server shows to a browser. The server checks every request before a page sees
 * it, and sends a policy that allows no inline script and nothing from another origin.
 */
public interface Pages {
  /** Shows the form on GET, and takes its fields {@code token} and {@code next} on POST. */
  String SIGN_IN = "/sign-in";

  /** Ends the browser's session on POST. */
  String SIGN_OUT = "/sign-out";

  /** What lies under this path needs no token, since the sign-in page uses it. */
  String ASSETS = "/assets/";

  /** For a server that has the API alone. */
  Pages NONE =
      new Pages() {
        @Override
        public void mount(JavalinConfig config) {}

        @Override
        public void signIn(Context request, String next, boolean refused) {
          request.result("This server has no console. Its API is under /api.\n");
        }
      };

  /**
   * What a link, a form or a redirect must put before a path, to stay in this request's session. It
   * is empty outside a session, and no route or asset needs to know of it.
   */
  static String root(Context request) {
    return SessionPath.of(request);
  }

  /**
   * Adds routes and static files, outside {@code /api}, {@code /health} and {@code /metrics}. See
   * {@link Access} for who reaches them.
   */
  void mount(JavalinConfig config);

  /**
   * Draws the form that posts to {@link #SIGN_IN}.
   *
   * @param next the path to go on to, for a hidden field of that name
   * @param refused whether the last token or link was wrong
   */
  void signIn(Context request, String next, boolean refused);

  /** Draws what a route threw, or why a request was turned away. The status is set already. */
  default void problem(Context request, Problem problem) {
    request.contentType("text/plain; charset=utf-8");
    request.result("error[" + problem.code() + "]: " + problem.message() + "\n");
  }
}

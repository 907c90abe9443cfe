package io.afterimage.server;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.afterimage.Warehouse;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;

/**
 * A running HTTP server on an open warehouse, which the caller closes after it.
 *
 * <pre>{@code
 * try (Server server = Server.start(warehouse, ServerOptions.in(Path.of("tokens")), Pages.NONE)) {
 *   System.out.println(server.address());
 * }
 * }</pre>
 */
public final class Server implements AutoCloseable {
  private final ServerOptions options;
  private final Pages pages;
  private final SignIn signIn;
  private final Javalin javalin;

  private Server(Warehouse warehouse, ServerOptions options, Pages pages) {
    this.options = options;
    this.pages = pages;
    Tokens tokens = new Tokens(options.folder());
    signIn = new SignIn(tokens, pages);
    Gate gate = new Gate(tokens, signIn);
    javalin = Javalin.create(config -> configure(config, gate, warehouse));
  }

  /**
   * Starts to listen.
   *
   * @throws RefusedException if the port is taken, or other users can read the tokens
   */
  public static Server start(Warehouse warehouse, ServerOptions options, Pages pages) {
    Server server = new Server(warehouse, options, pages);
    try {
      server.javalin.start(options.address(), options.port());
      return server;
    } catch (JavalinException failure) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "The server cannot listen on port "
              + options.port()
              + " of "
              + options.address()
              + ": "
              + Throwables.getRootCause(failure)
              + ".\nChoose another with --port or --listen.",
          failure);
    }
  }

  /** Where the server listens, such as {@code http://127.0.0.1:8080}. */
  public URI address() {
    return URI.create("http://" + HostAndPort.fromParts(options.address(), javalin.port()));
  }

  /** The file with the token of {@link Access#OPERATOR} or of {@link Access#READER}. */
  public Path tokenFile(Access role) {
    return Tokens.file(options.folder(), role);
  }

  /** A link that signs one browser in, once, within ten minutes. */
  public URI signInLink(Access role) {
    return address().resolve(signIn.link(role));
  }

  /** Stops listening, and lets the requests in progress finish. */
  @Override
  public void close() {
    javalin.stop();
  }

  private void configure(JavalinConfig config, Gate gate, Warehouse warehouse) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.routes.before(new SameOrigin(options.hostNames())::check);
    config.routes.before(gate::identify);
    config.routes.beforeMatched(gate::admit);
    config.routes.exception(Exception.class, this::fail);
    config.routes.exception(HttpResponseException.class, this::fail);
    config.routes.get(
        "/health",
        request -> {
          warehouse.model();
          request.json(Map.of("status", "up"));
        },
        Access.ANONYMOUS);
    signIn.mount(config.routes);
    pages.mount(config);
  }

  private void fail(Exception failure, Context request) {
    Problem problem = Problem.of(failure);
    if (problem.status() == 500) {
      options.faults().accept(request.method() + " " + request.path(), failure);
    }
    request.status(problem.status());
    if (Gate.isApi(request)) {
      request.json(Map.of("code", problem.code(), "message", problem.message()));
    } else {
      pages.problem(request, problem);
    }
  }
}

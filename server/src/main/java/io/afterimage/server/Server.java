package io.afterimage.server;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.afterimage.Warehouse;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.eclipse.jetty.server.AbstractConnector;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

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
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final long LAST_WRITES_MILLIS = 100;
  private static final int JETTYS_OWN_THREADS = 32;

  private final ServerOptions options;
  private final SignIn signIn;
  private final Gate gate;
  private final Throttle throttle;
  private final Metrics metrics;
  private final RealTime realTime;
  private final Javalin javalin;

  private Server(Warehouse warehouse, ServerOptions options, Pages pages) {
    this.options = options;
    Tokens tokens = new Tokens(options.folder());
    signIn = new SignIn(tokens, pages);
    gate = new Gate(tokens, signIn);
    throttle = new Throttle(options.limits());
    metrics = new Metrics(warehouse);
    realTime = new RealTime(warehouse, metrics);
    javalin =
        Javalin.create(
            config -> {
              tune(config);
              guard(config);
              new Failures(pages, options.faults()).mount(config);
              api(warehouse).mount(config.routes);
              signIn.mount(config.routes);
              pages.mount(config);
            });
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

  /** Whether only this machine can connect. */
  public boolean isLoopback() {
    return new InetSocketAddress(options.address(), 0).getAddress().isLoopbackAddress();
  }

  /** The file with the token of {@link Access#OPERATOR} or of {@link Access#READER}. */
  public Path tokenFile(Access role) {
    return Tokens.file(options.folder(), role);
  }

  /** A link that signs one browser in, once, within ten minutes. */
  public URI signInLink(Access role) {
    return address().resolve(signIn.link(role));
  }

  /** Turns new requests away, gives those in progress ten seconds, and stops listening. */
  @Override
  public void close() {
    throttle.drain(PATIENCE);
    org.eclipse.jetty.server.Server jetty = javalin.jettyServer().server();
    for (Connector connector : jetty.getConnectors()) {
      ((AbstractConnector) connector).setShutdownIdleTimeout(LAST_WRITES_MILLIS);
    }
    jetty.setStopTimeout(20 * LAST_WRITES_MILLIS);
    try {
      javalin.stop();
    } catch (JavalinException unfinished) {
      options.faults().accept("Stopping with requests in progress", unfinished);
    } finally {
      realTime.close();
    }
  }

  private void tune(JavalinConfig config) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.http.maxRequestSize = options.limits().postBytes();
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.jetty.threadPool =
        new QueuedThreadPool(
            Access.values().length * options.limits().requestsAtOnce() + JETTYS_OWN_THREADS);
  }

  private void guard(JavalinConfig config) {
    SessionPath.mount(config);
    config.routes.before(new SameOrigin(options.hostNames())::check);
    config.routes.before(gate::identify);
    config.routes.before(throttle::enter);
    config.routes.beforeMatched(gate::admit);
    // Unlike an after handler, this is never skipped.
    config.requestLogger.http(
        (request, milliseconds) -> {
          throttle.leave(request);
          metrics.answered(request, milliseconds);
        });
  }

  private OpenApi api(Warehouse warehouse) {
    OpenApi api = new OpenApi();
    new CatalogApi(warehouse).addTo(api);
    new ReadApi(warehouse).addTo(api);
    new ChainApi(warehouse.chains()).addTo(api);
    new DeltaApi(warehouse).addTo(api);
    new LoadApi(warehouse, realTime, new Uploads(options.folder()), options.limits()).addTo(api);
    api.on("readMetrics", metrics::scrape);
    api.on(
        "readHealth",
        call -> {
          warehouse.monitor().requestsBefore(null, 0, 1); // fails if the database does not answer
          call.answer(Map.of("status", "up"));
        });
    return api;
  }
}

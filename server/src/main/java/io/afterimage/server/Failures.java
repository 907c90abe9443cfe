package io.afterimage.server;

import com.google.common.base.Throwables;
import io.afterimage.error.AfterimageException;
import io.afterimage.server.Rejection.Cause;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EofException;

/** Answers a request that failed: a program in JSON, a browser with a page. */
record Failures(Pages pages, BiConsumer<String, Throwable> faults) {
  private record Body(String code, String message) {}

  void mount(JavalinConfig config) {
    config.routes.exception(Exception.class, this::answer);
    config.routes.exception(HttpResponseException.class, this::answer);
    // Javalin would pass these two by, and end a broken answer as if it were whole.
    config.router.handlerWrapper(
        endpoint ->
            request -> {
              try {
                endpoint.handler.handle(request);
              } catch (IOException failure) {
                throw new UncheckedIOException(failure);
              } catch (Error failure) {
                throw new ExecutionException(failure);
              }
            });
  }

  private void answer(Exception failure, Context request) {
    Problem problem =
        isCallerGone(failure)
            ? Cause.BAD_REQUEST.problem("The connection stalled or broke off.")
            : Problem.of(failure);
    if (problem.status() == 500) {
      faults.accept(request.method() + " " + request.path(), failure);
      if (Access.of(request) == Access.ANONYMOUS) {
        // The cause may name the database's host, user or files.
        problem = new Problem(problem.status(), problem.code(), "The server's log has the cause.");
      }
    }
    if (request.res().isCommitted()) {
      // Part of a result has left, and only a broken connection can say that it is not all.
      ServletContextRequest.getServletContextRequest(request.req())
          .getServletChannel()
          .abort(failure);
      return;
    }
    request.res().resetBuffer();
    request.status(problem.status());
    if (problem.status() == 429 || problem.status() == 503) {
      request.header(Header.RETRY_AFTER, "1");
    }
    if (Gate.isApi(request)) {
      Json.answer(request, new Body(problem.code(), problem.message()));
    } else {
      pages.problem(request, problem);
    }
  }

  private static boolean isCallerGone(Exception failure) {
    return !(failure instanceof AfterimageException)
        && Throwables.getCausalChain(failure).stream()
            .anyMatch(cause -> cause instanceof EofException || cause instanceof TimeoutException);
  }
}

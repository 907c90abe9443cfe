package io.afterimage.server;

import static io.afterimage.server.Served.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.server.Caller.Answer;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Limits, failures in the midst of a request, and stopping. */
@Timeout(120)
class LimitsTest {
  @TempDir static Path folder;
  private static Served served;

  private final CountDownLatch entered = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);
  private final Pages pages =
      new Pages() {
        @Override
        public void mount(JavalinConfig config) {
          config.routes.get(
              "/slow",
              request -> {
                entered.countDown();
                released.await();
                request.result("done");
              });
          config.routes.get(
              "/broken",
              request -> {
                request
                    .res()
                    .getOutputStream()
                    .write(new byte[Integer.parseInt(request.queryString())]);
                throw new StackOverflowError("a secret");
              });
        }

        @Override
        public void signIn(Context request, String next, boolean refused) {}
      };

  @BeforeAll
  static void start() throws IOException {
    served = new Served(folder, "stores: {t: {key: {id: integer}}}");
  }

  @AfterAll
  static void stop() {
    served.close();
  }

  @Test
  void aBodyPastItsLimitIsRefusedWithOrWithoutALength() throws IOException {
    try (Server server = server(new ServerLimits(8, 9, 100, 10))) {
      Caller caller = Caller.of(server, Access.OPERATOR).with("Content-Type", "application/json");
      byte[] file = "id\n1\n2\n33\n".getBytes(StandardCharsets.UTF_8);

      assertThat(caller.post(at("t/records"), "{'id':10}").problem()).isEqualTo("413 TOO_LARGE");
      assertThat(
              caller
                  .send(
                      "POST",
                      at("t/loads"),
                      BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(file)))
                  .problem())
          .isEqualTo("413 TOO_LARGE");
      assertThat(
              caller.post("/sign-in", "application/x-www-form-urlencoded", "token=long").status())
          .isEqualTo(413);
      assertThat(caller.post(at("t/records"), "{'id':1}").status()).isEqualTo(200);
      assertThat(served.rows("t")).containsExactly("1");
    }
  }

  @Test
  void anUploadThatBreaksOffLoadsNothing() throws IOException {
    int requests = served.warehouse.requests().size();
    try (Socket socket = new Socket("127.0.0.1", served.server.address().getPort())) {
      String half =
          "POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: %s\r\nContent-Length: 99\r\n\r\nid\n5\n"
              .formatted(at("t/loads"), served.operator.headers().get("Authorization"));
      socket.getOutputStream().write(half.getBytes(StandardCharsets.US_ASCII));
      socket.shutdownOutput();

      assertThat(socket.getInputStream())
          .asString(StandardCharsets.UTF_8)
          .startsWith("HTTP/1.1 400");
    }
    assertThat(served.warehouse.requests()).hasSize(requests);
  }

  @Test
  void strangersPastTheRateDoNotCrowdOutATokenHolder() throws IOException {
    try (Server server = server(new ServerLimits(8, 8, 1, 10))) {
      Caller stranger = Caller.of(server, Access.ANONYMOUS);

      Answer refused =
          Stream.generate(() -> stranger.get("/health"))
              .dropWhile(answer -> answer.status() == 200)
              .findFirst()
              .orElseThrow();

      assertThat(refused.problem()).isEqualTo("429 TOO_MANY_REQUESTS");
      assertThat(refused.header("Retry-After")).isEqualTo("1");
      assertThat(Caller.of(server, Access.READER).get("/health").status()).isEqualTo(200);
    }
  }

  @Test
  void stoppingTurnsNewRequestsAwayAndFinishesTheOthers() throws Exception {
    Server server = server(new ServerLimits(8, 8, 100_000, 1));
    Caller caller = Caller.of(server, Access.READER);
    CompletableFuture<Answer> slow = CompletableFuture.supplyAsync(() -> caller.get("/slow"));
    entered.await();
    assertThat(caller.get("/health").problem()).isEqualTo("429 TOO_MANY_REQUESTS");

    Thread closing = new Thread(server::close);
    closing.start();
    assertThat(Stream.generate(() -> caller.get("/health").problem()).anyMatch("503 BUSY"::equals))
        .isTrue();
    released.countDown();
    closing.join();

    assertThat(slow.join().body()).isEqualTo("done");
    assertThatThrownBy(() -> caller.get("/health")).isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void aFailureNeverLooksLikeAWholeAnswer() throws IOException {
    try (Server server = server(ServerLimits.DEFAULTS)) {
      Caller caller = Caller.of(server, Access.READER);

      Answer early = caller.get("/broken?10");

      assertThat(early.status()).isEqualTo(500);
      assertThat(early.body()).startsWith("error[INTERNAL_ERROR]").doesNotContain("secret");
      assertThat(served.faults).anyMatch(fault -> fault.toString().contains("a secret"));
      assertThatThrownBy(() -> caller.get("/broken?1000000"))
          .isInstanceOf(UncheckedIOException.class);
    }
  }

  private Server server(ServerLimits limits) {
    return Server.start(served.warehouse, served.options.limits(limits), pages);
  }
}

package io.afterimage.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.Warehouse;
import io.afterimage.error.RefusedException;
import io.afterimage.server.Caller.Answer;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.net.CookieManager;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccessTest {
  private static final String FORM = "application/x-www-form-urlencoded";
  private static final Pages PAGES =
      new Pages() {
        @Override
        public void mount(JavalinConfig config) {
          config.routes.get("/page", request -> request.result(Access.of(request).name()));
          config.routes.post("/change", request -> request.result("changed"));
          config.routes.post("/search", request -> request.result("found"), Access.READER);
          config.routes.get("/assets/app.css", request -> request.result("css"));
        }

        @Override
        public void signIn(Context request, String next, boolean refused) {
          request.result("form " + next + " " + refused);
        }
      };

  @TempDir static Path folder;
  private static Warehouse warehouse;
  private static Server server;
  private static Caller stranger;
  private static String origin;

  @BeforeAll
  static void start() throws IOException {
    warehouse = Warehouse.open(folder.resolve("warehouse"));
    server =
        Server.start(
            warehouse,
            ServerOptions.in(folder.resolve("server")).hostNames(List.of("Warehouse.example")),
            PAGES);
    stranger = Caller.of(server, Access.ANONYMOUS);
    origin = server.address().toString();
  }

  @AfterAll
  static void stop() {
    server.close();
    warehouse.close();
  }

  @Test
  void aPageSendsAStrangerToSignInAndFromThereBack() throws IOException {
    Answer turnedAway = stranger.get("/page?a=1");

    assertThat(turnedAway.status()).isEqualTo(303);
    assertThat(turnedAway.body()).doesNotContain("ANONYMOUS");
    assertThat(stranger.get(turnedAway.header("Location")).body())
        .isEqualTo("form /page?a=1 false");
    assertThat(signIn(Access.READER, "/page").header("Location")).matches("/s/\\w+/page");
    assertThat(stranger.post("/change", FORM, "").body()).doesNotContain("changed");
    assertThat(stranger.get("/assets/app.css").body()).isEqualTo("css");
  }

  @Test
  void signingInNeverLeadsToAnotherSite() throws IOException {
    for (String next : List.of("//a.example", "/%5Ca.example", "http://a.example", "/%09/a")) {
      assertThat(signIn(Access.READER, next).header("Location")).matches("/s/\\w+/");
    }
  }

  @Test
  void aWrongTokenGetsNoCookie() {
    Answer refused = stranger.post("/sign-in", FORM, "token=guess&next=/page");

    assertThat(refused.status()).isEqualTo(401);
    assertThat(refused.body()).isEqualTo("form /page true");
    assertThat(refused.header("Set-Cookie")).isNull();
  }

  @Test
  void aBrowserSendsTheCookieToNoAddressThatAnotherServerCouldGuess() throws IOException {
    Answer signedIn = signIn(Access.OPERATOR, "/page");
    String cookie = signedIn.header("Set-Cookie");
    CookieManager jar = new CookieManager();
    jar.put(server.address().resolve("/sign-in"), Map.of("Set-Cookie", List.of(cookie)));
    String ofAnother = signIn(Access.OPERATOR, "/page").header("Location");

    for (String path : List.of("/", "/page", "/s/", ofAnother)) {
      assertThat(jar.get(URI.create("http://127.0.0.1:1" + path), Map.of()).get("Cookie"))
          .isEmpty();
    }
    assertThat(
            jar.get(server.address().resolve(signedIn.header("Location")), Map.of()).get("Cookie"))
        .hasSize(1);
    assertThat(cookie)
        .contains("HttpOnly", "SameSite=Strict")
        .doesNotContain(token(Access.OPERATOR));
  }

  @Test
  void neitherTheAddressOfASessionNorItsCookieIsEnough() throws IOException {
    Answer signedIn = signIn(Access.OPERATOR, "/page?a=1");
    String address = signedIn.header("Location");
    Caller withCookie = stranger.with("Cookie", signedIn.header("Set-Cookie").split(";")[0]);

    assertThat(withCookie.get(address).body()).isEqualTo("OPERATOR");
    assertThat(withCookie.get("/page").status()).isEqualTo(303);
    assertThat(withCookie.get(address.replace("page?a=1", "api/v1/objects")).status())
        .isEqualTo(401);
    assertThat(stranger.get(stranger.get(address).header("Location")).body())
        .isEqualTo("form /page?a=1 false");
  }

  @Test
  void aReaderReadsButDoesNotChange() throws IOException {
    Caller reader = browser(signIn(Access.READER, "/")).with("Origin", origin);

    assertThat(reader.get("page").body()).isEqualTo("READER");
    assertThat(reader.post("search", FORM, "").body()).isEqualTo("found");
    assertThat(reader.post("change", FORM, "").body()).startsWith("error[READ_ONLY]");
  }

  @Test
  void onlyOurOwnPagesCanUseTheCookie() throws IOException {
    Caller browser = browser(signIn(Access.OPERATOR, "/"));

    for (Caller foreign :
        List.of(
            browser,
            browser.with("Origin", "null"),
            browser.with("Origin", "http://a.example"),
            browser.with("Origin", "http://127.0.0.1:1"))) {
      assertThat(foreign.post("change", FORM, "").body()).startsWith("error[FOREIGN_ORIGIN]");
    }
    Caller otherPort = browser.with("Sec-Fetch-Site", "same-site");
    assertThat(otherPort.with("Sec-Fetch-Dest", "script").get("page").status()).isEqualTo(403);
    assertThat(otherPort.with("Sec-Fetch-Dest", "document").get("page").status()).isEqualTo(200);
    assertThat(browser.with("Origin", origin).post("change", FORM, "").body()).isEqualTo("changed");
  }

  @Test
  void signingOutEndsTheSessionOnTheServer() throws IOException {
    Caller browser = browser(signIn(Access.OPERATOR, "/")).with("Origin", origin);

    assertThat(browser.get("page").status()).isEqualTo(200);
    browser.post("sign-out", FORM, "");

    assertThat(browser.get("page").status()).isEqualTo(303);
  }

  @Test
  void aLinkSignsInOnce() {
    String link = server.signInLink(Access.OPERATOR).toString();

    assertThat(browser(stranger.get(link)).get("page").body()).isEqualTo("OPERATOR");
    assertThat(stranger.get(link).status()).isEqualTo(401);
  }

  @Test
  void aNameThatWasNotGivenIsNotAnswered() throws IOException {
    assertThat(healthAs("rebound.example")).startsWith("HTTP/1.1 421").contains("UNKNOWN_HOST");
    assertThat(healthAs("localhost.example")).startsWith("HTTP/1.1 421");
    for (String host : List.of("localhost:80", "a.localhost", "[::1]:80", "warehouse.EXAMPLE")) {
      assertThat(healthAs(host)).startsWith("HTTP/1.1 200");
    }
  }

  @Test
  void everyAnswerForbidsFramesAndForeignScripts() {
    for (String path : List.of("/sign-in", "/page", "/nowhere", "/health")) {
      Answer answer = stranger.get(path);
      assertThat(answer.header("Content-Security-Policy"))
          .contains("default-src 'self'", "frame-ancestors 'none'");
      assertThat(answer.header("X-Frame-Options")).isEqualTo("DENY");
    }
  }

  @Test
  void tokensAreTheOwnersAloneAndOutliveARestart() throws IOException {
    ServerOptions options = ServerOptions.in(folder.resolve("restarted"));
    Path file;
    try (Server first = Server.start(warehouse, options, PAGES)) {
      file = first.tokenFile(Access.OPERATOR);
    }
    String token = Files.readString(file).strip();

    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    try (Server second = Server.start(warehouse, options, PAGES)) {
      Caller caller = Caller.of(second, Access.ANONYMOUS).with("Authorization", "Bearer " + token);
      assertThat(caller.get("/page").body()).isEqualTo("OPERATOR");
    }
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    assertThatThrownBy(() -> Server.start(warehouse, options, PAGES))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("open to other users")
        .hasMessageNotContaining(token);
  }

  @Test
  void aTakenPortIsRefusedWithTheWayOut() {
    ServerOptions same =
        ServerOptions.in(folder.resolve("server")).listen("127.0.0.1", server.address().getPort());

    assertThatThrownBy(() -> Server.start(warehouse, same, PAGES))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("--port");
  }

  private static String token(Access role) throws IOException {
    return Files.readString(server.tokenFile(role)).strip();
  }

  private static Answer signIn(Access role, String next) throws IOException {
    return stranger.post("/sign-in", FORM, "token=" + token(role) + "&next=" + next);
  }

  private static Caller browser(Answer signedIn) {
    return new Caller(server.address().resolve(signedIn.header("Location")), Map.of())
        .with("Cookie", signedIn.header("Set-Cookie").split(";")[0]);
  }

  /** Java's client will not send a Host header of our choice. */
  private static String healthAs(String host) throws IOException {
    try (Socket socket = new Socket("127.0.0.1", server.address().getPort())) {
      String request = "GET /health HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}

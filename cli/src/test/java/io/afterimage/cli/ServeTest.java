package io.afterimage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.fixtures.Prerequisites;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, and real signals. */
@EnabledOnOs({OS.LINUX, OS.MAC})
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServeTest {
  private static final int CLIENTS = 16;
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final AtomicInteger keys = new AtomicInteger();
  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
  @TempDir Path folder;

  @BeforeEach
  void makeWarehouse() {
    try (Shell shell = new Shell(folder)) {
      shell.ok(
          "apply -",
          "stores: {t: {key: {id: integer}, figures: {n: {type: integer, update: sum}}}}");
    }
  }

  @Test
  void aKillUnderSixteenClientsLosesNoAcknowledgedRecordAndASignalNoneAtAll() throws Exception {
    try (ServerProcess server = new ServerProcess(folder)) {
      postUntilItEnds(server, server::kill);
    }
    Set<Integer> afterTheKill = stored();
    assertThat(afterTheKill).containsAll(acknowledged);

    acknowledged.addAll(afterTheKill);
    try (ServerProcess server = new ServerProcess(folder)) {
      postUntilItEnds(server, server.process.toHandle()::destroy);
      assertThat(server.process.waitFor()).isZero();
      assertThat(server.output()).contains("Stopping").doesNotContain(server.token, "error");
    }
    assertThat(stored()).isEqualTo(acknowledged);
    assertThat(folder.resolve("warehouse/handover/socket")).doesNotExist();
  }

  @Test
  void aCommandReachesTheServerWithoutLoadingAnyOfIt() throws Exception {
    Path classes = folder.resolve("classes.txt");
    List<String> listClasses = List.of("-Xlog:class+load:file=" + classes);
    try (ServerProcess server = new ServerProcess(folder)) {
      Process load =
          ServerProcess.command(folder, listClasses, "load t /dev/stdin --activate --format csv")
              .start();
      try (OutputStream in = load.getOutputStream()) {
        in.write("id,n\n7,1\n".getBytes(StandardCharsets.UTF_8));
      }

      assertThat(load.getInputStream()).asString(StandardCharsets.UTF_8).contains("activation,1,1");
      assertThat(load.waitFor()).isZero();
      assertThat(Files.readString(classes))
          .contains("handover.Client")
          .doesNotContain("io.afterimage.server", "picocli.CommandLine ", "duckdb.DuckDB");
      try (Shell shell = new Shell(folder)) {
        assertThat(shell.run("serve --port 0").err()).contains("error[BUSY]", "running");
      }
      assertThat(server.process.isAlive()).isTrue();
    }
    Process help =
        ServerProcess.command(folder, listClasses, "--help")
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertThat(help.waitFor()).isZero();
    assertThat(Files.readString(classes))
        .contains("ServeCommand")
        .doesNotContain("io.afterimage.server", "io.javalin", "org.eclipse.jetty");
  }

  @Test
  void theSchedulerMakesUpForARunThatWasMissed() throws Exception {
    Clock lastYear = Clock.offset(Clock.systemUTC(), Duration.ofDays(-365));
    try (Warehouse warehouse =
        Warehouse.open(folder.resolve("warehouse"), WarehouseOptions.defaults().clock(lastYear))) {
      warehouse.apply(
          ModelFile.parse(
              "chains: {nightly: {schedule: 0 2 * * *, steps: {a: {activate: t}}}}", "m"));
    }
    try (ServerProcess server = new ServerProcess(folder)) {
      while (!server.output().contains("succeeded")) {
        assertThat(server.process.waitFor(50, TimeUnit.MILLISECONDS)).isFalse();
      }
      assertThat(server.output()).contains("nightly");
    }
  }

  /** Each {@code # >} line of the page's shell blocks must be a line of their output, in order. */
  @Test
  void theExamplesOfTheManualDoWhatItShows() throws Exception {
    String page = Files.readString(Path.of("../docs/http.md"));
    String script = blocks(page, "sh");
    if (new ProcessBuilder("bash", "-c", "curl --help all | grep -e --json").start().waitFor()
        != 0) {
      Prerequisites.skipOrFail("curl 7.82 or later is not installed");
    }
    try (Shell shell = new Shell(folder)) {
      shell.ok("apply -", blocks(page, "yaml"));
    }
    try (ServerProcess server = new ServerProcess(folder)) {
      ProcessBuilder bash = new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", script);
      bash.environment().putAll(Map.of("url", server.address.toString(), "no_proxy", "*"));
      Process examples = bash.directory(folder.toFile()).redirectErrorStream(true).start();
      List<String> output = examples.inputReader().lines().toList();

      assertThat(output)
          .containsSubsequence(
              script
                  .lines()
                  .filter(line -> line.startsWith("# > "))
                  .map(line -> line.substring(4))
                  .toList());
      assertThat(examples.waitFor()).as("%s", output).isZero();
    }
  }

  private static String blocks(String page, String language) {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .collect(Collectors.joining());
  }

  private void postUntilItEnds(ServerProcess server, Runnable ending) throws InterruptedException {
    CountDownLatch underWay = new CountDownLatch(10 * CLIENTS);
    List<Thread> clients = new ArrayList<>();
    for (int i = 0; i < CLIENTS; i++) {
      clients.add(new Thread(() -> keepPosting(server, underWay)));
    }
    clients.forEach(Thread::start);
    underWay.await();
    ending.run();
    for (Thread client : clients) {
      client.join();
    }
  }

  private void keepPosting(ServerProcess server, CountDownLatch underWay) {
    while (true) {
      int key = keys.incrementAndGet();
      HttpRequest post =
          HttpRequest.newBuilder(server.address.resolve("/api/v1/objects/t/records"))
              .header("Authorization", "Bearer " + server.token)
              .header("Content-Type", "application/json")
              .POST(BodyPublishers.ofString("{\"id\":" + key + ",\"n\":1}"))
              .build();
      try {
        if (HTTP.send(post, BodyHandlers.discarding()).statusCode() == 200) {
          acknowledged.add(key);
          underWay.countDown();
        }
      } catch (IOException | InterruptedException ended) {
        return;
      }
    }
  }

  /** The keys in the store, each of which must have been added exactly once. */
  private Set<Integer> stored() {
    try (Warehouse warehouse = Warehouse.open(folder.resolve("warehouse"))) {
      assertThat(warehouse.store("t").check()).isEmpty();
      assertThat(warehouse.store("t").status().waitingLoads()).isZero();
      Map<Integer, Object> rows =
          warehouse.store("t").rows().toList().stream()
              .collect(Collectors.toMap(row -> (Integer) row.get("id"), row -> row.get("n")));
      assertThat(rows.values()).containsOnly(1);
      return rows.keySet();
    }
  }
}

package io.afterimage.cli;

import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.Warehouse;
import io.afterimage.chain.ChainRun;
import io.afterimage.cli.handover.Listener;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Both sides in one process, with the real socket between them. */
@EnabledOnOs({OS.LINUX, OS.MAC})
@Timeout(120)
class HandOverTest {
  private static final String MODEL = "stores: {t: {key: {id: integer}, fields: {name: text}}}";
  private static final String MANY_ROWS =
      IntStream.range(0, 10_000)
          .mapToObj(id -> id + ",näme " + id + "\n")
          .collect(Collectors.joining("", "id,name\n", ""));

  /** What a client throws to end at once, as a killed process does. */
  private static final class Death extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final Map<String, String> environment = new HashMap<>();
  @TempDir Path temporary;
  private Path folder;
  private Warehouse warehouse;
  private Listener listener;
  private int ranHere;

  @BeforeEach
  void serve() throws IOException {
    // Too deep for the address of a socket.
    folder = Files.createDirectories(temporary.resolve("deep".repeat(30)));
    warehouse = Warehouse.open(folder.resolve("warehouse"));
    listener = Listener.in(folder.resolve("warehouse"));
    listener.lend(warehouse);
    assertThat(run("apply -", MODEL).status()).isZero();
  }

  @AfterEach
  void stop() {
    listener.close();
    warehouse.close();
  }

  @Test
  void outputAndStatusAreThoseOfACommandThatRunsAlone() throws IOException {
    try (Shell alone = new Shell(Files.createDirectory(temporary.resolve("alone")))) {
      alone.ok("apply -", MODEL);
      alone.write("bad.csv", "id\nx\n");
      Files.writeString(folder.resolve("bad.csv"), "id\nx\n");
      for (String command :
          List.of(
              "load t - --activate",
              "show t --format csv",
              "show t --where \"name = 'näme 7' or name = ''\"",
              "show t -o out.csv",
              "load t bad.csv",
              "load t missing.csv",
              "show ''",
              "shw t",
              "show --help",
              "check")) {
        assertThat(run(command, MANY_ROWS)).as(command).isEqualTo(alone.run(command, MANY_ROWS));
      }
    }
    assertThat(folder.resolve("out.csv"))
        .usingCharset(StandardCharsets.UTF_8)
        .hasContent(MANY_ROWS);
    assertThat(ranHere).isZero();
  }

  @Test
  void everySpellingOfTheWarehouseReachesItsServer() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("warehouse"));
    environment.put("AFTERIMAGE_WAREHOUSE", "elsewhere");
    for (String command :
        List.of("-w link status", "status -wlink", "status -w=link", "--warehouse=link/. status")) {
      assertThat(run(command, "").status()).as(command).isZero();
    }
    assertThat(run("status", "").err()).contains("no warehouse in elsewhere");
    environment.put("AFTERIMAGE_WAREHOUSE", "link");
    assertThat(run("status", "").status()).isZero();
    assertThat(ranHere).isZero();
  }

  @Test
  void aSubscriberIsAcknowledgedOnlyOnceTheClientHasWrittenAll() {
    run("load t - --activate", "id\n1\n");
    String deliver = "changes t --subscriber billing --format csv";
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    int status = run(deliver, new Streams(input(""), failing(new IOException("No space")), err));
    dies(deliver, new Streams(input(""), failing(null), err));

    assertThat(status).isOne();
    assertThat(err.toString(StandardCharsets.UTF_8))
        .contains("No space", "Nothing was acknowledged");
    assertThat(run(deliver, "").out().lines()).hasSize(2);
    assertThat(run(deliver, "").out().lines()).hasSize(1);
  }

  @Test
  void aClosedPipeEndsTheCommandQuietly() {
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    int status =
        run("status", new Streams(input(""), failing(new IOException("Broken pipe")), err));

    assertThat(status).isOne();
    assertThat(err.size()).isZero();
  }

  @Test
  void theDeathOfAClientIsNotTheEndOfItsInput() {
    InputStream dying =
        new InputStream() {
          @Override
          public int read() {
            throw new Death();
          }
        };
    OutputStream nowhere = OutputStream.nullOutputStream();

    dies(
        "load t - --activate",
        new Streams(new SequenceInputStream(input("id\n1\n"), dying), nowhere, nowhere));
    listener.drain();

    assertThat(warehouse.requests()).isEmpty();
  }

  @Test
  void aCommandWhoseClientIsInterruptedCommitsNothingMore() throws Exception {
    CountDownLatch working = new CountDownLatch(1);
    warehouse.register(
        "slow",
        row -> {
          working.countDown();
          // Swallows the interrupt, as careless code does.
          while (!Thread.interrupted()) {
            LockSupport.park();
          }
          return "x";
        });
    run("load t - --activate", "id\n1\n");
    String flow =
        """
        stores: {u: {key: {id: integer}, fields: {name: text}}}
        transfers: {copy: {from: t, to: u, map: {name: {function: slow, inputs: [id]}}}}
        """;
    assertThat(run("apply -", flow).err()).isEmpty();

    interruptWhen(working, "transfer copy");

    assertThat(warehouse.store("u").requests()).isEmpty();
  }

  @Test
  void aChainRunsWithTheClientsVariablesAndStopsWithTheClient() throws Exception {
    CountDownLatch working = new CountDownLatch(1);
    warehouse
        .chains()
        .register(
            "endless",
            step -> {
              working.countDown();
              new CountDownLatch(1).await();
            });
    run("apply -", "chains: {c: {webhook: {env: HOOK}, steps: {s: {java: endless}}}}");
    environment.put("HOOK", "no address");

    interruptWhen(working, "run c");

    ChainRun run = warehouse.chains().runs("c", 1).get(0);
    assertThat(run.state()).isEqualTo(ChainRun.State.INTERRUPTED);
    assertThat(run.webhook()).contains("holds no http://");
  }

  @Test
  void aSourceFindsItsVariablesWhereTheCommandWasTyped() {
    String flow =
        """
        sources: {erp: {url_env: ERP_URL, query: "select 7 as id", delta: after-images}}
        transfers: {read: {from: erp, to: t}}
        """;
    assertThat(run("apply -", flow).err()).isEmpty();
    assertThat(run("refresh", "").err()).contains("no variable ERP_URL");

    environment.put("ERP_URL", "jdbc:duckdb:");

    assertThat(run("refresh", "").err()).isEmpty();
    assertThat(run("show t --format csv", "").out()).isEqualTo("id,name\n7,\n");
  }

  /** Interrupts a client, and waits until the server is done with its command. */
  private void interruptWhen(CountDownLatch working, String command) throws Exception {
    FutureTask<Shell.Result> result = new FutureTask<>(() -> run(command, ""));
    Thread client = new Thread(result);
    client.start();
    working.await();
    client.interrupt();
    assertThat(result.get().err()).startsWith("error[OUTCOME_UNKNOWN]");
    listener.drain();
  }

  @Test
  void aSocketThatAKilledServerLeftIsPassedBy() throws IOException {
    environment.put("AFTERIMAGE_WAREHOUSE", temporary.toString());
    strangerAt("rwx------").close();

    assertThat(run("status", "").err()).contains("no warehouse");
  }

  @Test
  void aCommandThatPassesADeadSocketHoldsBackTheNextServer() throws IOException {
    Path dead = temporary.resolve("dead");
    Warehouse.open(dead).close();
    strangerAt("rwx------").close();
    Files.move(temporary.resolve("handover"), dead.resolve("handover"));
    WarehouseSupplier watching =
        (home, options) -> {
          try (FileChannel turnstile = FileChannel.open(dead.resolve("commands.lock"), WRITE)) {
            assertThatThrownBy(turnstile::tryLock).isInstanceOf(OverlappingFileLockException.class);
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
          return warehouse;
        };

    Shell.Result result =
        Shell.capture(
            "",
            streams ->
                Dispatcher.run(
                    new Invocation(
                        Shell.words("status -w dead"), temporary, Map.of(), streams, watching)));

    assertThat(result.status()).as(result.err()).isZero();
  }

  @Test
  void aCommandThatQueuedAtADyingServerGoesToTheNext() throws Exception {
    listener.close();
    FutureTask<Shell.Result> result = new FutureTask<>(() -> run("status", ""));
    try (ServerSocketChannel dying = strangerAt("rwx------")) {
      Files.move(temporary.resolve("handover/socket"), folder.resolve("warehouse/handover/socket"));
      new Thread(result).start();
      SocketChannel queued = dying.accept();
      listener = Listener.in(folder.resolve("warehouse"));
      listener.lend(warehouse);
      queued.close();
    }

    assertThat(result.get().status()).isZero();
    assertThat(ranHere).isZero();
  }

  @Test
  void nothingIsSentToASocketThatOthersCouldHaveMade() throws IOException {
    environment.put("AFTERIMAGE_WAREHOUSE", temporary.toString());
    try (ServerSocketChannel stranger = strangerAt("rwxrwxrwx")) {
      assertThat(run("status", "").err()).contains("no warehouse");
      assertThat(stranger.accept().read(ByteBuffer.allocate(1))).isEqualTo(-1);
    }
  }

  @Test
  void onceTheServerTakesNoMoreCommandsTheyRunByThemselves() {
    listener.refuseMore();

    assertThat(run("status", "").status()).isZero();
    assertThat(ranHere).isOne();
  }

  private ServerSocketChannel strangerAt(String permissions) throws IOException {
    Path home = Files.createDirectory(temporary.resolve("handover"));
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString(permissions));
    return ServerSocketChannel.open(StandardProtocolFamily.UNIX)
        .bind(UnixDomainSocketAddress.of(home.resolve("socket")));
  }

  private void dies(String command, Streams streams) {
    assertThatThrownBy(() -> run(command, streams)).isInstanceOf(Death.class);
  }

  private Shell.Result run(String command, String input) {
    return Shell.capture(input, streams -> run(command, streams));
  }

  private int run(String command, Streams streams) {
    WarehouseSupplier here =
        (home, options) -> {
          ranHere++;
          return warehouse;
        };
    return Dispatcher.run(new Invocation(Shell.words(command), folder, environment, streams, here));
  }

  private static InputStream input(String text) {
    return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Fails in the given way, or with null dies. */
  private static OutputStream failing(IOException failure) {
    return new OutputStream() {
      @Override
      public void write(int oneByte) throws IOException {
        if (failure == null) {
          throw new Death();
        }
        throw failure;
      }
    };
  }
}

package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.error.AfterimageException;
import io.afterimage.model.Model;
import io.afterimage.model.StoreType;
import io.afterimage.store.LoadOptions;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After each test, nothing that was thrown, printed, logged or written may hold the password. */
class PasswordTest {
  private static final String PASSWORD = "Hushhush42";

  @TempDir Path folder;
  private final ByteArrayOutputStream said = new ByteArrayOutputStream();
  private final PrintStream saying = new PrintStream(said, true, StandardCharsets.UTF_8);
  private final StreamHandler log = new StreamHandler(saying, new SimpleFormatter());
  private final Logger root = Logger.getLogger("");
  private final Level level = root.getLevel();
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private String url;

  /** Gives the throwaway server one user who needs a password. */
  @BeforeAll
  static void addGuardedUser(@TempDir Path unused) throws Exception {
    Site site = Site.at("postgresql", unused);
    try (Site.Direct direct = site.direct()) {
      direct.update("create user guarded superuser password '" + PASSWORD + "'");
      Path rules = Path.of(direct.column("show hba_file").get(0));
      Files.writeString(
          rules, "host all guarded 127.0.0.1/32 scram-sha-256\n" + Files.readString(rules));
      direct.column("select pg_reload_conf()");
    }
    String guarded = site.url().replace("user=afterimage", "user=guarded");
    while (catchThrowable(() -> DriverManager.getConnection(guarded).close()) == null) {
      Thread.sleep(10);
    }
  }

  @BeforeEach
  void listen() {
    url = Site.at("postgresql", folder).url().replace("user=afterimage", "user=guarded");
    log.setLevel(Level.ALL);
    root.addHandler(log);
    root.setLevel(Level.ALL);
    System.setOut(saying);
    System.setErr(saying);
  }

  @AfterEach
  void thePasswordIsNowhere() throws Exception {
    System.setOut(out);
    System.setErr(err);
    root.setLevel(level);
    root.removeHandler(log);
    log.flush();
    for (String name : Site.names(folder)) {
      said.writeBytes(Files.readAllBytes(folder.resolve(name)));
    }
    assertThat(
            said.toString(StandardCharsets.UTF_8).lines().filter(line -> line.contains(PASSWORD)))
        .isEmpty();
  }

  @Test
  void theRightOneFromTheEnvironmentIsUsedAndNotStored() {
    WarehouseOptions options = with(PASSWORD);
    saying.println(options);
    Warehouse.create(folder, url, options).close();
    try (Warehouse warehouse = Warehouse.open(folder, options)) {
      warehouse.apply(Model.of(Tally.store("tally", StoreType.STANDARD)));
      assertThat(
              warehouse
                  .store("tally")
                  .load(Tally.records(2), LoadOptions.activating())
                  .counts()
                  .added())
          .isEqualTo(2);
    }
    assertThat(failureOf(() -> Warehouse.open(folder, with(PASSWORD + "x"))))
        .hasMessageContaining("authentication failed");
  }

  @Test
  void theRightOneInTheUrlIsUsedButRefusedForAFolder() {
    String secret = url + "&password=" + PASSWORD;
    try (Warehouse warehouse = Warehouse.open(secret)) {
      assertThat(warehouse.stores()).isEmpty();
    }
    assertThat(failureOf(() -> Warehouse.create(folder, secret)))
        .hasMessageContaining("never stored");
  }

  /** {@code #} is the password, {@code SERVER} the address and {@code URL} a URL that is right. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "URL&password=#x",
        "URL&PASSWORD=#x",
        "URL&password=#%zz",
        "URL&password=#%",
        "URL&password =#",
        "URL?password=#x",
        "URL;password=#x",
        "URL password=#",
        "URL&sslpassword=#",
        "URL&sslpassword=#%zz",
        "URL&password=#&connectTimeout=soon",
        "jdbc:postgresql://SERVER/missing?user=guarded&password=#",
        "jdbc:postgresql://SERVER/postgres&password=#",
        "jdbc:postgresql://SERVERx/postgres?password=#",
        "jdbc:postgresql://SERVER?password=#",
        "jdbc:postgresql://guarded:#@SERVER/postgres",
        "jdbc:postgresql://guarded:#/x@SERVER/postgres",
        "jdbc:postgresql://guarded:#?x@SERVER/postgres",
        "postgresql://guarded:#@SERVER/postgres",
        "jdbc:postgres://SERVER/postgres?password=#"
      })
  void aWrongOneOrAMalformedUrlFailsWithoutQuotingIt(String pattern) {
    String secret =
        pattern.replace("#", PASSWORD).replace("SERVER", url.split("/", -1)[2]).replace("URL", url);
    failureOf(() -> Warehouse.open(secret, with("wrong")));
    failureOf(() -> Warehouse.create(folder, secret, with("wrong")));
    failureOf(() -> readSourceAt(secret));
  }

  @Test
  void theRightOneInTheUrlOfASourceIsUsed() {
    assertThat(readSourceAt(url + "&password=" + PASSWORD)).isEqualTo(1);
  }

  /** Counts the rows that a source at a URL brings into the warehouse. */
  private long readSourceAt(String secret) {
    WarehouseOptions options =
        WarehouseOptions.defaults().environment(Map.of("PGPASSWORD", PASSWORD, "SHOP", secret));
    try (Warehouse warehouse = Warehouse.open(url, options)) {
      warehouse.apply(
          ModelFile.parse(
              """
              stores: {ones: {key: {id: integer}}}
              sources: {shop: {url_env: SHOP, query: select 1 as id, delta: snapshot}}
              transfers: {read: {from: shop, to: ones}}
              """,
              "model.yaml"));
      warehouse.refresh();
      return warehouse.store("ones").rows().count();
    }
  }

  private Throwable failureOf(Runnable call) {
    Throwable failure = catchThrowable(call::run);
    assertThat(failure).isInstanceOf(AfterimageException.class);
    failure.printStackTrace(saying);
    return failure;
  }

  private static WarehouseOptions with(String password) {
    return WarehouseOptions.defaults().environment(Map.of("PGPASSWORD", password));
  }
}

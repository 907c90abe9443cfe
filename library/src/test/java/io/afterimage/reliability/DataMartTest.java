package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.afterimage.MigrationOptions;
import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.error.RefusedException;
import io.afterimage.fixtures.PostgresServer;
import io.afterimage.model.ApplyOption;
import io.afterimage.model.Model;
import io.afterimage.model.Plan;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.StandardStore;
import io.afterimage.store.StoreStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One warehouse feeds another, through its folder or its database. */
class DataMartTest {
  private static final String CENTRAL =
      "stores: {orders: {key: {id: integer}, fields: {shop: text(5), pieces: integer}, figures: {amount: 'decimal(9,2)'}}}";
  private static final String MART =
      """
      stores:
        mirror: {key: {id: integer}, fields: {shop: text(5)}, figures: {amount: {type: 'decimal(9,2)', update: sum}}}
      cubes:
        sales: {dimensions: {shop: text(5)}, figures: {pieces: integer, amount: 'decimal(15,2)'}}
      sources:
        central: {warehouse: '%s', store: orders, subscriber: branch}
      transfers:
        copy: {from: central, to: mirror}
        feed: {from: central, to: sales, where: amount > 0}
      """;

  @TempDir Path folder;
  private Site central;

  record Order(int id, String shop, int pieces, int amount) {}

  @ParameterizedTest
  @CsvSource({"duckdb, derby", "postgresql, duckdb", "derby, postgresql"})
  void changesDeletionsAndRollbacksReachTheReceiverOnce(String from, String to) {
    Site site = Site.at(to, folder.resolve("mart"));
    try (Warehouse mart = Warehouse.create(site.folder(), site.engineArgument())) {
      mart.apply(model(from));
      assertThat(mart.refresh().requests()).isEmpty();
      send(new Order(1, "a", 1, 10), new Order(2, "b", 2, 20));
      long bad = send(new Order(1, "b", 7, 99), new Order(3, "c", 3, 30));
      mart.refresh();
      assertThat(rows(mart, "sales")).containsExactly("[b, 9, 119.00]", "[c, 3, 30.00]");

      there(
          orders -> {
            orders.load(List.of(new Order(4, "d", 4, -1)), LoadOptions.activating());
            orders.rollback(bad);
            return orders.delete("id = 2");
          });
      mart.refresh();

      assertThat(rows(mart, "mirror")).containsExactly("[1, a, 10.00]", "[4, d, -1.00]");
      assertThat(rows(mart, "sales")).containsExactly("[a, 1, 10.00]");
      assertThat(mart.refresh().requests()).isEmpty();
      assertThat(subscribers()).hasSize(2).allMatch(one -> one.pendingImages() == 0);
    }
  }

  /** The child's work. */
  public static void main(String[] arguments) {
    Warehouse.open(Path.of(arguments[0])).transfer("feed");
  }

  @Test
  void aReceiverThatIsKilledBetweenItsCommitAndTheSendersTakesNothingTwice() throws Exception {
    Path place = folder.resolve("mart");
    try (Warehouse mart = Warehouse.open(place)) {
      mart.apply(model("postgresql"));
    }
    send(new Order(1, "a", 1, 10));
    try (Site.Direct direct = central.direct()) {
      direct.update(
          "create function stall() returns trigger language plpgsql as 'begin perform pg_sleep(600); return new; end'");
      direct.update(
          "create trigger stall before update on afterimage_subscriber for each row when (new.has_acknowledged) execute function stall()");
      String stalled =
          "select pid from pg_stat_activity where wait_event = 'PgSleep' and application_name = current_setting('application_name')";
      try (Child child = new Child(folder, DataMartTest.class, place)) {
        while (direct.column(stalled).isEmpty()) {
          assertThat(ProcessHandle.of(child.pid())).as("the child").isPresent();
          Thread.sleep(20);
        }
        child.kill();
      }
      direct.column("select pg_terminate_backend(pid) from (" + stalled + ") as own");
      direct.update("drop trigger stall on afterimage_subscriber");
    }
    central.awaitDisconnects();
    assertThat(subscribers()).singleElement().matches(one -> one.pendingImages() == 1);
    send(new Order(2, "a", 2, 5));

    try (Warehouse mart = Warehouse.open(place)) {
      assertThat(rows(mart, "sales")).containsExactly("[a, 1, 10.00]");
      mart.transfer("feed");
      assertThat(rows(mart, "sales")).containsExactly("[a, 3, 15.00]");
    }
  }

  @Test
  void aReceiverThatGoesBackGetsTheImagesAgainOrAfterAPurgeIsRebuilt() {
    try (Warehouse mart = Warehouse.open(folder.resolve("mart"))) {
      mart.apply(model("duckdb"));
      send(new Order(1, "a", 1, 10));
      mart.refresh();
      mart.migrate(folder.resolve("twin"), "duckdb", MigrationOptions.defaults());
      send(new Order(1, "a", 2, 12));
      mart.cube("sales").rollback(mart.transfer("feed").request());

      mart.refresh();
      assertThat(rows(mart, "sales")).containsExactly("[a, 2, 12.00]");

      there(orders -> orders.purgeOlderThan(Duration.ZERO));
    }
    try (Warehouse twin = Warehouse.open(folder.resolve("twin"))) {
      assertRefused(() -> twin.transfer("feed"), "purged", "`rebuild sales`");
      twin.rebuild("sales");
      twin.rebuild("mirror");
      send(new Order(2, "a", 1, 1));
      twin.refresh();
      assertThat(rows(twin, "sales")).containsExactly("[a, 3, 13.00]");
      assertThat(rows(twin, "mirror")).containsExactly("[1, a, 12.00]", "[2, a, 1.00]");
    }
  }

  @Test
  void aPositionInOneHistoryIsNotTakenForOneInAnother() {
    try (Warehouse mart = Warehouse.open(folder.resolve("mart"))) {
      mart.apply(model("duckdb"));
      send(new Order(1, "a", 1, 10));
      mart.refresh();
      Site moved = Site.at("duckdb", folder.resolve("moved"));
      try (Warehouse old = central.open()) {
        old.migrate(moved.folder(), "duckdb", MigrationOptions.defaults());
      }
      Model atOld = ModelFile.parse(MART.formatted(central.folder()), "m");
      Model atMoved = ModelFile.parse(MART.formatted(moved.folder()), "m");
      send(new Order(2, "a", 1, 20));
      // As a copy of this mart would, which has stayed with the old warehouse.
      there(
          orders -> {
            for (StoreStatus.Subscriber one : orders.status().subscribers()) {
              orders.subscription(one.name()).open().close();
            }
            return orders;
          });
      central = moved;
      send(new Order(3, "a", 1, 30));

      mart.apply(atMoved);
      mart.refresh();
      assertThat(rows(mart, "sales")).containsExactly("[a, 2, 40.00]");

      mart.apply(atOld);
      assertRefused(() -> mart.transfer("feed"), "another history", "`rebuild sales`");
      mart.rebuild("sales");
      assertThat(rows(mart, "sales")).containsExactly("[a, 2, 30.00]");
    }
  }

  @Test
  void aDefinitionIsReplicatedOnceAndComparedAtEachRun() {
    try (Warehouse mart = Warehouse.open(folder.resolve("mart"))) {
      Model model = model("duckdb");
      mart.apply(model);
      assertThat(ModelFile.write(mart.model())).contains("key: [id]", "pieces: integer");
      assertThat(
              mart.apply(ModelFile.parse(ModelFile.write(mart.model()), "exported.yaml")).changes())
          .isEmpty();
      send(new Order(1, "a", 1, 10));
      mart.refresh();
      try (Warehouse changed = central.open()) {
        changed.apply(
            ModelFile.parse(CENTRAL.replace("pieces: integer", "pieces: bigint, note: text"), "m"));
      }
      send(new Order(2, "a", 1, 5));

      assertThat(mart.apply(model).changes()).isEmpty();
      assertRefused(
          () -> mart.transfer("feed"),
          "pieces is bigint there, and integer here",
          "`replicate central`");
      assertThat(mart.replicate("central", ApplyOption.DRY_RUN).changes())
          .extracting(Plan.Change::field)
          .contains("pieces", "note");
      assertThat(rows(mart, "sales")).containsExactly("[a, 1, 10.00]");

      mart.replicate("central");
      mart.refresh();
      assertThat(rows(mart, "sales")).containsExactly("[a, 2, 15.00]");
    }
  }

  @Test
  void aModelThatCouldDriftLeakOrMakeAWarehouseIsRefused() {
    model("duckdb");
    String good = MART.formatted(central.folder());
    Path nowhere = folder.resolve("nowhere");
    Map<String, String> refusals =
        Map.of(
            MART.formatted(nowhere), "no warehouse in",
            MART.formatted(PostgresServer.freshUrl()), "no warehouse in that schema",
            MART.formatted("jdbc:postgresql:dw?password=secret"), "password_env",
            MART.formatted("http://me:secret@localhost"), "without credentials",
            good.replace("branch}", "branch, token: secret}"), "token_env",
            good.replace("branch}", "branch, password_env: NOT_SET_HERE}"),
                "no variable NOT_SET_HERE",
            good.replace("store: orders", "store: order"), "no object order",
            good.replace("update: sum", "update: max"), "would ignore a rollback",
            good.replace("to: mirror", "to: mirror, map: {id: pieces}"), "would outlast",
            good.replace("to: mirror", "to: mirror, mode: snapshot"), "Remove mode");
    try (Warehouse mart = Warehouse.open(folder.resolve("mart"))) {
      refusals.forEach(
          (text, words) -> assertRefused(() -> mart.apply(ModelFile.parse(text, "m")), words));
      assertThat(mart.stores()).isEmpty();
    }
    assertThat(nowhere).doesNotExist();
  }

  /** Makes the sender, and returns the receiver's model. */
  private Model model(String engine) {
    central = Site.at(engine, folder.resolve("central"));
    try (Warehouse warehouse = Warehouse.create(central.folder(), central.engineArgument())) {
      warehouse.apply(ModelFile.parse(CENTRAL, "central.yaml"));
    }
    return ModelFile.parse(
        MART.formatted(central.isServer() ? central.url() : central.folder()), "mart.yaml");
  }

  private List<StoreStatus.Subscriber> subscribers() {
    return there(orders -> orders.status().subscribers());
  }

  private long send(Order... orders) {
    return there(store -> store.load(List.of(orders), LoadOptions.activating()).request());
  }

  private <T> T there(Function<StandardStore, T> work) {
    try (Warehouse warehouse = central.open()) {
      return work.apply(warehouse.standardStore("orders"));
    }
  }

  private static List<String> rows(Warehouse warehouse, String object) {
    return warehouse.store(object).rows().toList().stream()
        .map(row -> row.values().toString())
        .toList();
  }

  private static void assertRefused(ThrowingCallable call, String... words) {
    assertThatExceptionOfType(RefusedException.class)
        .isThrownBy(call)
        .withMessageContainingAll(words)
        .withMessageNotContaining("secret");
  }
}

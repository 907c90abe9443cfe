package io.afterimage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.ModelException;
import io.afterimage.error.RefusedException;
import io.afterimage.fixtures.PostgresServer;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.Request;
import io.afterimage.store.StandardStore;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sources that read a real database: PostgreSQL, unless a test names another. */
class DatabaseSourceTest {
  private static final String SECRET = "open-sesame";
  private static final String ORDERS =
      "orders: {key: {id: integer}, fields: {status: text(5)}, figures: {amount: integer}}";
  private static final String TOTALS =
      "totals: {key: {gate: integer}, figures: {cars: {type: integer, update: sum}}}";

  @TempDir Path folder;
  private String url;
  private Connection shop;
  private Warehouse warehouse;

  @AfterEach
  void close() throws SQLException {
    if (warehouse != null) {
      warehouse.close();
      shop.close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "derby", "postgresql"})
  void aRowThatCommitsLateWithinTheWindowAddsExactlyOnce(String engine) throws SQLException {
    open(engine, "create table tolls (id serial primary key, gate int, cars int)");
    apply(TOTALS, "table: tolls, delta: additive, rising: id, window: 3, key: [id]", "to: totals");
    run("insert into tolls (gate, cars) values (1, 1)");
    try (Connection slow = DriverManager.getConnection(url);
        Statement late = slow.createStatement()) {
      slow.setAutoCommit(false);
      late.execute("insert into tolls (gate, cars) values (1, 10)");
      run("insert into tolls (gate, cars) values (1, 100), (1, 100)");
      assertThat(refresh()).containsExactly(3L);
      assertThat(refresh()).isEmpty();
      assertThat(rows("totals")).containsExactly("1,201");
      slow.commit();
    }
    assertThat(refresh()).containsExactly(1L);
    assertThat(rows("totals")).containsExactly("1,211");

    run("insert into tolls (gate, cars) values (2, 5)");
    refresh();
    List<Request> loads = loads("totals");
    assertThatThrownBy(() -> warehouse.standardStore("totals").rollback(loads.get(1).id()))
        .hasMessageContaining("newest first");
    warehouse.standardStore("totals").rollbackAndLater(loads.get(1).id());
    assertThat(refresh()).containsExactly(2L);
    assertThat(rows("totals")).containsExactly("1,211", "2,5");
  }

  @Test
  void aRowThatDoesNotFitIsHeldAsItCameAndHoldsBackItsKey() throws SQLException {
    open("duckdb", "create table sales (n serial, id int, status text, amount numeric)");
    apply(
        ORDERS,
        "table: sales, delta: after-images, rising: n, window: 0",
        "to: orders, errors: 1, cleanse: {status: {map: {completed: done}}}");
    run(
        "insert into sales (id, status, amount) values (1, 'open', 1.5), (2, 'completed', 2), (1, 'paid', 3)");
    refresh();
    assertThat(rows("orders")).containsExactly("2,done,2");
    assertThat(warehouse.errors("read").records().toList())
        .extracting(held -> held.cells().get("amount"))
        .containsExactly("1.5", "3");

    warehouse.errors("read").correct(1, Map.of("amount", "1"));
    assertThat(refresh()).containsExactly(2L);
    assertThat(rows("orders")).containsExactly("1,paid,3", "2,done,2");
  }

  @Test
  void aTableIsFollowedByItsTimestampAndItsDeleteFlag() throws SQLException {
    open(
        "duckdb",
        "create table orders (id int, status text, amount numeric(9,2), gone boolean, changed timestamptz, extra bytea)");
    apply(
        ORDERS,
        "table: orders, delta: after-images, rising: changed, window: 10m, delete_flag: gone, delete_values: [true]",
        "to: orders");
    run(
        "insert into orders select n, 'open', n, false, '2026-03-29 01:00Z' from generate_series(1, 4500) n");
    assertThat(refresh()).containsExactly(4500L);

    run("update orders set status = 'paid', changed = '2026-03-29 01:05Z' where id = 1");
    run("update orders set gone = true where id > 3");
    assertThat(refresh()).containsExactly(4498L);
    run("update orders set status = 'late', changed = '2026-03-29 00:55Z' where id = 2");
    run("update orders set status = 'lost', changed = '2026-03-29 00:54:59Z' where id = 3");

    assertThat(refresh()).containsExactly(1L);
    assertThat(rows("orders")).containsExactly("1,paid,1", "2,late,2", "3,open,3");
  }

  @Test
  void aSnapshotOfAQueryDeletesWhatItLacksAndAFullReadDoesNot() throws SQLException {
    open("duckdb", "create table t (n int, s text)", "insert into t values (1, 'a'), (2, 'b')");
    String query = "query: 'select n as id, s as status from t -- all of them'";
    apply(ORDERS, query + ", delta: after-images", "to: orders");
    refresh();
    run("delete from t where n = 1");
    refresh();
    assertThat(rows("orders")).containsExactly("1,a,", "2,b,");

    apply(ORDERS, query + ", delta: snapshot", "to: orders");
    refresh();
    assertThat(rows("orders")).containsExactly("2,b,");
    run("update t set n = 3");
    refresh();
    assertThat(rows("orders")).containsExactly("3,b,");
  }

  @Test
  void stagedRowsRunAgainAfterTheSourceHasLostThemAndTheWindowStillKnowsThem() throws SQLException {
    open(
        "duckdb",
        "create table tolls (id int, gate int, cars int)",
        "insert into tolls values (1, 1, 1), (2, 1, 10)");
    String stores =
        TOTALS + ", kept: {type: write-optimized, fields: {gate: integer, cars: integer}}";
    String source =
        "table: tolls, delta: additive, rising: id, window: 9, key: [id], staging: kept";
    apply(stores, source, "to: totals");
    refresh();
    run("delete from tolls where id = 1", "insert into tolls values (3, 1, 100)");

    apply(stores, source, "to: totals, map: {cars: cars * 2}");
    refresh();
    assertThat(rows("totals")).containsExactly("1,222");
    assertThat(rows("kept")).containsExactly("1,1", "1,10", "1,100");
    assertThatThrownBy(() -> apply(stores, source, "to: totals, mode: snapshot"))
        .hasMessageContaining("to or from snapshots");

    warehouse.store("kept", DeltaStore.class).purgeOlderThan(Duration.ZERO);
    apply(stores, source, "to: totals");
    assertRefused(ErrorCode.HISTORY_GONE, "not staged");
    warehouse.rebuild("totals", true);
    assertThat(refresh()).isEmpty();
    assertThat(rows("totals")).containsExactly("1,110");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgresql", "derby", "duckdb"})
  void valuesArriveExactlyWhateverTheDriverAndTheMachinesZone(String driver) throws SQLException {
    url =
        switch (driver) {
          case "derby" -> "jdbc:derby:memory:" + folder.getFileName() + ";create=true";
          case "duckdb" -> "jdbc:duckdb:" + folder.resolve("shop.duckdb");
          default -> null;
        };
    open(
        "duckdb",
        "create table t (id bigint, price decimal(25,3), due date, seen timestamp, ok boolean, code char(4), ratio double precision)",
        "insert into t values (9007199254740993, 1234567890123456789012.345, '1899-12-31', '2026-06-01 02:30:00.000001', true, 'ab', 0.1)");
    apply(
        "t: {key: {id: bigint}, fields: {price: 'decimal(25,3)', due: date, seen: timestamp, ok: boolean, code: text(4), ratio: double}}",
        "table: t, delta: after-images, rising: seen, window: 0, zone: '+05:00'",
        "to: t");
    refresh();
    run(
        "insert into t (id, seen) values (1, '2026-06-01 02:30:00.000001'), (2, '2026-06-01 02:30:00')");

    assertThat(refresh()).containsExactly(1L);
    assertThat(rows("t"))
        .containsExactly(
            "1,,,2026-05-31T21:30:00.000001Z,,,",
            "9007199254740993,1234567890123456789012.345,1899-12-31,2026-05-31T21:30:00.000001Z,true,ab,0.1");
  }

  @Test
  void whatCannotBeReadExactlyIsRefusedByName() throws SQLException {
    open(
        "duckdb",
        "create table t (id int, gate int, cars numeric)",
        "insert into t values (7, 1, 1.5)");
    apply(TOTALS, "table: t, delta: additive, rising: id, window: 5, key: [gate]", "to: totals");
    assertRefused(ErrorCode.BAD_RECORD, "id = 7", "field cars", "1.5");

    run("update t set cars = 1", "insert into t values (7, 1, 2)");
    assertRefused(ErrorCode.SOURCE_FAILED, "same key");
    run("update t set id = null where cars = 2");
    assertRefused(ErrorCode.SOURCE_FAILED, "no value in id");
    apply(TOTALS, "table: t, delta: additive, rising: id, window: 5m, key: [id]", "to: totals");
    assertRefused(ErrorCode.SOURCE_FAILED, "does not suit id");
    apply(TOTALS, "table: t, delta: additive, rising: nr, window: 5, key: [id]", "to: totals");
    assertRefused(ErrorCode.SOURCE_FAILED, "no column nr");
    apply(TOTALS, "table: absent, delta: snapshot", "to: totals");
    assertRefused(ErrorCode.SOURCE_FAILED, "absent");
    assertThat(warehouse.requests()).isEmpty();
  }

  @Test
  void aModelUnderWhichRowsWouldAddTwiceIsRefused() throws SQLException {
    open("duckdb", "create table t (id int, gate int, cars int)", "insert into t values (1, 1, 1)");
    Map.of(
            "delta: additive", "add its rows again",
            "delta: additive, rising: id, window: 5", "under key",
            "delta: snapshot, rising: id, window: 5", "would delete all others",
            "delta: after-images, rising: id, window: 5", "add a row again",
            "delta: additive, rising: id", "needs a window")
        .forEach((source, cause) -> assertBadModel("table: t, " + source, cause));

    apply(TOTALS, "table: t, delta: additive, rising: id, window: 5, key: [id]", "to: totals");
    refresh();
    assertBadModel(
        "table: t, delta: additive, rising: cars, window: 5, key: [id]", "cannot change");
  }

  @Test
  void credentialsComeFromTheEnvironmentAndAppearNowhere() throws SQLException {
    open("duckdb", "create table t (id int)", "insert into t values (1)");
    String stores = "stores: {" + ORDERS + "}\ntransfers: {read: {from: shop, to: orders}}\n";
    for (String secret :
        List.of(
            "url: 'jdbc:postgresql://h/d?password=" + SECRET + "'",
            "url: 'jdbc:mysql://me:" + SECRET + "@h/d'",
            "url: 'jdbc:oracle:thin:me/" + SECRET + "@h:1521/d'",
            "url: 'jdbc:postgresql://h/d', password: " + SECRET,
            "url: 'jdbc:postgresql://h/d', password_env: " + SECRET)) {
      assertThatThrownBy(
              () ->
                  ModelFile.parse(
                      stores + "sources: {shop: {table: t, delta: snapshot, " + secret + "}}", "m"))
          .isInstanceOf(ModelException.class)
          .hasMessageContaining("_env")
          .hasMessageNotContaining(SECRET);
    }
    Map.of(
            "url_env: UNSET, table: t",
            "no variable UNSET",
            "url_env: ODD_URL, table: t",
            "AFTERIMAGE_DRIVERS",
            "url_env: SHOP_URL, password_env: SHOP_PASSWORD, query: \"select '"
                + SECRET
                + "'::int as id\"",
            "***")
        .forEach(
            (source, cause) -> {
              warehouse.apply(
                  ModelFile.parse(
                      stores + "sources: {shop: {delta: snapshot, " + source + "}}", "m"));
              assertThatThrownBy(warehouse::refresh)
                  .hasMessageContaining(cause)
                  .hasMessageNotContaining(SECRET)
                  .hasNoCause();
            });

    apply(ORDERS, "table: t, delta: snapshot", "to: orders");
    assertThat(refresh()).containsExactly(1L);
    assertThat(ModelFile.write(warehouse.model()))
        .contains("SHOP_PASSWORD")
        .doesNotContain(SECRET, url);
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "derby", "postgresql"})
  void aRowThatChangesBackUnderOneRisingValueArrivesAgain(String engine) throws SQLException {
    open(
        engine,
        "create table t (id int, status text, changed date default '2026-03-01')",
        "insert into t (id, status) values (1, 'open'), (2, 'open')");
    apply(ORDERS, "table: t, delta: after-images, rising: changed, window: 0", "to: orders");
    refresh();
    for (String status : List.of("paid", "open", "paid", "open")) {
      run("update t set status = '" + status + "' where id = 1");
      assertThat(refresh()).containsExactly(1L);
      assertThat(rows("orders")).containsExactly("1," + status + ",", "2,open,");
      assertThat(refresh()).isEmpty();
    }

    warehouse.store("orders", StandardStore.class).rollback(loads("orders").get(4).id());
    run("update t set status = 'paid' where id = 1");
    assertThat(refresh()).isEmpty();
  }

  @Test
  void aRebuildGuardsAgainstAnEmptiedTableAsARunDoes() throws SQLException {
    open("duckdb", "create table t (id int, amount int)", "insert into t values (1, 1)");
    apply(ORDERS, "table: t, delta: snapshot", "to: orders");
    refresh();
    run("delete from t");

    apply(ORDERS, "table: t, delta: snapshot", "to: orders, map: {amount: amount * 2}");

    assertRefused(ErrorCode.MASS_DELETE, "empty");
    assertThat(rows("orders")).containsExactly("1,,1");
  }

  private void open(String engine, String... statements) throws SQLException {
    boolean isPostgres = url == null;
    url = isPostgres ? PostgresServer.freshUrl() : url;
    shop = DriverManager.getConnection(url);
    if (isPostgres) {
      run("create schema " + url.replaceFirst(".*currentSchema=(\\w+).*", "$1"));
    }
    run(statements);
    warehouse =
        Warehouse.create(
            folder.resolve("warehouse"),
            engine.equals("postgresql") ? PostgresServer.freshUrl() : engine,
            WarehouseOptions.defaults()
                .environment(
                    Map.of(
                        "SHOP_URL",
                        url,
                        "SHOP_PASSWORD",
                        SECRET,
                        "ODD_URL",
                        "jdbc:odd:;password=" + SECRET)));
  }

  private void run(String... statements) throws SQLException {
    try (Statement statement = shop.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  private void apply(String stores, String source, String transfer) {
    String login = url.startsWith("jdbc:postgresql") ? "password_env: SHOP_PASSWORD, " : "";
    warehouse.apply(
        ModelFile.parse(
            "stores: {%s}\nsources: {shop: {url_env: SHOP_URL, %s%s}}\ntransfers: {read: {from: shop, %s}}"
                .formatted(stores, login, source, transfer),
            "model.yaml"));
  }

  /** Refreshes all, and gives the records of each load that was made. */
  private List<Long> refresh() {
    return warehouse.refresh().requests().stream()
        .filter(request -> request.counts() == null)
        .map(Request::records)
        .toList();
  }

  private List<Request> loads(String store) {
    return warehouse.store(store).requests().stream()
        .filter(request -> request.kind() == Request.Kind.LOAD)
        .toList();
  }

  private List<String> rows(String store) {
    return warehouse.store(store).rows().toList().stream()
        .map(
            row ->
                row.values().stream()
                    .map(value -> Objects.toString(value, ""))
                    .collect(Collectors.joining(",")))
        .toList();
  }

  private void assertRefused(ErrorCode code, String... phrases) {
    assertThatThrownBy(warehouse::refresh)
        .hasMessageContainingAll(phrases)
        .isInstanceOfSatisfying(
            RefusedException.class, refused -> assertThat(refused.code()).isEqualTo(code));
  }

  private void assertBadModel(String source, String cause) {
    assertThatThrownBy(() -> apply(TOTALS, source, "to: totals"))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining(cause);
  }
}

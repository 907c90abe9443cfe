package io.afterimage;

import static io.afterimage.model.FieldType.DATE;
import static io.afterimage.model.FieldType.INTEGER;
import static io.afterimage.model.FieldType.text;
import static io.afterimage.store.StoreBuilder.cube;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.store.Cube;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.StoreBuilder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A cube's tables as a SQL tool sees them, and what {@code check} says when one damages them. */
class CubeTablesTest {
  record Sale(String shop, String sold, int amount) {}

  private String url;

  @BeforeEach
  void fill(@TempDir Path folder) {
    url = "jdbc:duckdb:" + folder.resolve("cube.duckdb");
    try (Warehouse warehouse = Warehouse.open(url)) {
      StoreBuilder<Cube> sales =
          cube("sales")
              .dimension("shop", text(5))
              .dimension("sold", DATE)
              .figure("amount", INTEGER);
      warehouse
          .define(sales)
          .load(
              List.of(new Sale("a", "2026-03-01", 1), new Sale("b", "2026-03-31", 2)),
              LoadOptions.defaults());
      warehouse
          .define(sales.aggregate("periods", "sold.year", "sold.quarter", "sold.month"))
          .load(
              List.of(new Sale("a", "2026-04-01", 4), new Sale("a", null, 8)),
              LoadOptions.defaults());
    }
  }

  @Test
  void anAggregateHoldsTheFactsFromBeforeAndAfterItWasAdded() throws SQLException {
    assertThat(
            select(
                "select concat_ws(' ', _sold_year, _sold_quarter, _sold_month, amount, _count) from sales_aggregate1 order by amount"))
        .containsExactly("2026 20261 202603 3 2", "2026 20262 202604 4 1", "8 1");
  }

  @Test
  void aDroppedCubeLeavesNoTable() throws SQLException {
    try (Warehouse warehouse = Warehouse.open(url)) {
      warehouse.drop("sales");
    }

    assertThat(
            select("select table_name from information_schema.tables where table_name like 's%'"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      update sales_aggregate1 set amount = 5 where amount = 4 | the aggregate periods
      delete from sales_facts where amount = 1                | sales_magnitudes
      update sales_facts set _request = 99 where amount = 1   | request 99, which is not in effect
      delete from shop_sid where sid = 1                      | 3 facts whose SID for shop
      insert into shop_sid values (9, 'a')                    | the same value more than once
      """)
  void checkFindsDamage(String damage, String finding) throws SQLException {
    try (Connection tool = DriverManager.getConnection(url);
        Statement sql = tool.createStatement()) {
      sql.execute(damage);
    }

    try (Warehouse warehouse = Warehouse.open(url)) {
      assertThat(warehouse.cube("sales").check()).anyMatch(found -> found.contains(finding));
    }
  }

  private List<String> select(String query) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection tool = DriverManager.getConnection(url);
        Statement sql = tool.createStatement();
        ResultSet rows = sql.executeQuery(query)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}

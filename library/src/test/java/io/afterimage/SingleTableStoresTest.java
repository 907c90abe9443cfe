package io.afterimage;

import static io.afterimage.model.FieldType.BIGINT;
import static io.afterimage.model.FieldType.INTEGER;
import static io.afterimage.store.LoadOptions.defaults;
import static io.afterimage.store.StoreBuilder.directUpdateStore;
import static io.afterimage.store.StoreBuilder.writeOptimizedStore;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.fixtures.PostgresServer;
import io.afterimage.model.Model;
import io.afterimage.store.FileInput;
import io.afterimage.store.Image;
import io.afterimage.store.ImageQuery;
import io.afterimage.store.WriteOptimizedStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tables of write-optimized and direct-update stores, as a SQL tool sees and damages them. */
class SingleTableStoresTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "derby", "postgresql"})
  void theViewHidesStrayRecordsAndCheckFindsDamage(String engine) throws Exception {
    Path home = folder.resolve("warehouse");
    String url =
        switch (engine) {
          case "duckdb" -> "jdbc:duckdb:" + home.resolve("afterimage.duckdb");
          case "derby" -> "jdbc:derby:" + home.resolve("derby");
          default -> PostgresServer.freshUrl();
        };
    FileInput ids = FileInput.of(numbers("ids.csv", 1, 3));
    try (Warehouse warehouse = Warehouse.create(home, engine.equals("postgresql") ? url : engine)) {
      warehouse
          .define(writeOptimizedStore("clicks").field("id", INTEGER).semanticKey("id").unique())
          .load(ids, defaults());
      warehouse.define(directUpdateStore("budget").key("id", INTEGER)).load(ids, defaults());
    }

    try (Connection tool = DriverManager.getConnection(url);
        Statement sql = tool.createStatement()) {
      sql.execute("insert into \"clicks_records\" values (7, 99, 1, 1, '')");
      sql.execute("insert into \"budget_queue\" values (7, 99, 1, 1, '')");
      List<String> seen = new ArrayList<>();
      try (ResultSet rows =
          sql.executeQuery("select \"_record\", \"id\" from \"clicks_active\" order by 1")) {
        while (rows.next()) {
          seen.add(rows.getLong(1) + ":" + rows.getInt(2));
        }
      }
      assertThat(seen).containsExactly("1:1", "2:2", "3:3");
      sql.execute("update \"clicks_records\" set \"id\" = 2 where \"id\" = 3");
      sql.execute("delete from \"budget_active\" where \"id\" = 3");
    }

    try (Warehouse warehouse = Warehouse.open(home)) {
      assertThat(warehouse.store("clicks").check())
          .containsExactly(
              "clicks_records holds 1 records of request 99, and should hold 0",
              "clicks_records holds the unique key id = 2 more than once");
      assertThat(warehouse.store("budget").check())
          .containsExactly(
              "budget_queue holds 1 records of request 99, and should hold 0",
              "budget_active holds 2 rows, and should hold 3");
    }
  }

  /**
   * Large enough for DuckDB to scan on several threads, and to move rows when it reclaims space.
   */
  @Test
  void scannedRecordsKeepTheirNumbersWhenTheirRowsMove() throws IOException {
    Path home = folder.resolve("warehouse");
    try (Warehouse warehouse = Warehouse.open(home)) {
      WriteOptimizedStore store =
          warehouse.define(writeOptimizedStore("clicks").field("id", INTEGER));
      long first = store.load(FileInput.of(numbers("a.csv", 1, 1_000_000)), defaults()).request();
      store.load(
          FileInput.of(
              numbers("b.csv", 1, 10),
              numbers("c.csv", 11, 1_500_000),
              numbers("d.csv", 1_500_001, 1_500_010)),
          defaults().writers(2));
      store.rollback(first);
      assertNumberedByLine(store.changes(), 1_500_010);
    }
    try (Warehouse warehouse = Warehouse.open(home)) {
      WriteOptimizedStore store = warehouse.store("clicks", WriteOptimizedStore.class);
      warehouse.apply(Model.of(writeOptimizedStore("clicks").field("id", BIGINT).build()));
      assertNumberedByLine(store.changes().where("id > 5"), 1_500_005);
    }
  }

  private static void assertNumberedByLine(ImageQuery query, long count) {
    try (Stream<Image> images = query.stream()) {
      assertThat(
              images
                  .filter(image -> image.record() == ((Number) image.get("id")).longValue())
                  .count())
          .isEqualTo(count);
    }
  }

  private Path numbers(String name, int first, int last) throws IOException {
    Stream<String> lines =
        Stream.concat(
            Stream.of("id"), IntStream.rangeClosed(first, last).mapToObj(Integer::toString));
    return Files.write(folder.resolve(name), (Iterable<String>) lines::iterator);
  }
}

package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.fixtures.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The place of one warehouse, with a way round the product to its tables and files. */
record Site(String engine, Path folder, String url) {
  static final List<String> ENGINES = List.of("duckdb", "derby", "postgresql");

  private static final String OWN_BACKENDS =
      "select pid from pg_stat_activity where application_name = current_setting('application_name')";

  /** A place with no warehouse yet. */
  static Site at(String engine, Path folder) {
    return new Site(
        engine,
        folder,
        switch (engine) {
          case "duckdb" -> "jdbc:duckdb:" + folder.resolve("afterimage.duckdb");
          case "derby" -> "jdbc:derby:" + folder.resolve("derby");
          default -> PostgresServer.freshUrl() + "&ApplicationName=" + UUID.randomUUID();
        });
  }

  /** A place with an empty warehouse. */
  static Site made(String engine, Path folder) {
    Site site = at(engine, folder);
    Warehouse.create(folder, site.engineArgument()).close();
    return site;
  }

  /** The engines of the system property {@code afterimage.engines}, or all. */
  static List<String> engines() {
    return List.of(System.getProperty("afterimage.engines", String.join(",", ENGINES)).split(","));
  }

  boolean isServer() {
    return engine.equals("postgresql");
  }

  String engineArgument() {
    return isServer() ? url : engine;
  }

  Warehouse open() {
    return Warehouse.open(folder, WarehouseOptions.defaults());
  }

  /** A plain connection. An embedded warehouse must be closed meanwhile. */
  Direct direct() throws SQLException {
    return new Direct(this, DriverManager.getConnection(url));
  }

  /** Waits until the server has noticed that the clients are gone, and has ended their work. */
  void awaitDisconnects() throws Exception {
    if (isServer()) {
      try (Direct direct = direct()) {
        while (direct.column(OWN_BACKENDS).size() > 1) {
          Thread.sleep(10);
        }
      }
    }
  }

  /** Verifies that the closed warehouse has nothing left of unfinished work. */
  void assertClean() throws Exception {
    try (Direct direct = direct()) {
      direct.assertNothingUnfinished();
    }
    assertThat(names(folder))
        .as("files of the warehouse")
        .isSubsetOf("warehouse.properties", "warehouse.lock", "afterimage.duckdb", "derby");
  }

  static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }

  /** Plain SQL on the warehouse's database. */
  record Direct(Site site, Connection connection) implements AutoCloseable {

    int update(String sql) throws SQLException {
      try (Statement statement = connection.createStatement()) {
        return statement.executeUpdate(sql);
      }
    }

    List<String> column(String query) throws SQLException {
      try (Statement statement = connection.createStatement();
          ResultSet result = statement.executeQuery(query)) {
        List<String> values = new ArrayList<>();
        while (result.next()) {
          values.add(result.getString(1));
        }
        return values;
      }
    }

    List<String> tables() throws SQLException {
      return column(
          site.engine.equals("derby")
              ? "select lower(tablename) from sys.systables where tabletype <> 'S' order by 1"
              : "select lower(table_name) from information_schema.tables where table_schema = current_schema() order by 1");
    }

    void assertNothingUnfinished() throws SQLException {
      assertThat(tables()).as("tables").noneMatch(name -> name.startsWith("_scratch_"));
      assertThat(column("select id from afterimage_open_load")).as("open loads").isEmpty();
      if (site.isServer()) {
        assertThat(
                column(
                    "select pid from pg_locks where locktype = 'advisory' and pid in ("
                        + OWN_BACKENDS
                        + ")"))
            .as("holders of locks")
            .isEmpty();
      }
    }

    @Override
    public void close() throws SQLException {
      connection.close();
      if (site.engine.equals("derby")) {
        try {
          DriverManager.getConnection(site.url + ";shutdown=true").close();
        } catch (SQLException end) {
          assertThat(end.getSQLState()).as("Derby's word for a clean shutdown").isEqualTo("08006");
        }
      }
    }
  }
}

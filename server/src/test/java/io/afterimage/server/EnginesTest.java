package io.afterimage.server;

import static io.afterimage.server.Served.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.fixtures.PostgresServer;
import io.afterimage.server.Caller.Answer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EnginesTest {
  private static final String MODEL =
      """
      stores:
        totals: {key: {id: integer}, figures: {n: {type: integer, update: sum}}}
      chains:
        nightly: {steps: {activate: {activate: totals}, check: {check: all, after: activate}}}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "derby", "postgresql"})
  void recordsGoInAndComeOutOnEveryEngine(String name) throws IOException {
    String engine = name.equals("postgresql") ? PostgresServer.freshUrl() : name;
    try (Served served = new Served(folder, engine, MODEL)) {
      Caller operator = served.operator;
      String billing = at("totals/subscribers/billing");
      operator.post(at("totals/loads"), "text/csv", "id,n\n1,100\n");
      Answer run = operator.post("/api/v1/chains/nightly/runs?wait", "");
      String position = operator.post(billing + "/delta", "").header("Afterimage-Position");
      operator.post(billing + "/acknowledge?position=" + position, "");

      List<Integer> statuses =
          Served.together(
              client ->
                  (switch (client % 4) {
                        case 0 -> operator.post(at("totals/records?id=once"), "{'id':2,'n':5}");
                        case 1 -> served.reader.get(client < 8 ? "/metrics" : at("totals/rows"));
                        default -> operator.post(at("totals/records"), "{'id':1,'n':1}");
                      })
                      .status());
      Answer tooLarge = operator.post(at("totals/records"), "{'id':1,'n':2147483647}");

      assertThat(run.json().at("/run/state").asText()).isEqualTo("succeeded");
      assertThat(statuses).containsOnly(200);
      assertThat(tooLarge.problem()).isEqualTo("422 RESULT_DOES_NOT_FIT");
      assertThat(served.rows("totals")).containsExactly("1,108", "2,5");
      assertThat(served.reader.get(at("totals/query?figures=n")).json().at("/0/n").asInt())
          .isEqualTo(113);
      assertThat(
              operator.post(billing + "/delta", "").json().findValues("n").stream()
                  .mapToInt(n -> n.asInt())
                  .sum())
          .isEqualTo(13);
      assertThat(served.faults).isEmpty();
    }
  }

  @Test
  void healthFailsWithTheDatabaseAndTellsAStrangerNothingOfIt() throws IOException, SQLException {
    String url = PostgresServer.url("ailing");
    try (Served served = new Served(folder, url, "stores: {}");
        Connection connection = DriverManager.getConnection(url);
        Statement sql = connection.createStatement()) {
      Caller stranger = Caller.of(served.server, Access.ANONYMOUS);
      sql.execute("alter schema ailing rename to away");
      Answer down = stranger.get("/health");
      Answer explained = served.reader.get("/health");
      sql.execute("alter schema away rename to ailing");

      assertThat(down.problem()).isEqualTo("500 STORAGE_FAILED");
      assertThat(down.body()).doesNotContain("afterimage_");
      assertThat(explained.body()).contains("afterimage_");
      assertThat(stranger.get("/health").status()).isEqualTo(200);
    }
  }
}

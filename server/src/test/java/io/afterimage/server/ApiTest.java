package io.afterimage.server;

import static io.afterimage.server.Served.at;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.afterimage.ModelFile;
import io.afterimage.server.Caller.Answer;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiTest {
  private static final String CSV = "text/csv";
  private static final String MODEL =
      """
      stores:
        orders:
          key: {id: integer}
          fields: {status: text}
          figures:
            amount: decimal(31,2)
      characteristics:
        customer:
          type: text(10)
          attributes: {region: text(20)}
          texts: true
      """;

  @TempDir static Path folder;
  private static Served served;
  private static Caller operator;
  private static int stores;

  @BeforeAll
  static void start() throws IOException {
    served = new Served(folder, MODEL);
    operator = served.operator;
  }

  @AfterAll
  static void stop() {
    served.close();
    assertThat(served.faults).isEmpty();
  }

  @Test
  void aFileWaitsUntilItIsActivated() {
    String store = newStore();

    JsonNode load =
        operator.post(at(store + "/loads?name=a.csv"), CSV, "id,amount\n1,2.50\n").json();

    assertThat(load.at("/requests/0/state").asText()).isEqualTo("waiting");
    assertThat(load.at("/requests/0/detail").asText()).isEqualTo("a.csv");
    assertThat(served.reader.get(at(store + "/status")).json().get("waiting_loads").asInt())
        .isOne();
    assertThat(served.rows(store)).isEmpty();
    JsonNode activation = operator.post(at(store + "/activate"), "").json();
    assertThat(activation.at("/requests/0/counts/added").asInt()).isOne();
    assertThat(served.rows(store)).containsExactly("1,,2.50");
  }

  @Test
  void aFileTakesTheOptionsOfTheLoadCommand() throws IOException {
    String store = newStore();
    operator.post(at(store + "/records"), "[{'id':1,'status':'a'},{'id':5,'status':'b'}]");
    byte[] file = "id;status;amount;x\n2;ä;1,234;y\n".getBytes(StandardCharsets.ISO_8859_1);
    String path =
        at(store + "/loads?activate&snapshot=true&slice=id%3C3&encoding=latin1&ignore=x")
            + "&separator=%3B&decimal_mark=.&id=monday";

    Answer first = operator.send("POST", path, BodyPublishers.ofByteArray(file));
    Answer retry = operator.send("POST", path, BodyPublishers.ofByteArray(file));

    assertThat(first.json().get("repeated").asBoolean()).isFalse();
    assertThat(retry.json().get("repeated").asBoolean()).isTrue();
    assertThat(served.rows(store)).containsExactly("2,ä,1234.00", "5,b,");
    try (Stream<Path> left = Files.list(served.options.folder())) {
      assertThat(left).allMatch(each -> each.toString().endsWith("token"));
    }
  }

  @Test
  void theFormatOfAFileFollowsItsNameOrItsType() {
    String store = newStore();

    operator.post(at(store + "/loads?activate"), "[{'id':1}]");
    operator.post(at(store + "/loads?activate&name=a.xml"), CSV, "<a><b id='2'/><b id='3'/></a>");

    assertThat(served.rows(store)).containsExactly("1,,", "2,,", "3,,");
  }

  @Test
  void aRefusalCarriesItsCodeAndNamesTheLine() {
    String store = newStore();

    Answer refused = operator.post(at(store + "/loads?name=b.csv"), CSV, "id,amount\n1,2.555\n");

    assertThat(refused.problem()).isEqualTo("422 BAD_RECORD");
    assertThat(refused.json().get("message").asText()).startsWith("b.csv, line 2, field amount");
    assertThat(operator.get(at("nothing")).problem()).isEqualTo("404 NOT_FOUND");
    assertThat(operator.get("/api/v2").problem()).isEqualTo("404 NOT_FOUND");
    assertThat(operator.get(at("orders/activate")).problem()).isEqualTo("405 METHOD_NOT_ALLOWED");
    assertThat(operator.get(at("orders/rows?where=(")).problem()).isEqualTo("422 BAD_CONDITION");
  }

  @Test
  void aParameterThatIsNotUnderstoodIsRefusedAndNeverIgnored() {
    for (String query :
        List.of(
            "snapshop",
            "snapshot=yes",
            "slice=1",
            "replace=x",
            "id=a&id=b",
            "id=%FF",
            "zone=X",
            "format=x")) {
      assertThat(operator.post(at("orders/loads?" + query), CSV, "id\n1\n").problem())
          .as(query)
          .isEqualTo("400 BAD_REQUEST");
    }
    assertThat(served.warehouse.store("orders").requests()).isEmpty();
  }

  @Test
  void numbersKeepEveryDigitOnTheWayInAndOut() {
    String store = newStore();
    String record = "{\"id\":1,\"status\":\"ü\\n\",\"amount\":12345678901234567890123456789.01}";

    operator.post(at(store + "/records"), record);

    assertThat(served.reader.get(at(store + "/rows")).body()).isEqualTo("[\n" + record + "\n]\n");
  }

  @Test
  void rowsChangesAndSumsCanBeNarrowed() {
    String store = newStore();
    long first =
        operator
            .post(at(store + "/loads?activate"), CSV, "id,status,amount\n1,a,1\n2,b,2\n3,b,4\n")
            .json()
            .at("/requests/1/id")
            .asLong();
    operator.post(at(store + "/records"), "{'id':1,'_recordmode':'D'}");

    assertThat(csv(store + "/rows?as_of=" + first + "&where=amount%3C3&limit=1"))
        .containsExactly("id,status,amount", "1,a,1.00");
    assertThat(csv(store + "/changes?from=" + (first + 1)))
        .hasSize(2)
        .last()
        .asString()
        .endsWith(",R,1,a,-1.00");
    assertThat(csv(store + "/changes?net")).hasSize(3);
    assertThat(csv(store + "/query?by=id&figures=amount,count&sort=-amount&calculate=d=amount*2"))
        .containsExactly("id,amount,count,d", "3,4.00,1,8.00", "2,2.00,1,4.00");
    JsonNode requests = served.reader.get("/api/v1/requests?limit=3&object=" + store).json();
    assertThat(requests.findValuesAsText("kind"))
        .containsExactly("activation", "load", "activation");
  }

  @Test
  void aDeltaComesAgainUntilItsPositionIsAcknowledged() {
    String store = newStore();
    String billing = at(store + "/subscribers/billing");
    operator.post(at(store + "/records"), "{'id':1,'amount':1}");

    Answer first = operator.post(billing + "/delta", "");
    operator.post(at(store + "/records"), "{'id':1,'amount':3}");
    Answer again = operator.post(billing + "/delta", "");
    String position = first.header("Afterimage-Position");
    Answer acknowledged = operator.post(billing + "/acknowledge?position=" + position, "");
    Answer rest = operator.post(billing + "/delta", "");

    assertThat(first.header("Afterimage-After")).isNull();
    assertThat(first.json().findValuesAsText("_recordmode")).containsExactly("N");
    assertThat(again.json().findValuesAsText("_recordmode")).containsExactly("N", "X", "");
    assertThat(acknowledged.status()).isEqualTo(204);
    assertThat(rest.header("Afterimage-After")).isEqualTo(position);
    assertThat(rest.json().findValuesAsText("_recordmode")).containsExactly("X", "");
    operator.post(billing + "/acknowledge?position=" + rest.header("Afterimage-Position"), "");
    assertThat(operator.post(billing + "/seek?position=" + position, "").status()).isEqualTo(204);
    assertThat(operator.post(billing + "/delta", "").body()).isEqualTo(rest.body());
    assertThat(operator.post(billing + "/acknowledge?position=99999", "").problem())
        .isEqualTo("409 NOT_APPLICABLE");
    String copy = newStore();
    operator.post(at(copy + "/records"), again.body());
    assertThat(served.rows(copy)).isEqualTo(served.rows(store));
    assertThat(operator.send("DELETE", billing, BodyPublishers.noBody()).status()).isEqualTo(204);
    assertThat(served.warehouse.store(store).status().subscribers()).isEmpty();
  }

  @Test
  void aDefinitionReadsBackAsAModel() {
    JsonNode orders = served.reader.get(at("ORDERS")).json();

    assertThat(orders.get("fields").findValuesAsText("type"))
        .containsExactly("integer", "text", "decimal(31,2)");
    assertThat(ModelFile.parse(orders.get("model").asText(), "model").stores())
        .containsExactly(served.warehouse.store("orders").definition());
    assertThat(served.reader.get("/api/v1/objects").json().findValuesAsText("name"))
        .contains("orders", "customer");
  }

  @Test
  void masterDataReadsBackAsItsCharacteristic() {
    for (String store : List.of("customer", "customer_texts")) {
      assertThat(
              ModelFile.parse(served.reader.get(at(store)).json().get("model").asText(), "m")
                  .stores())
          .containsExactly(
              served.warehouse.store("customer").definition(),
              served.warehouse.store("customer_texts").definition());
    }
  }

  @Test
  void aChainIsRunWatchedAndResumed() {
    served.warehouse.apply(ModelFile.parse("chains: {nightly: {steps: {own: {java: own}}}}", "m"));
    String runs = "/api/v1/chains/nightly/runs";

    JsonNode failed = operator.post(runs + "?wait", "").json();
    String metrics = served.reader.get("/metrics").body();
    CountDownLatch finish = new CountDownLatch(1);
    served.warehouse.chains().register("own", step -> finish.await());
    Answer resumed = operator.post(runs + "?resume", "");

    assertThat(failed.at("/steps/0/state").asText()).isEqualTo("failed");
    assertThat(metrics).contains("afterimage_chain_state{chain=\"nightly\",state=\"failed\"} 1.0");
    assertThat(resumed.status()).isEqualTo(202);
    assertThat(served.reader.get(resumed.header("Location")).json().at("/run/resumes"))
        .isEqualTo(failed.at("/run/id"));
    assertThat(operator.post(runs, "").problem()).isEqualTo("503 BUSY");
    assertThat(served.reader.get(runs).json().findValuesAsText("state"))
        .containsExactly("running", "failed");
    finish.countDown();
  }

  @Test
  void metricsCountByRouteAndShowWhatWaits() {
    String store = newStore();
    operator.post(at(store + "/loads"), CSV, "id\n1\n2\n");
    operator.get("/made-up");
    operator.get("/health");

    assertThat(served.reader.get("/metrics").body())
        .contains(
            "afterimage_http_request_seconds_count{route=\"POST /api/v1/objects/{object}/loads\",status=\"200\"}",
            "afterimage_backlog_records{name=\"%s\",object=\"%1$s\",taker=\"activation\"} 2.0"
                .formatted(store))
        .doesNotContain("made-up");
  }

  private static List<String> csv(String path) {
    return served.reader.get(at(path) + "&format=csv").body().lines().toList();
  }

  private static String newStore() {
    String name = "store" + stores++;
    served.warehouse.apply(ModelFile.parse(MODEL.replace("orders", name), "model.yaml"));
    return name;
  }
}

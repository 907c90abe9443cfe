package io.afterimage.server;

import static io.afterimage.server.Served.CLIENTS;
import static io.afterimage.server.Served.at;
import static io.afterimage.server.Served.together;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.server.Caller.Answer;
import io.afterimage.store.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RealTimeTest {
  private static final String MODEL =
      """
      stores:
        totals:
          key: {id: integer}
          figures: {n: {type: integer, update: sum}}
        mixed:
          key: {id: integer}
          fields: {a: text, b: text}
          figures: {n: {type: integer, update: sum}}
        retried:
          key: {id: integer}
          figures: {n: {type: integer, update: sum}}
        lines:
          key: {id: integer}
        events:
          type: write-optimized
          fields: {id: integer}
          semantic_key: [id]
          unique: true
      """;

  @TempDir static Path folder;
  private static Served served;

  @BeforeAll
  static void start() throws IOException {
    served = new Served(folder, MODEL);
  }

  @AfterAll
  static void stop() {
    served.close();
    assertThat(served.faults).isEmpty();
  }

  @Test
  void postsShareActivationsAndEachIsVisibleWhenItIsAnswered() {
    List<Long> seen =
        together(
            client -> {
              post("totals", "[{'id':%d,'n':1},{'id':-1,'n':1}]".formatted(client));
              return served.warehouse.store("totals").rows().where("id = " + client).count();
            });

    assertThat(seen).containsOnly(1L);
    assertThat(served.rows("totals")).contains("-1," + CLIENTS);
    assertThat(served.warehouse.store("totals").requests())
        .filteredOn(request -> request.kind() == Request.Kind.ACTIVATION)
        .hasSizeLessThan(CLIENTS);
  }

  @Test
  void aBadPostFailsAloneAndWhole() {
    post("mixed", "{'id':100,'n':2147483647}");
    List<String> bad =
        List.of(
            "[{'id':101,'n':1},{'id':102,'n':1.5}]",
            "[{'id':103,'n':1},{'id':100,'n':1}]",
            "[{'id':104,'n':1},{'id':105,'a':'other fields'}]",
            "{'id':106,'nn':1}");

    List<Answer> answers =
        together(
            client ->
                post(
                    "mixed",
                    client % 4 == 0 ? bad.get(client / 4) : "{'id':%d,'n':1}".formatted(client)));

    assertThat(IntStream.range(0, bad.size()).mapToObj(i -> answers.get(4 * i).problem()))
        .containsExactly(
            "422 BAD_RECORD", "422 RESULT_DOES_NOT_FIT", "422 BAD_RECORD", "422 BAD_RECORD");
    assertThat(answers).filteredOn(answer -> answer.status() == 200).hasSize(12);
    assertThat(served.rows("mixed"))
        .filteredOn(row -> !row.matches("(100|2\\d\\d),.*"))
        .hasSize(12)
        .allMatch(row -> row.matches("\\d\\d?,,,1"));
    assertThat(served.warehouse.store("mixed").status().waitingLoads()).isZero();
  }

  @Test
  void aPostDoesNotEmptyTheFieldsThatItsNeighboursSend() {
    together(
        client ->
            post(
                "mixed",
                "{'id':%d,'%s':'x'}".formatted(200 + client / 2, "ab".charAt(client % 2))));

    assertThat(served.rows("mixed"))
        .filteredOn(row -> row.matches("2\\d\\d,.*"))
        .hasSize(CLIENTS / 2)
        .allMatch(row -> row.contains(",x,x,"));
  }

  @Test
  void ofTwoPostsOfAUniqueKeyOneWins() {
    List<Answer> answers = together(client -> post("events", "{'id':%d}".formatted(client / 2)));

    assertThat(answers)
        .filteredOn(answer -> answer.status() != 200)
        .extracting(Answer::problem)
        .hasSize(CLIENTS / 2)
        .containsOnly("409 DUPLICATE_KEY");
    assertThat(served.rows("events")).hasSize(CLIENTS / 2).doesNotHaveDuplicates();
  }

  @Test
  void aPostWithAnIdCountsOnceHoweverOftenItComes() {
    List<Boolean> repeated =
        together(
            client ->
                served
                    .operator
                    .post(at("retried/records?id=once"), "{'id':1,'n':5}")
                    .json()
                    .get("repeated")
                    .asBoolean());

    assertThat(repeated).containsOnlyOnce(false);
    assertThat(served.rows("retried")).containsExactly("1,5");
  }

  @Test
  void whatIsNotWholeJsonLoadsNothing() {
    for (String body :
        List.of("", "[]", "[{'id':1}", "[{'id':1}] x", "{'id':1,'id':2}", "[{'id':1},7]", "id")) {
      assertThat(post("lines", body).problem()).as(body).isEqualTo("400 BAD_REQUEST");
    }
    for (String body :
        List.of("{'id':[1]}", "{'id':1,'_recordmode':'Q'}", "{'id':1e999999999}", "{}")) {
      assertThat(post("lines", body).problem()).as(body).isEqualTo("422 BAD_RECORD");
    }
    assertThat(served.operator.post(at("lines/records"), "text/plain", "{}").problem())
        .isEqualTo("415 BAD_MEDIA_TYPE");
    assertThat(post("nothing", "{'id':1}").problem()).isEqualTo("404 NOT_FOUND");
    assertThat(served.rows("lines")).isEmpty();

    post("lines", "{'id':1}\n{'id':2}\n");
    assertThat(served.rows("lines")).containsExactly("1", "2");
  }

  private static Answer post(String store, String json) {
    return served.operator.post(at(store + "/records"), json);
  }
}

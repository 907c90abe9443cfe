package io.afterimage.server;

import static io.afterimage.server.Served.at;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.afterimage.server.Caller.Answer;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the OpenAPI description, the routes, the answers and the manual equal. */
class DescriptionTest {
  private static final String MODEL =
      """
      stores:
        t:
          key: {id: integer}
          figures: {n: integer}
      chains:
        c:
          schedule: 0 2 * * *
          steps: {a: {activate: t}}
      """;
  private static final Map<String, JsonNode> OPERATIONS = new LinkedHashMap<>();

  @TempDir static Path folder;
  private static Served served;
  private static JsonNode description;

  @BeforeAll
  static void start() throws IOException {
    served = new Served(folder, MODEL);
    description = served.description();
    for (var path : description.get("paths").properties()) {
      for (var method : path.getValue().properties()) {
        OPERATIONS.put(
            method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey(), method.getValue());
      }
    }
  }

  @AfterAll
  static void stop() {
    served.close();
  }

  @Test
  void itListsExactlyTheRoutes() {
    List<String> routes = new ArrayList<>();
    Pages spy =
        new Pages() {
          @Override
          public void mount(JavalinConfig config) {
            config.unsafe.internalRouter.allHttpHandlers().stream()
                .map(handler -> handler.endpoint)
                .filter(route -> route.method.isHttpMethod() && !route.path.startsWith("/sign-"))
                .forEach(route -> routes.add(route.method + " " + route.path));
          }

          @Override
          public void signIn(Context request, String next, boolean refused) {}
        };

    Server.start(served.warehouse, served.options, spy).close();

    assertThat(routes).containsExactlyInAnyOrderElementsOf(OPERATIONS.keySet());
  }

  @Test
  void theManualListsExactlyTheOperations() throws IOException {
    assertThat(
            Pattern.compile("(?m)^\\| `((?:GET|POST|DELETE) \\S+)`")
                .matcher(Files.readString(Path.of("../docs/http.md")))
                .results()
                .map(row -> row.group(1).replace(" …", " /api/v1")))
        .containsExactlyInAnyOrderElementsOf(OPERATIONS.keySet());
  }

  @Test
  void allButHealthNeedsATokenAndAllButGetTheFullOne() throws IOException {
    Caller stranger = Caller.of(served.server, Access.ANONYMOUS);
    String form = "token=" + Files.readString(served.server.tokenFile(Access.OPERATOR)).strip();
    Answer signedIn = stranger.post("/sign-in", "application/x-www-form-urlencoded", form);
    Caller browser =
        stranger
            .with("Cookie", signedIn.header("Set-Cookie").split(";")[0])
            .with("Origin", served.server.address().toString());

    for (String operation : OPERATIONS.keySet()) {
      for (Caller caller : List.of(stranger, browser, stranger.with("Authorization", "Bearer x"))) {
        assertThat(call(caller, operation).status())
            .as(operation)
            .isEqualTo(operation.equals("GET /health") ? 200 : 401);
      }
      assertThat(call(served.reader, operation).status() == 403)
          .as(operation)
          .isEqualTo(!operation.startsWith("GET"));
    }
  }

  @Test
  void answersHaveTheDescribedProperties() {
    conforms(
        "POST /api/v1/objects/{object}/records", served.operator.post(at("t/records"), "{'id':1}"));
    served.operator.post(at("t/loads"), "text/csv", "id\n2\n");
    conforms(
        "POST /api/v1/chains/{chain}/runs", served.operator.post("/api/v1/chains/c/runs?wait", ""));
    served.operator.post(at("t/subscribers/t/delta"), "");

    for (String operation : OPERATIONS.keySet()) {
      if (operation.startsWith("GET")) {
        conforms(operation, call(served.reader, operation));
      }
    }
  }

  private static void conforms(String operation, Answer answer) {
    assertThat(answer.status()).as("%s: %s", operation, answer.body()).isEqualTo(200);
    JsonNode response = resolved(OPERATIONS.get(operation).at("/responses/200"));
    JsonNode content = response.get("content").get(answer.header("Content-Type").split(";")[0]);
    if (content.has("schema")) {
      conforms(operation, answer.json(), content.get("schema"));
    }
  }

  private static void conforms(String place, JsonNode value, JsonNode declared) {
    JsonNode schema = resolved(declared);
    if (schema.has("enum")) {
      assertThat(schema.get("enum")).as(place).contains(value);
    } else if (schema.has("type")) {
      String type = value.isIntegralNumber() ? "integer" : value.getNodeType().name();
      assertThat(schema.get("type").toString()).as(place).containsIgnoringCase(type);
    }
    if (value.isArray()) {
      value.forEach(item -> conforms(place + "[]", item, schema.get("items")));
    } else if (value.isObject()
        && schema.has("properties")
        && !schema.has("additionalProperties")) {
      assertThat(Lists.newArrayList(value.fieldNames()))
          .as(place)
          .containsExactlyInAnyOrderElementsOf(
              Lists.newArrayList(schema.get("properties").fieldNames()));
      for (var property : value.properties()) {
        String name = property.getKey();
        conforms(place + "." + name, property.getValue(), schema.get("properties").get(name));
      }
    }
  }

  private static JsonNode resolved(JsonNode node) {
    return node.has("$ref") ? description.requiredAt(node.get("$ref").asText().substring(1)) : node;
  }

  private static Answer call(Caller caller, String operation) {
    String[] parts =
        operation
            .replace("{run}", "1")
            .replace("{chain}", "c")
            .replaceAll("\\{\\w+}", "t")
            .split(" ");
    return caller.send(parts[0], parts[1], BodyPublishers.noBody());
  }
}

package io.afterimage.server;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.config.RoutesConfig;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The API's description. Paths, methods and parameters are taken from it, so it cannot drift. */
final class OpenApi {
  /** What answers one operation. */
  interface Operation {
    void answer(Call call) throws IOException;
  }

  private final JsonNode description;
  private final Map<String, Operation> operations = new HashMap<>();

  OpenApi() {
    try (InputStream yaml = OpenApi.class.getResourceAsStream("openapi.yaml")) {
      Object tree = new Load(LoadSettings.builder().build()).loadFromInputStream(yaml);
      description = Json.mapper().valueToTree(tree);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    on("describe", call -> call.answer(description));
  }

  void on(String operationId, Operation operation) {
    operations.put(operationId, operation);
  }

  void mount(RoutesConfig routes) {
    Map<String, Operation> unmounted = new HashMap<>(operations);
    for (Map.Entry<String, JsonNode> path : description.get("paths").properties()) {
      for (Map.Entry<String, JsonNode> method : path.getValue().properties()) {
        JsonNode declared = method.getValue();
        String id = declared.get("operationId").asText();
        Operation operation = Objects.requireNonNull(unmounted.remove(id), id);
        List<String> parameters = queryParameters(declared);
        routes.addHttpHandler(
            HandlerType.findOrCreate(method.getKey().toUpperCase(Locale.ROOT)),
            path.getKey(),
            request -> operation.answer(new Call(request, parameters)),
            declared.has("security") ? new Access[] {Access.ANONYMOUS} : new Access[0]);
      }
    }
    if (!unmounted.isEmpty()) {
      throw new IllegalStateException("The description lacks " + unmounted.keySet());
    }
  }

  private List<String> queryParameters(JsonNode operation) {
    return operation
        .path("parameters")
        .valueStream()
        .map(
            each ->
                each.has("$ref") ? description.at(each.get("$ref").asText().substring(1)) : each)
        .filter(each -> each.get("in").asText().equals("query"))
        .map(each -> each.get("name").asText())
        .toList();
  }
}

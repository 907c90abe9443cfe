package io.afterimage.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;

/** A client that sends the same headers with each request. */
record Caller(URI address, Map<String, String> headers) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  record Answer(int status, HttpHeaders headers, String body) {
    JsonNode json() {
      try {
        return new ObjectMapper().readTree(body);
      } catch (IOException failure) {
        throw new UncheckedIOException(body, failure);
      }
    }

    String header(String name) {
      return headers.firstValue(name).orElse(null);
    }

    /** The status and the stable code. */
    String problem() {
      return status + " " + json().path("code").asText();
    }
  }

  static Caller of(Server server, Access role) throws IOException {
    Caller anonymous = new Caller(server.address(), Map.of());
    return role == Access.ANONYMOUS
        ? anonymous
        : anonymous.with(
            "Authorization", "Bearer " + Files.readString(server.tokenFile(role)).strip());
  }

  Caller with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Caller(address, more);
  }

  Answer get(String path) {
    return send("GET", path, BodyPublishers.noBody());
  }

  /** Posts JSON, in which a single quote stands for a double one. */
  Answer post(String path, String json) {
    return post(path, "application/json", json.replace('\'', '"'));
  }

  Answer post(String path, String type, String body) {
    return with("Content-Type", type).send("POST", path, BodyPublishers.ofString(body));
  }

  Answer send(String method, String path, BodyPublisher body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address.resolve(path.replace(" ", "%20"))).method(method, body);
    headers.forEach(request::header);
    try {
      HttpResponse<String> response = HTTP.send(request.build(), BodyHandlers.ofString());
      return new Answer(response.statusCode(), response.headers(), response.body());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException interrupted) {
      throw new IllegalStateException(interrupted);
    }
  }
}

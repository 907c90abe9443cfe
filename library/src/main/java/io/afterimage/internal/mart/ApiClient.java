package io.afterimage.internal.mart;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Enums;
import io.afterimage.error.AfterimageException;
import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.Limits;
import io.afterimage.model.WarehouseOrigin;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;

/** Calls a server. The token goes to that address only, so no redirect is followed. */
final class ApiClient {
  private static final Duration CONNECT_WITHIN = Duration.ofSeconds(10);

  /** A server sorts a large delta before it sends the first byte. */
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(15);

  private static final int ANSWER_BYTES = Limits.MODEL_FILE_BYTES;

  private final String root;
  private final String token;
  private final JsonMapper json = new JsonMapper();

  ApiClient(WarehouseOrigin origin, String token) {
    this.root = origin.address() + "/api/v1";
    this.token = token.strip();
    // The connection's own refusal would quote it.
    if (!this.token.matches("\\p{Graph}+")) {
      throw new RefusedException(
          ErrorCode.SOURCE_FAILED,
          origin.secretVariable() + " does not hold a token. Set it to the operator's.");
    }
    json.getFactory()
        .setStreamReadConstraints(
            StreamReadConstraints.builder().maxStringLength(ANSWER_BYTES).build());
  }

  /** A call that has succeeded, and whose body is yet to be read. */
  HttpURLConnection call(String method, String path) {
    try {
      HttpURLConnection call = (HttpURLConnection) URI.create(root + path).toURL().openConnection();
      call.setRequestMethod(method);
      call.setRequestProperty("Authorization", "Bearer " + token);
      call.setRequestProperty("Accept", "application/json");
      call.setInstanceFollowRedirects(false);
      call.setConnectTimeout((int) CONNECT_WITHIN.toMillis());
      call.setReadTimeout((int) LONGEST_SILENCE.toMillis());
      if (call.getResponseCode() / 100 != 2) {
        throw problem(call);
      }
      return call;
    } catch (IOException | IllegalArgumentException failure) {
      throw broken(failure);
    }
  }

  /** The whole answer to a call. */
  JsonNode ask(String method, String path) {
    try (InputStream body = call(method, path).getInputStream()) {
      return json.readTree(body.readNBytes(ANSWER_BYTES));
    } catch (IOException failure) {
      throw broken(failure);
    }
  }

  JsonParser stream(HttpURLConnection call) throws IOException {
    return json.createParser(call.getInputStream());
  }

  static RefusedException broken(Exception failure) {
    return new RefusedException(
        ErrorCode.SOURCE_FAILED,
        "No whole answer of an Afterimage server came: "
            + (failure instanceof JacksonException syntax ? syntax.getOriginalMessage() : failure)
            + ".\nNothing was loaded. Check the address and the server, and try again.",
        failure);
  }

  /** The library's own failures keep their code. */
  private AfterimageException problem(HttpURLConnection call) throws IOException {
    String status = "The server answered with status " + call.getResponseCode() + ". ";
    try (InputStream body = call.getErrorStream()) {
      if (body == null || !String.valueOf(call.getContentType()).startsWith("application/json")) {
        return new RefusedException(ErrorCode.SOURCE_FAILED, status + "Check the address.");
      }
      JsonNode problem = json.readTree(body.readNBytes(ANSWER_BYTES));
      String message = problem.path("message").asText().replace(token, "***");
      ErrorCode code = Enums.getIfPresent(ErrorCode.class, problem.path("code").asText()).orNull();
      if (code == ErrorCode.BUSY) {
        return new BusyException(message);
      }
      return code == null || call.getResponseCode() >= HttpURLConnection.HTTP_INTERNAL_ERROR
          ? new RefusedException(ErrorCode.SOURCE_FAILED, status + message)
          : new RefusedException(code, message);
    }
  }
}

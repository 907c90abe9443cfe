package io.afterimage.internal.chain;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.afterimage.chain.ChainRun;
import io.afterimage.model.Durations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Objects;

/** One POST of a run as JSON. Its outcome never quotes an exception, which may hold the address. */
final class WebhookCall {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(5);

  // In a class of its own, so that only a failed run pays for starting it.
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .build();

  private WebhookCall() {}

  /** Returns {@code sent}, or {@code failed:} and the cause. */
  static String post(URI address, ChainRun run) {
    try {
      // The limit ends with the headers, so the body of the answer is never read.
      HttpResponse<InputStream> answer =
          CLIENT.send(
              HttpRequest.newBuilder(address)
                  .timeout(TIME_LIMIT)
                  .header("Content-Type", "application/json")
                  .POST(HttpRequest.BodyPublishers.ofByteArray(json(run)))
                  .build(),
              HttpResponse.BodyHandlers.ofInputStream());
      answer.body().close();
      return switch (answer.statusCode() / 100) {
        case 2 -> "sent";
        case 3 -> "failed: it answered " + answer.statusCode() + ", and no redirect is followed";
        default -> "failed: it answered " + answer.statusCode();
      };
    } catch (HttpTimeoutException late) {
      return "failed: no answer within " + Durations.spell(TIME_LIMIT);
    } catch (IOException | IllegalArgumentException failure) {
      return "failed: it could not be reached (" + failure.getClass().getSimpleName() + ")";
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      return "failed: the call was interrupted";
    }
  }

  private static byte[] json(ChainRun run) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (JsonGenerator json = new JsonFactory().createGenerator(body)) {
      json.writeStartObject();
      json.writeStringField("chain", run.chain());
      json.writeNumberField("run", run.id());
      json.writeStringField("state", run.state().toString());
      json.writeStringField("trigger", run.trigger().toString());
      json.writeStringField("started", run.started().toString());
      json.writeStringField("ended", Objects.toString(run.ended(), null));
      json.writeStringField("error", run.error());
      json.writeStringField(
          "text", "Afterimage: run %s of %s: %s.".formatted(run.id(), run.chain(), run.state()));
      json.writeEndObject();
    }
    return body.toByteArray();
  }
}

package io.afterimage.server;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.server.Rejection.Cause;
import io.afterimage.store.RecordMode;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The records of one post: an object, an array of them, or one on each line. It stays bytes while
 * it waits, as maps would take ten times the room.
 */
final class JsonRecords {
  private static final String MODE = "_recordmode";
  private static final ObjectReader READER =
      Json.mapper()
          .readerForMapOf(Object.class)
          .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

  private final byte[] json;
  private Set<String> sent = Set.of();
  private int count;

  /** Refuses what is not JSON, before any other post has to wait for it. */
  JsonRecords(byte[] json) {
    this.json = json;
    forEach(
        (mode, record) -> {
          count++;
          if (sent.isEmpty() && !mode.deletes()) {
            sent = Set.copyOf(record.keySet());
          }
        });
    if (count == 0) {
      throw Cause.BAD_REQUEST.because("The body holds no record. Send at least one.");
    }
  }

  /** The names that the post sends. Only posts that agree in them can share a load. */
  Set<String> sent() {
    return sent;
  }

  void forEach(BiConsumer<RecordMode, Map<String, @Nullable Object>> action) {
    try (JsonParser parser = READER.createParser(json)) {
      for (JsonToken token; (token = parser.nextToken()) != null; ) {
        if (token == JsonToken.START_OBJECT) {
          Map<String, @Nullable Object> record = READER.readValue(parser);
          action.accept(mode(record.remove(MODE)), record);
        } else if (!token.isStructStart() && !token.isStructEnd()) {
          throw malformed(parser.currentTokenLocation().getLineNr(), "a record must be an object");
        }
      }
    } catch (JsonProcessingException failure) {
      int line = failure.getLocation() == null ? 1 : failure.getLocation().getLineNr();
      throw malformed(line, failure.getOriginalMessage());
    } catch (IOException | NumberFormatException failure) {
      throw malformed(1, String.valueOf(failure.getMessage()));
    }
  }

  private static RecordMode mode(@Nullable Object code) {
    return RecordMode.ofCode(Objects.toString(code, ""))
        .orElseThrow(
            () ->
                new RefusedException(
                    ErrorCode.BAD_RECORD,
                    "'"
                        + code
                        + "' is no record mode.\nNothing was loaded. Send N, A, X, D or R, or leave "
                        + MODE
                        + " out."));
  }

  private static Rejection malformed(int line, String cause) {
    return Cause.BAD_REQUEST.because(
        "The body, line " + line + ": " + cause + ".\nNothing was loaded. Correct the JSON.");
  }
}

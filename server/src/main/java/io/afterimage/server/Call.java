package io.afterimage.server;

import com.google.common.io.ByteStreams;
import io.afterimage.model.Names;
import io.afterimage.server.Rejection.Cause;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** One request to the API. A misspelt parameter is refused, since ignoring it could lose data. */
final class Call {
  private static final long PAGE = 100;
  private static final long LARGEST_PAGE = 1_000;
  private static final Map<String, Boolean> TRUTH = Map.of("", true, "true", true, "false", false);

  private final Context request;
  private final Fields parameters = new Fields(true);

  Call(Context request, List<String> declared) {
    this.request = request;
    String query = request.queryString();
    try {
      // Javalin would drop a parameter that it cannot decode.
      if (query != null) {
        UrlEncoded.decodeUtf8To(query, 0, query.length(), parameters);
      }
    } catch (IllegalArgumentException failure) {
      throw Cause.BAD_REQUEST.because("The query is not percent-encoded UTF-8. Write % as %25.");
    }
    for (String name : parameters.getNames()) {
      if (!declared.contains(name)) {
        throw Cause.BAD_REQUEST.because(
            "There is no parameter "
                + name
                + ". This operation takes "
                + (declared.isEmpty() ? "none" : String.join(", ", declared))
                + ".");
      }
    }
  }

  Context request() {
    return request;
  }

  String path(String name) {
    return request.pathParam(name);
  }

  /** Each value of a parameter that may be repeated. */
  List<String> all(String name) {
    return parameters.getValuesOrEmpty(name);
  }

  /** The names in a parameter that may be repeated, or hold several between commas. */
  String[] names(String name) {
    return all(name).stream().flatMap(value -> Stream.of(value.split(","))).toArray(String[]::new);
  }

  Optional<String> text(String name) {
    if (all(name).size() > 1) {
      throw Cause.BAD_REQUEST.because("The parameter " + name + " may be given only once.");
    }
    return all(name).stream().findFirst();
  }

  boolean flag(String name) {
    return parsed(name, "true or false", TRUTH::get).orElse(false);
  }

  Optional<Long> number(String name) {
    return parsed(name, "a whole number, not negative", Call::natural);
  }

  /** The parser throws, or returns null, if the value is not what is expected. */
  <T> Optional<T> parsed(String name, String expected, Function<String, @Nullable T> parser) {
    return text(name).map(value -> parse(name, value, expected, parser));
  }

  /** How many entries of a list are asked for. */
  int pageSize() {
    long size = number("limit").orElse(PAGE);
    if (size < 1 || size > LARGEST_PAGE) {
      throw Cause.BAD_REQUEST.because("The limit is from 1 to " + LARGEST_PAGE + ".");
    }
    return (int) size;
  }

  long pathNumber(String name) {
    return parse(name, path(name), "a whole number", Call::natural);
  }

  /** The body's media type, without its parameters. */
  String mediaType() {
    return Names.fold(String.valueOf(request.contentType())).split(";", 2)[0].strip();
  }

  /** Copies the body, and stops as soon as it is past the limit. */
  void copyBody(OutputStream out, long limit) throws IOException {
    if (request.header(Header.CONTENT_ENCODING) != null) {
      throw Cause.BAD_MEDIA_TYPE.because("Send the body as it is, with no Content-Encoding.");
    }
    boolean fits = request.req().getContentLengthLong() <= limit;
    if (fits) {
      InputStream body = request.req().getInputStream();
      ByteStreams.limit(body, limit).transferTo(out);
      fits = body.read() < 0;
    }
    if (!fits) {
      throw Cause.TOO_LARGE.because(
          "The body may have at most " + limit + " bytes. Nothing was loaded. Send it in parts.");
    }
  }

  void answer(Object value) {
    Json.answer(request, value);
  }

  private static @Nullable Long natural(String value) {
    return value.matches("\\d{1,18}") ? Long.valueOf(value) : null;
  }

  private static <T> T parse(
      String name, String value, String expected, Function<String, @Nullable T> parser) {
    Rejection wrong =
        Cause.BAD_REQUEST.because(
            "The parameter " + name + " is '" + value + "', but must be " + expected + ".");
    try {
      return Optional.ofNullable(parser.apply(value)).orElseThrow(() -> wrong);
    } catch (IllegalArgumentException | DateTimeException failure) {
      throw wrong;
    }
  }
}

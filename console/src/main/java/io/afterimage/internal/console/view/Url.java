package io.afterimage.internal.console.view;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An address within the console. */
public record Url(String path, List<Map.Entry<String, String>> query) {
  /** The address of this path. */
  public static Url of(String path) {
    return new Url(path, List.of());
  }

  /** One level further down. */
  public Url slash(Object segment) {
    return new Url(path + "/" + encoded(segment.toString()).replace("+", "%20"), query);
  }

  /** With this value in place of any other of its name; with none if it is null or empty. */
  public Url with(String name, @Nullable Object value) {
    Url without =
        new Url(path, query.stream().filter(pair -> !pair.getKey().equals(name)).toList());
    return value == null || value.toString().isEmpty()
        ? without
        : without.and(name, value.toString());
  }

  /** With one more value of this name. */
  public Url and(String name, String value) {
    return new Url(path, Stream.concat(query.stream(), Stream.of(Map.entry(name, value))).toList());
  }

  @Override
  public String toString() {
    return query.isEmpty()
        ? path
        : query.stream()
            .map(pair -> encoded(pair.getKey()) + "=" + encoded(pair.getValue()))
            .collect(Collectors.joining("&", path + "?", ""));
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }
}

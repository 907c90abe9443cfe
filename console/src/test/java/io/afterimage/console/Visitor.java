package io.afterimage.console;

import io.afterimage.server.Access;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Calls a console without a browser. */
record Visitor(Shop shop, Access role) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().followRedirects(HttpClient.Redirect.NORMAL).build();

  record Answer(int status, byte[] body) {
    String text() {
      return new String(body, StandardCharsets.UTF_8);
    }

    Document page() {
      return Jsoup.parse(text());
    }
  }

  Answer get(String path) {
    return send(path, HttpRequest.newBuilder());
  }

  /** Posts an empty form, and follows the way to its outcome. */
  Answer post(String path) {
    return post(path, "");
  }

  Answer post(String path, String form) {
    return send(
        path,
        HttpRequest.newBuilder()
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form)));
  }

  /** What each of some elements of a page says. */
  List<String> texts(String path, String selector) {
    return get(path).page().select(selector).eachText();
  }

  /** The pages that links lead to from the first. Of those that differ only in a number, one. */
  Map<String, Answer> crawl() {
    Map<String, Answer> pages = new TreeMap<>();
    Set<String> kinds = new HashSet<>();
    Deque<String> next = new ArrayDeque<>(List.of("/"));
    while (!next.isEmpty()) {
      String path = next.remove();
      if (path.startsWith("/")
          && !path.contains("/download")
          && kinds.add(path.replaceAll("\\d+", ""))) {
        pages.put(path, get(path));
        next.addAll(pages.get(path).page().select("[href]").eachAttr("href"));
      }
    }
    return pages;
  }

  private Answer send(String path, HttpRequest.Builder request) {
    try {
      request
          .uri(shop.server.address().resolve(path))
          .header("Authorization", "Bearer " + shop.token(role));
      HttpResponse<byte[]> response =
          CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join();
      return new Answer(response.statusCode(), response.body());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}

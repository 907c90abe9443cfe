package io.afterimage.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.error.RefusedException;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Row;
import io.afterimage.store.StandardStore;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse reads another through its HTTP API, by way of a proxy that fails on request. */
class ServedMartTest {
  private static final String FIELDS =
      "key: {id: integer}, fields: {note: text, ratio: double, ok: boolean, day: date, at: timestamp},"
          + " figures: {amount: {type: 'decimal(31,9)', update: sum}}";

  @TempDir Path folder;
  private Served central;
  private HttpServer proxy;
  private volatile String failing = "nothing";

  @BeforeEach
  void start() throws IOException {
    central = new Served(folder, "stores: {orders: {" + FIELDS + "}}");
    proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    proxy.createContext("/", this::forward);
    proxy.start();
  }

  @AfterEach
  void stop() {
    proxy.stop(0);
    central.close();
  }

  @Test
  void everyValueArrivesOnceThoughADeltaBreaksOffAndAnAcknowledgementIsLost() {
    StandardStore orders = central.warehouse.standardStore("orders");
    Map<String, Object> edges =
        Map.of(
            "id",
            1,
            "note",
            " \"ß😀\"\n",
            "ratio",
            1e-300,
            "ok",
            true,
            "day",
            LocalDate.of(1, 1, 1),
            "at",
            Instant.parse("2026-03-29T02:30:00.000001Z"),
            "amount",
            new BigDecimal("1234567890123456789012.000000001"));
    orders.load(List.of(edges), LoadOptions.activating());
    try (Warehouse mart = mart("http://127.0.0.1:" + proxy.getAddress().getPort(), "unused")) {
      failing = "delta";
      assertThatExceptionOfType(RefusedException.class)
          .isThrownBy(mart::refresh)
          .withMessageContaining("No whole answer");
      assertThat(mart.requests()).isEmpty();

      failing = "acknowledge";
      mart.refresh();
      assertThat(orders.status().subscribers())
          .singleElement()
          .matches(one -> one.pendingImages() == 1);
      long bad =
          orders
              .load(
                  List.of(Map.of("id", 1, "amount", 5), Map.of("id", 2, "amount", 7)),
                  LoadOptions.activating())
              .request();
      mart.refresh();
      assertThat(mart.store("mirror").rows().toList()).hasSize(2).isEqualTo(orders.rows().toList());

      failing = "nothing";
      orders.rollback(bad);
      mart.refresh();
      assertThat(mart.store("mirror").rows().toList())
          .extracting(Row::toMap)
          .containsExactly(edges);
      assertThat(orders.status().subscribers())
          .singleElement()
          .matches(one -> one.pendingImages() == 0);
    }
  }

  @Test
  void onlyTheOperatorsTokenFetchesDeltasAndNoMessageShowsIt() throws IOException {
    central.warehouse.store("orders").load(List.of(Map.of("id", 1)), LoadOptions.activating());
    String address = central.server.address().toString();
    assertThatExceptionOfType(RefusedException.class)
        .isThrownBy(() -> mart(address, "mistyped"))
        .withMessageContaining("401")
        .withMessageNotContaining("mistyped");
    try (Warehouse mart = mart(address, token(Access.READER))) {
      assertThatExceptionOfType(RefusedException.class)
          .isThrownBy(mart::refresh)
          .withMessageContaining("403");
    }
    try (Warehouse mart = mart(address, token(Access.OPERATOR))) {
      mart.refresh();
      assertThat(mart.store("mirror").rows().count()).isOne();
      assertThat(ModelFile.write(mart.model())).doesNotContain(token(Access.OPERATOR));
    }
  }

  private String token(Access role) throws IOException {
    return Files.readString(central.server.tokenFile(role)).strip();
  }

  private Warehouse mart(String address, String token) {
    Warehouse mart =
        Warehouse.open(
            folder.resolve("mart"),
            WarehouseOptions.defaults().environment(Map.of("TOKEN", token)));
    try {
      mart.apply(
          ModelFile.parse(
              """
              stores: {mirror: {%s}}
              sources: {central: {warehouse: '%s', store: orders, subscriber: branch, token_env: TOKEN}}
              transfers: {copy: {from: central, to: mirror}}
              """
                  .formatted(FIELDS, address),
              "mart.yaml"));
      return mart;
    } catch (RuntimeException failure) {
      mart.close();
      throw failure;
    }
  }

  private void forward(HttpExchange call) throws IOException {
    try (call) {
      boolean fails = call.getRequestURI().getPath().endsWith(failing);
      if (fails && failing.equals("acknowledge")) {
        call.sendResponseHeaders(502, -1);
        return;
      }
      Caller.Answer answer =
          central.operator.send(
              call.getRequestMethod(), call.getRequestURI().toString(), BodyPublishers.noBody());
      for (String header : List.of("Content-Type", "Afterimage-Position", "Afterimage-After")) {
        Optional.ofNullable(answer.header(header))
            .ifPresent(value -> call.getResponseHeaders().set(header, value));
      }
      byte[] body =
          (fails ? answer.body().replace("\n]", "") : answer.body())
              .getBytes(StandardCharsets.UTF_8);
      call.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
      call.getResponseBody().write(body);
    }
  }
}

package io.afterimage.server;

import com.fasterxml.jackson.databind.JsonNode;
import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A warehouse with a model, a server on it, and a caller with each token. */
final class Served implements AutoCloseable {
  static final int CLIENTS = 16;

  final List<Throwable> faults = new CopyOnWriteArrayList<>();
  final Warehouse warehouse;
  final ServerOptions options;
  final Server server;
  final Caller operator;
  final Caller reader;

  Served(Path folder, String model) throws IOException {
    this(folder, "duckdb", model);
  }

  Served(Path folder, String engine, String model) throws IOException {
    warehouse = Warehouse.create(folder.resolve("warehouse"), engine);
    warehouse.apply(ModelFile.parse(model, "model.yaml"));
    options =
        ServerOptions.in(folder.resolve("server")).faults((what, failure) -> faults.add(failure));
    server = Server.start(warehouse, options, Pages.NONE);
    operator = Caller.of(server, Access.OPERATOR);
    reader = Caller.of(server, Access.READER);
  }

  /** The path of something that belongs to an object. */
  static String at(String rest) {
    return "/api/v1/objects/" + rest;
  }

  /** What each of some clients gets, when all call at once. */
  static <T> List<T> together(IntFunction<T> client) {
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    try {
      List<CompletableFuture<T>> calls = new ArrayList<>();
      IntStream.range(0, CLIENTS)
          .forEach(i -> calls.add(CompletableFuture.supplyAsync(() -> client.apply(i), threads)));
      return calls.stream().map(CompletableFuture::join).toList();
    } finally {
      threads.shutdown();
    }
  }

  /** The lines of an object's rows as CSV, without the header. */
  List<String> rows(String object) {
    return reader.get(at(object + "/rows?format=csv")).body().lines().skip(1).toList();
  }

  JsonNode description() {
    return reader.get("/api/v1/openapi.json").json();
  }

  @Override
  public void close() {
    server.close();
    warehouse.close();
  }
}

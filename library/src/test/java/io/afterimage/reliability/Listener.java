package io.afterimage.reliability;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A webhook on loopback, which notes what it is sent. */
final class Listener implements AutoCloseable {
  /** As a status: it never answers. */
  static final int SILENT = 0;

  static final String SECRET = "s3cr3t-t0ken";

  private final HttpServer server;
  private final List<String> bodies = new CopyOnWriteArrayList<>();

  Listener(int status) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          if (status != SILENT) {
            exchange.getResponseHeaders().add("Location", url() + "/elsewhere");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
          }
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + SECRET;
  }

  /** The process's environment, with this webhook's address in a variable. */
  Map<String, String> environment(String variable) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.put(variable, url());
    return environment;
  }

  List<String> bodies() {
    return bodies;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}

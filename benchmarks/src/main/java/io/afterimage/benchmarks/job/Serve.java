package io.afterimage.benchmarks.job;

import io.afterimage.benchmarks.harness.Bench;
import io.afterimage.benchmarks.harness.Trial;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ./afterimage serve} on a trial's store, and a light client for it. */
final class Serve implements AutoCloseable {
  private final Process process;
  private final URI address;
  private final String token;

  Serve(Bench bench, Trial trial) throws IOException {
    ProcessBuilder serve =
        new ProcessBuilder(trial.command(bench.root(), List.of("serve", "--port", "0")));
    serve.environment().put("AFTERIMAGE_JAVA_OPTS", String.join(" ", bench.javaOptions()));
    process = serve.redirectError(Redirect.INHERIT).start();
    String first = process.inputReader().readLine();
    if (first == null) {
      throw new IllegalStateException("serve did not start.");
    }
    address = URI.create(first.substring(first.lastIndexOf(' ') + 1));
    token = Files.readString(trial.store().resolve("server/token")).strip();
  }

  /** Posts JSON, or with null gets the path. Any answer but 200 is a failure. */
  String call(String path, @Nullable String json) throws IOException {
    HttpURLConnection http = (HttpURLConnection) address.resolve(path).toURL().openConnection();
    http.setRequestProperty("Authorization", "Bearer " + token);
    if (json != null) {
      http.setRequestProperty("Content-Type", "application/json");
      http.setDoOutput(true);
      try (OutputStream body = http.getOutputStream()) {
        body.write(json.getBytes(StandardCharsets.UTF_8));
      }
    }
    try (InputStream answer = http.getInputStream()) {
      return new String(answer.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @Override
  public void close() {
    process.toHandle().destroy();
    process.onExit().join();
  }
}

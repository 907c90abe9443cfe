package io.afterimage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code serve} as a real process, on the warehouse of a folder. */
final class ServerProcess implements AutoCloseable {
  final Process process;
  final URI address;
  final String token;
  private final Path log;
  private final StringBuilder said = new StringBuilder();

  ServerProcess(Path folder) throws IOException {
    log = folder.resolve("serve.log");
    process = command(folder, List.of(), "serve --port 0").redirectError(log.toFile()).start();
    BufferedReader out = process.inputReader();
    for (int line = 0; line < 3; line++) {
      said.append(out.readLine()).append('\n');
    }
    assertThat(output()).startsWith("Serving warehouse at http://127.0.0.1:");
    address = URI.create(output().lines().findFirst().orElseThrow().split(" at ")[1]);
    token = Files.readString(folder.resolve("warehouse/server/token")).strip();
  }

  /** Any command as a real process. */
  static ProcessBuilder command(Path folder, List<String> javaOptions, String command) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    words.addAll(javaOptions);
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    words.addAll(Shell.words(command));
    ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
    builder.environment().remove("AFTERIMAGE_WAREHOUSE");
    return builder;
  }

  /** What it has printed at its start, and all that it has logged. */
  String output() throws IOException {
    return said + Files.readString(log);
  }

  /** Sends SIGKILL. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}

package io.afterimage.reliability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A JVM of its own, with its own temporary folder, that reports in lines. */
final class Child implements AutoCloseable {
  private static final String REPORT = "report: ";

  private final Process process;
  private final BufferedReader output;
  private final Path temporary;
  private final List<String> reports = new ArrayList<>();
  private final StringBuilder otherOutput = new StringBuilder();

  Child(Path scratch, Class<?> main, Object... arguments) throws IOException {
    temporary = Files.createTempDirectory(scratch, "tmp");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    process =
        new ProcessBuilder(command).directory(temporary.toFile()).redirectErrorStream(true).start();
    output = process.inputReader(UTF_8);
  }

  /** In the child: tells the parent, in one write. */
  static void report(Object what) {
    System.out.writeBytes((REPORT + what + "\n").getBytes(UTF_8));
    System.out.flush();
  }

  /** In the child: waits for {@link #proceed}, or for the parent's end. */
  static void awaitParent() throws IOException {
    System.in.read();
  }

  long pid() {
    return process.pid();
  }

  void proceed() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  /** Waits for the next report. */
  String next() throws IOException {
    assertThat(readReport()).as("the child reports after %s\n%s", reports, otherOutput).isTrue();
    return reports.get(reports.size() - 1);
  }

  /** Sends SIGKILL, and returns all that the child reported in its life. */
  List<String> kill() throws IOException {
    // Through the handle, since the Process would also close the pipe with its last reports.
    process.toHandle().destroyForcibly();
    while (readReport()) {
      continue;
    }
    assertThat(process.onExit().join().exitValue()).as("exit\n%s", otherOutput).isEqualTo(128 + 9);
    return reports;
  }

  /** What is in its temporary folder, which is also its working folder. */
  List<String> files() throws IOException {
    return Site.names(temporary);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private boolean readReport() throws IOException {
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(REPORT)) {
        return reports.add(line.substring(REPORT.length()));
      }
      otherOutput.append(line).append('\n');
    }
    return false;
  }
}

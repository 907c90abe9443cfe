package io.afterimage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Runs commands in process, in one folder. A warehouse stays open from one command to the next. */
final class Shell implements AutoCloseable {
  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^\\s\"']+)+");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");

  final Map<String, String> environment = new HashMap<>();
  private final Path folder;
  private final Map<Path, Warehouse> open = new HashMap<>();

  record Result(int status, String out, String err) {}

  Shell(Path folder) {
    this.folder = folder;
  }

  /** Splits at spaces outside quotes, and drops the quotes. */
  static List<String> words(String command) {
    return WORD.matcher(command)
        .results()
        .map(word -> QUOTED.matcher(word.group()).replaceAll("$1$2"))
        .toList();
  }

  Result run(String command) {
    return run(command, "");
  }

  Result run(String command, String input) {
    return capture(input, streams -> run(words(command), streams));
  }

  static Result capture(String input, ToIntFunction<Streams> command) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    InputStream in = new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8));
    int status = command.applyAsInt(new Streams(in, out, err));
    return new Result(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  int run(List<String> arguments, Streams streams) {
    return Cli.run(new Invocation(arguments, folder, environment, streams, this::warehouse));
  }

  /** The output of a command that must succeed. */
  String ok(String command) {
    return ok(command, "");
  }

  String ok(String command, String input) {
    Result result = run(command, input);
    assertThat(result.status()).as("%s%n%s", command, result.err()).isZero();
    return result.out();
  }

  void write(String name, String content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, content);
  }

  Warehouse warehouse(Path home, WarehouseOptions options) {
    return open.computeIfAbsent(home.normalize(), path -> Warehouse.open(path, options));
  }

  @Override
  public void close() {
    open.values().forEach(Warehouse::close);
    open.clear();
  }
}

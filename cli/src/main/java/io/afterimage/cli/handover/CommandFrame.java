package io.afterimage.cli.handover;

import io.afterimage.cli.Invocation;
import io.afterimage.cli.Streams;
import io.afterimage.cli.WarehouseSupplier;
import java.net.ProtocolException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An invocation as words between NULs, which no argument, path or variable can hold. */
final class CommandFrame {
  private static final String PROTOCOL = "afterimage 1";
  private static final String BETWEEN = "\0";
  private static final int FIXED_WORDS = 5;

  private CommandFrame() {}

  static Frame of(Invocation invocation) {
    List<String> words = new ArrayList<>();
    words.add(PROTOCOL);
    words.add(invocation.directory().toAbsolutePath().toString());
    words.add(Boolean.toString(invocation.streams().outIsTerminal()));
    words.add(Boolean.toString(invocation.streams().errIsTerminal()));
    words.add(Integer.toString(invocation.arguments().size()));
    words.addAll(invocation.arguments());
    for (Map.Entry<String, String> variable : invocation.environment().entrySet()) {
      words.add(variable.getKey());
      words.add(variable.getValue());
    }
    return Frame.of(Frame.Kind.COMMAND, String.join(BETWEEN, words));
  }

  static Invocation read(Frame frame, RemoteFiles files, WarehouseSupplier warehouses)
      throws ProtocolException {
    List<String> words = List.of(frame.text().split(BETWEEN, -1));
    if (frame.kind() != Frame.Kind.COMMAND || !words.get(0).equals(PROTOCOL)) {
      throw new ProtocolException("The client is of another release.");
    }
    int variables = FIXED_WORDS + Integer.parseInt(words.get(4));
    Map<String, String> environment = new HashMap<>();
    for (int i = variables; i < words.size(); i += 2) {
      environment.put(words.get(i), words.get(i + 1));
    }
    Streams streams =
        files.streams(Boolean.parseBoolean(words.get(2)), Boolean.parseBoolean(words.get(3)));
    return new Invocation(
        words.subList(FIXED_WORDS, variables),
        Path.of(words.get(1)),
        environment,
        streams,
        warehouses);
  }
}

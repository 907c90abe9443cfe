package io.afterimage.cli.handover;

import io.afterimage.cli.Invocation;
import io.afterimage.cli.Streams;
import io.afterimage.cli.handover.Frame.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/** The command line's side: it lends its streams to a command that runs in the server. */
public final class Client {
  private final Streams streams;
  private final Map<String, InputStream> inputs = new HashMap<>();

  private Client(Streams streams) {
    this.streams = streams;
    inputs.put("", streams.in());
  }

  /** Whether a server is, or was when it was killed, listening in a warehouse's folder. */
  public static boolean hasSocket(Path warehouse) {
    return new SocketFile(warehouse).exists();
  }

  /**
   * Has the warehouse's server run a command, and returns its exit status; none if no server took
   * it.
   *
   * @throws IOException if the server took the command, and was lost before its end
   */
  public static OptionalInt handOver(Path warehouse, Invocation invocation) throws IOException {
    boolean accepted = false;
    try (SocketChannel server = new SocketFile(warehouse).connect()) {
      CommandFrame.of(invocation).writeTo(server);
      accepted = Frame.readFrom(server).kind() == Kind.ACCEPTED;
      return accepted
          ? OptionalInt.of(new Client(invocation.streams()).attend(server))
          : OptionalInt.empty();
    } catch (IOException failure) {
      if (accepted) {
        throw failure;
      }
      return OptionalInt.empty();
    }
  }

  private int attend(SocketChannel server) throws IOException {
    while (true) {
      Frame asked = Frame.readFrom(server);
      if (asked.kind() == Kind.EXIT) {
        return Integer.parseInt(asked.text());
      }
      if (asked.kind() != Kind.PING) {
        reply(asked).writeTo(server);
      }
    }
  }

  private Frame reply(Frame asked) {
    try {
      return switch (asked.kind()) {
        case WRITE_OUT -> write(streams.out(), asked.body());
        case WRITE_ERR -> write(streams.err(), asked.body());
        case READ -> read(asked.text());
        default -> throw new ProtocolException("The server is of another release");
      };
    } catch (IOException failure) {
      return Frame.of(Kind.FAILED, String.valueOf(failure.getMessage()));
    }
  }

  private static Frame write(OutputStream stream, byte[] bytes) throws IOException {
    stream.write(bytes);
    stream.flush();
    return Frame.of(Kind.DONE);
  }

  private Frame read(String name) throws IOException {
    InputStream input = inputs.get(name);
    if (input == null) {
      input = streams.descriptors().open(Path.of(name));
      inputs.put(name, input);
    }
    byte[] bytes = new byte[Frame.CHUNK];
    return new Frame(Kind.DONE, Arrays.copyOf(bytes, Math.max(input.read(bytes), 0)));
  }
}

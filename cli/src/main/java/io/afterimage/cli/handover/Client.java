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
import java.util.Optional;
import java.util.OptionalInt;

/** The command line's side: it lends its streams to a command that runs in the server. */
public final class Client {
  private final SocketChannel server;
  private final Invocation invocation;
  private final Streams streams;
  private final Map<String, InputStream> inputs = new HashMap<>();

  private Client(SocketChannel server, Invocation invocation) {
    this.server = server;
    this.invocation = invocation;
    this.streams = invocation.streams();
    inputs.put("", streams.in());
  }

  /** Joins the queue of the server that listens in a warehouse's folder, if one of ours does. */
  public static Optional<Client> connect(Path warehouse, Invocation invocation) {
    SocketFile socket = new SocketFile(warehouse);
    try {
      return socket.exists()
          ? Optional.of(new Client(socket.connect(), invocation))
          : Optional.empty();
    } catch (IOException deadOrForeign) {
      return Optional.empty();
    }
  }

  /**
   * Has the server run the command, and returns its exit status; none if it did not take it.
   *
   * @throws IOException if the server took the command, and was lost before its end
   */
  public OptionalInt handOver() throws IOException {
    boolean accepted = false;
    try (server) {
      CommandFrame.of(invocation).writeTo(server);
      accepted = Frame.readFrom(server).kind() == Kind.ACCEPTED;
      return accepted ? OptionalInt.of(attend()) : OptionalInt.empty();
    } catch (IOException failure) {
      if (accepted) {
        throw failure;
      }
      return OptionalInt.empty();
    }
  }

  private int attend() throws IOException {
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

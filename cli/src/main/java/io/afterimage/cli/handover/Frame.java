package io.afterimage.cli.handover;

import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.charset.StandardCharsets;

/** One message. The client sends its command, and from then on only does what the server asks. */
record Frame(Kind kind, byte[] body) {
  /** The most that one read or write moves. */
  static final int CHUNK = 1 << 16;

  private static final int HEADER = 1 + Integer.BYTES;
  private static final int LARGEST = 1 << 24;

  /** Sent by position. A server that does not know a command's kind hangs up. */
  enum Kind {
    COMMAND,
    /** The command is about to run, so the client must not run it too. */
    ACCEPTED,
    /** Needs no reply. It cannot be sent once the client is gone. */
    PING,
    WRITE_OUT,
    WRITE_ERR,
    /** Names one of the client's open files, or with no name its standard input. */
    READ,
    /** Answers a write, or a read with its bytes; with none at the end of the file. */
    DONE,
    /** Answers with the system's words for the failure. */
    FAILED,
    EXIT
  }

  static Frame of(Kind kind) {
    return new Frame(kind, new byte[0]);
  }

  static Frame of(Kind kind, String text) {
    return new Frame(kind, text.getBytes(StandardCharsets.UTF_8));
  }

  static Frame readFrom(ByteChannel channel) throws IOException {
    ByteBuffer header = fill(channel, HEADER);
    int kind = Byte.toUnsignedInt(header.get());
    int length = header.getInt();
    if (kind >= Kind.values().length || length < 0 || length > LARGEST) {
      throw new ProtocolException("The other side is of another release.");
    }
    return new Frame(Kind.values()[kind], fill(channel, length).array());
  }

  void writeTo(ByteChannel channel) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(HEADER + body.length);
    bytes.put((byte) kind.ordinal()).putInt(body.length).put(body).flip();
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  String text() {
    return new String(body, StandardCharsets.UTF_8);
  }

  private static ByteBuffer fill(ByteChannel channel, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes) < 0) {
        throw new EOFException("The connection was closed");
      }
    }
    return bytes.flip();
  }
}

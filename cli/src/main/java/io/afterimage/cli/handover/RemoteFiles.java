package io.afterimage.cli.handover;

import io.afterimage.cli.Streams;
import io.afterimage.cli.handover.Frame.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * A client's streams, as a command in the server sees them. A write returns only once the client
 * has made it, and fails as the client's did; so no subscriber is acknowledged for bytes that were
 * only on their way. A client that is gone is a failure, and never the end of its input.
 */
record RemoteFiles(Link client) {
  /** The way to the client. */
  interface Link {
    /** The body of the reply. */
    byte[] ask(Frame request) throws IOException;
  }

  Streams streams(boolean outIsTerminal, boolean errIsTerminal) {
    return new Streams(
        input(""),
        output(Kind.WRITE_OUT),
        output(Kind.WRITE_ERR),
        outIsTerminal,
        errIsTerminal,
        path -> input(path.toString()));
  }

  private OutputStream output(Kind kind) {
    return new OutputStream() {
      @Override
      public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int from = offset, end = offset + length; from < end; from += Frame.CHUNK) {
          int to = Math.min(from + Frame.CHUNK, end);
          client.ask(new Frame(kind, Arrays.copyOfRange(bytes, from, to)));
        }
      }
    };
  }

  private InputStream input(String name) {
    return new InputStream() {
      private InputStream chunk = nullInputStream();

      @Override
      public int read() throws IOException {
        return filled().read();
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        return length == 0 ? 0 : filled().read(bytes, offset, length);
      }

      private InputStream filled() throws IOException {
        if (chunk.available() == 0) {
          chunk = new ByteArrayInputStream(client.ask(Frame.of(Kind.READ, name)));
        }
        return chunk;
      }
    };
  }
}

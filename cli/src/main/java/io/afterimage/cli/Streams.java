package io.afterimage.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Standard input, output and error. A command flushes them, and never closes them.
 *
 * @param out must throw when a write fails, which a {@link java.io.PrintStream} does not
 */
public record Streams(
    InputStream in,
    OutputStream out,
    OutputStream err,
    boolean outIsTerminal,
    boolean errIsTerminal,
    Descriptors descriptors) {
  /** Opens a path such as {@code /dev/fd/63}, which means something only to the user's process. */
  public interface Descriptors {
    /** The caller closes the stream. */
    InputStream open(Path path) throws IOException;
  }

  /** Streams of this process. */
  public Streams(
      InputStream in,
      OutputStream out,
      OutputStream err,
      boolean outIsTerminal,
      boolean errIsTerminal) {
    this(in, out, err, outIsTerminal, errIsTerminal, Files::newInputStream);
  }

  /** Streams of which none is a terminal. */
  public Streams(InputStream in, OutputStream out, OutputStream err) {
    this(in, out, err, false, false);
  }
}

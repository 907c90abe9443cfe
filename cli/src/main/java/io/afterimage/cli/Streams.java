package io.afterimage.cli;

import java.io.InputStream;
import java.io.OutputStream;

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
    boolean errIsTerminal) {
  /** Streams of which none is a terminal. */
  public Streams(InputStream in, OutputStream out, OutputStream err) {
    this(in, out, err, false, false);
  }
}

package io.afterimage.cli;

import io.afterimage.cli.CommandException.Code;
import io.afterimage.cli.output.Messages;
import io.afterimage.cli.output.OutputException;
import io.afterimage.error.AfterimageException;
import io.afterimage.error.ErrorCode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import org.jspecify.annotations.Nullable;

/** Words a failure as {@code error[CODE]: message}. */
final class Failures {
  private Failures() {}

  static void report(Throwable failure, Messages messages, boolean debug) {
    if (failure instanceof OutputException output && output.isClosedPipe() && !debug) {
      return; // `| head` has what it wanted
    }
    messages.say(describe(failure));
    if (debug) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      messages.say(trace.toString());
    }
  }

  private static String describe(Throwable failure) {
    if (failure instanceof AfterimageException known) {
      return line(known.code(), known.getMessage());
    }
    if (failure instanceof CommandException known) {
      return line(known.code(), known.getMessage());
    }
    if (failure instanceof OutputException) {
      return line(
          Code.OUTPUT_FAILED,
          "The output could not be written: "
              + failure.getMessage()
              + ".\nA change that the command made still stands; see 'afterimage requests'.");
    }
    if (failure instanceof UncheckedIOException files) {
      return line(ErrorCode.STORAGE_FAILED, "A file operation failed: " + files.getCause());
    }
    if (failure instanceof InvalidPathException) {
      return line(ErrorCode.BAD_FILE, "This system cannot spell the path: " + failure.getMessage());
    }
    if (failure instanceof OutOfMemoryError) {
      return line(
          Code.OUT_OF_MEMORY,
          "Java ran out of memory. Give it more, such as with AFTERIMAGE_JAVA_OPTS=-Xmx2g.");
    }
    return line(
        Code.INTERNAL_ERROR,
        failure + "\nThis is a fault in Afterimage. Please report it, with what --debug prints.");
  }

  private static String line(Enum<?> code, @Nullable String message) {
    return "error[" + code + "]: " + message;
  }
}

package io.afterimage.cli;

import io.afterimage.export.ResultFile;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that sends a result to a file. */
final class OutputOption {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the whole result to a .csv, .json, .parquet or .xlsx file.")
  private @Nullable String name;

  boolean isGiven() {
    return name != null;
  }

  /** Writes the file, and says how many rows went into it. */
  void write(Context context, ToLongFunction<ResultFile> writing) {
    ResultFile file =
        ResultFile.at(context.invocation().directory().resolve(Objects.requireNonNull(name)));
    long rows = writing.applyAsLong(context.isForSpreadsheet() ? file.forSpreadsheet() : file);
    context.messages().say("Wrote " + rows + (rows == 1 ? " row to " : " rows to ") + name + ".");
  }
}

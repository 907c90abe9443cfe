package io.afterimage.cli;

import io.afterimage.cli.output.Columns;
import io.afterimage.store.Request;
import io.afterimage.store.SourceFile;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "files",
    description = "List the files of a folder source: those read, and those to come.",
    footer = {"", "Example:", "  afterimage files order_files"})
final class FilesCommand implements Subcommand {
  @Parameters(paramLabel = "SOURCE", description = "The source.")
  private String source = "";

  @Override
  public void run(Context context) {
    Columns<SourceFile> columns =
        new Columns<SourceFile>()
            .and("transfer", SourceFile::transfer)
            .and("file", SourceFile::name)
            .and("state", file -> file.state().toString())
            .and("request", file -> load(file).map(Request::id).orElse(null))
            .and("records", file -> load(file).map(Request::records).orElse(null))
            .and(
                "modified",
                file ->
                    Optional.ofNullable(file.modified())
                        .map(time -> time.truncatedTo(ChronoUnit.SECONDS))
                        .orElse(null));
    context.results().print(columns, context.warehouse().files(source));
  }

  private static Optional<Request> load(SourceFile file) {
    return Optional.ofNullable(file.load());
  }
}

package io.afterimage.cli;

import io.afterimage.MigrationOptions;
import io.afterimage.MigrationReport;
import io.afterimage.cli.output.Columns;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** What {@code migrate}, {@code backup} and {@code restore} share: their jobs and their report. */
final class Moves {
  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "How many workers; one for each core by default, up to 8.")
  private int jobs = MigrationOptions.defaults().jobs();

  /** What {@code --to} names. A URL would become a local folder with an odd name. */
  static Path target(Context context, String to) {
    UsageException.throwIf(
        to.isEmpty() || to.startsWith("jdbc:") || to.contains("://"),
        "--to names a local folder. A database's URL goes with --engine of migrate or restore.");
    return context.invocation().directory().resolve(to);
  }

  /** Runs a move, which gives the sender back as soon as it has been read. */
  void run(
      Context context, List<String> objects, Function<MigrationOptions, MigrationReport> move) {
    MigrationOptions options =
        MigrationOptions.defaults()
            .objects(objects.toArray(String[]::new))
            .jobs(jobs)
            .receiver(context.warehouseOptions())
            .onRelease(context::close);
    MigrationReport report =
        context.messages().withProgress(progress -> move.apply(options.progress(progress)));
    Columns<MigrationReport.MovedTable> columns =
        new Columns<MigrationReport.MovedTable>()
            .and("table", MigrationReport.MovedTable::name)
            .and("rows", MigrationReport.MovedTable::rows)
            .and("checksum", MigrationReport.MovedTable::checksum);
    context
        .results()
        .print(columns, report.tables().stream().filter(table -> table.rows() > 0).toList());
    context.messages().say(summary(report));
  }

  private static String summary(MigrationReport report) {
    long kept = report.tables().stream().mapToLong(MigrationReport.MovedTable::keptRows).sum();
    return "Verified "
        + report.rows()
        + " rows in "
        + report.tables().size()
        + " tables, as of "
        + report.taken()
        + ", in "
        + seconds(report.elapsed())
        + (report.senderHeld().isZero()
            ? ""
            : "; the sender was held for " + seconds(report.senderHeld()))
        + (kept == 0 ? "." : ". An interrupted run had moved " + kept + " of them.")
        + (report.foreignTables().isEmpty()
            ? ""
            : "\nNot the warehouse's, and left behind: "
                + String.join(", ", report.foreignTables())
                + ".");
  }

  private static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
  }
}

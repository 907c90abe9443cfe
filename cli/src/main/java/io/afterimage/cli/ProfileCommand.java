package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.cli.output.Columns;
import io.afterimage.cli.output.Results;
import io.afterimage.store.Profile;
import io.afterimage.store.Profile.Column;
import io.afterimage.store.Profile.Share;
import io.afterimage.store.RowQuery;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "profile",
    description = "Describe the columns of files or an object, and find candidate keys.",
    footer = {
      "",
      "Examples:",
      "  afterimage profile customers.csv",
      "  afterimage profile orders --where \"status = 'open'\" --details"
    })
final class ProfileCommand implements Subcommand {
  private static final String HEIGHTS = " \u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588";
  private static final int BAR_WIDTH = 20;

  @Parameters(
      paramLabel = "FILE|OBJECT",
      arity = "1..*",
      description = "An object, or files with the same columns.")
  private List<String> subjects = new ArrayList<>();

  @Option(
      names = "--details",
      description = "List each column's frequent values, patterns and histogram.")
  private boolean details;

  @Option(
      names = "--where",
      paramLabel = "COND",
      description = "Only an object's rows that meet this SQL condition.")
  private @Nullable String where;

  @Mixin private FileOptions fileOptions = new FileOptions();

  private record Detail(String column, String kind, Share share) {}

  @Override
  public void run(Context context) {
    Profile profile = namesObject(context) ? ofObject(context) : ofFiles(context);
    if (details) {
      printDetails(context.results(), profile);
    } else {
      printSummary(context.results(), profile);
    }
    if (context.results().isTable()) {
      context.results().text(verdict(profile));
    }
  }

  /** A file wins over an object of its name, so that profiling it opens no warehouse. */
  private boolean namesObject(Context context) {
    String subject = subjects.get(0);
    return subjects.size() == 1
        && subject.matches("\\w+")
        && !Files.isRegularFile(context.invocation().directory().resolve(subject));
  }

  private Profile ofObject(Context context) {
    RowQuery rows = context.warehouse().store(subjects.get(0)).rows();
    return context.warehouse().profile(where == null ? rows : rows.where(where));
  }

  private Profile ofFiles(Context context) {
    UsageException.throwIf(where != null, "--where needs an object. Load the file first.");
    try (InputFiles files = new InputFiles(context.invocation())) {
      return Warehouse.profile(fileOptions.input(files.all(subjects)));
    }
  }

  private static void printSummary(Results results, Profile profile) {
    Columns<Column> columns =
        new Columns<Column>().and("column", Column::name).and("type", c -> c.type().toString());
    if (!results.isTable()) {
      columns =
          columns.and("rows", c -> profile.rows()).and("keys", c -> keysWith(c.name(), profile));
    }
    results.preview(
        columns
            .and("empty", Column::empty)
            .and("distinct", Column::distinct)
            .and("min", Column::min)
            .and("max", Column::max)
            .and("most_frequent", c -> first(c.frequent()))
            .and("pattern", c -> first(c.patterns()))
            .and("histogram", c -> sparkline(c.histogram())),
        profile.columns(),
        Long.MAX_VALUE);
  }

  private static void printDetails(Results results, Profile profile) {
    Columns<Detail> columns =
        new Columns<Detail>()
            .and("column", Detail::column)
            .and("kind", Detail::kind)
            .and("value", detail -> detail.share().label())
            .and("rows", detail -> detail.share().rows());
    if (results.isTable()) {
      columns =
          columns.and(
              "share", d -> "#".repeat(scaled(d.share().rows(), profile.rows(), BAR_WIDTH)));
    }
    results.print(columns, profile.columns().stream().flatMap(ProfileCommand::details).toList());
  }

  private static Stream<Detail> details(Column column) {
    return Stream.of(
            details(column, "value", column.frequent()),
            details(column, "pattern", column.patterns()),
            details(column, column.type().isText() ? "length" : "range", column.histogram()))
        .flatMap(kind -> kind);
  }

  private static Stream<Detail> details(Column column, String kind, List<Share> shares) {
    return shares.stream().map(share -> new Detail(column.name(), kind, share));
  }

  private static String verdict(Profile profile) {
    return profile.rows()
        + (profile.rows() == 1 ? " row. " : " rows. ")
        + (profile.keys().isEmpty()
            ? "No candidate key of up to three columns was found."
            : "Candidate keys: " + listed(profile.keys().stream()) + ".")
        + (profile.allKeys() ? "\n" : " The search stopped at its limit.\n");
  }

  private static @Nullable String keysWith(String column, Profile profile) {
    String keys = listed(profile.keys().stream().filter(key -> key.contains(column)));
    return keys.isEmpty() ? null : keys;
  }

  private static String listed(Stream<List<String>> keys) {
    return keys.map(key -> String.join(" + ", key)).collect(Collectors.joining("; "));
  }

  private static @Nullable String first(List<Share> shares) {
    return shares.isEmpty() ? null : shares.get(0).label() + " (" + shares.get(0).rows() + ")";
  }

  private static @Nullable String sparkline(List<Share> bars) {
    long tallest = bars.stream().mapToLong(Share::rows).max().orElse(0);
    return tallest == 0
        ? null
        : bars.stream()
            .map(bar -> "" + HEIGHTS.charAt(scaled(bar.rows(), tallest, HEIGHTS.length() - 1)))
            .collect(Collectors.joining());
  }

  /** Rounded up, so that one row in a million still shows. */
  private static int scaled(long rows, long whole, int steps) {
    return (int) ((rows * steps + whole - 1) / whole);
  }
}

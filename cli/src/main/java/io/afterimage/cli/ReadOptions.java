package io.afterimage.cli;

import io.afterimage.cli.output.Columns;
import io.afterimage.cli.output.Results;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.Image;
import io.afterimage.store.Row;
import io.afterimage.store.Selection;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that print a store's data. */
final class ReadOptions {
  @Option(
      names = "--where",
      paramLabel = "COND",
      description = "Only what meets this SQL condition over the store's fields.")
  @Nullable String where;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "At most N rows. Without it, a table stops at " + Results.TABLE_ROWS + ".")
  private @Nullable Long limit;

  @Mixin OutputOption output = new OutputOption();

  boolean isGiven() {
    return where != null || limit != null;
  }

  /**
   * How many rows to fetch: for a table one more than it shows, to learn whether there are more.
   */
  OptionalLong fetchLimit(Results results) {
    if (limit != null) {
      UsageException.throwIf(limit < 0, "--limit cannot be negative.");
      return OptionalLong.of(limit);
    }
    return results.isTable() && !output.isGiven()
        ? OptionalLong.of(Results.TABLE_ROWS + 1)
        : OptionalLong.empty();
  }

  void printRows(Context context, Selection<Row> rows) {
    if (output.isGiven()) {
      output.write(context, file -> file.writeRows(rows));
    } else {
      print(context.results(), Layouts::rows, rows);
    }
  }

  void printImages(Context context, Selection<Image> images) {
    if (output.isGiven()) {
      output.write(context, file -> file.writeImages(images));
    } else {
      print(context.results(), Layouts::images, images);
    }
  }

  private <T> void print(
      Results results, Function<List<FieldDefinition>, Columns<T>> layout, Selection<T> selection) {
    try (Stream<T> items = selection.stream()) {
      results.preview(
          layout.apply(selection.fields()),
          items::iterator,
          limit == null ? Results.TABLE_ROWS : limit);
    }
  }
}

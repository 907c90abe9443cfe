package io.afterimage.cli;

import io.afterimage.cli.output.Results;
import io.afterimage.store.SqlResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "sql",
    description = "Run one read-only SELECT over stores, change logs and cubes.",
    footer = {
      "",
      "An object's name gives its current rows, and STORE_changelog its images.",
      "",
      "Examples:",
      "  afterimage sql \"select status, sum(amount) from orders group by status\"",
      "  afterimage sql \"select * from orders_changelog\" --output log.parquet"
    })
final class SqlCommand implements Subcommand {
  @Parameters(paramLabel = "SELECT", description = "The statement, in quotes.")
  private String select = "";

  @Mixin private OutputOption output = new OutputOption();

  @Override
  public void run(Context context) {
    if (output.isGiven()) {
      output.write(context, file -> file.write(context.warehouse().sql(select)));
      return;
    }
    try (SqlResult result = context.warehouse().sql(select)) {
      context
          .results()
          .preview(Layouts.result(result.columns()), result, Results.TABLE_ROWS, "--output FILE");
    }
  }
}

package io.afterimage.cli;

import io.afterimage.cli.output.Columns;
import io.afterimage.model.Lineage;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "lineage",
    description = "Show where an object or a field comes from, and what it reaches.",
    footer = {
      "",
      "Examples:",
      "  afterimage lineage sales.revenue",
      "  afterimage lineage orders --impact --mermaid"
    })
final class LineageCommand implements Subcommand {
  @Parameters(paramLabel = "OBJECT[.FIELD]", description = "An object, or one of its fields.")
  private String subject = "";

  @Option(names = "--impact", description = "Only what lies downstream.")
  private boolean impact;

  @Option(names = "--mermaid", description = "Print a Mermaid flowchart, whatever the format.")
  private boolean mermaid;

  private record Line(String direction, Lineage.Link link) {}

  @Override
  public void run(Context context) {
    Lineage whole = context.warehouse().lineage(subject);
    Lineage lineage = impact ? new Lineage(whole.subject(), List.of(), whole.downstream()) : whole;
    if (mermaid) {
      context.results().text(lineage.toMermaid());
      return;
    }
    Columns<Line> columns =
        new Columns<Line>()
            .and("direction", Line::direction)
            .and("from", line -> line.link().from().toString())
            .and("to", line -> line.link().to().toString())
            .and("transfer", line -> line.link().transfer())
            .and("kind", line -> line.link().kind().toString())
            .and("rule", line -> line.link().rule());
    context
        .results()
        .print(
            columns,
            Stream.concat(
                    lineage.upstream().stream().map(link -> new Line("upstream", link)),
                    lineage.downstream().stream().map(link -> new Line("downstream", link)))
                .toList());
  }
}

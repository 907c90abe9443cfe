package io.afterimage.cli;

import io.afterimage.cli.output.Columns;
import io.afterimage.model.Names;
import io.afterimage.store.Query;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "query",
    description = "Print sums over a cube or a store.",
    footer = {
      "",
      "Examples:",
      "  afterimage query sales --by customer.region,due.month --figures revenue,count",
      "  afterimage query sales --by customer --where \"due.year = 2026\" --top 10 --totals",
      "  afterimage query sales --calculate \"average=revenue / count\" --convert EUR"
    })
final class QueryCommand implements Subcommand {
  @Parameters(paramLabel = "OBJECT", description = "The cube or store to read.")
  private String object = "";

  @Option(
      names = "--by",
      split = ",",
      paramLabel = "LEVEL",
      description = "Fields, or such as due.month, customer.region and customer.text.")
  private List<String> by = new ArrayList<>();

  @Option(
      names = "--figures",
      split = ",",
      paramLabel = "NAME",
      description = "The figures to show; all by default. count is the number of source rows.")
  private List<String> figures = new ArrayList<>();

  @Option(
      names = "--calculate",
      paramLabel = "NAME=FORMULA",
      description = "A figure worked out from each row's sums. Can be repeated.")
  private List<String> calculated = new ArrayList<>();

  @Mixin private ReadOptions options = new ReadOptions();

  @Option(
      names = "--having",
      paramLabel = "COND",
      description = "Only the rows whose sums meet this.")
  private @Nullable String having;

  @Option(
      names = "--sort",
      split = ",",
      paramLabel = "COLUMN[:desc]",
      description = "The order of the rows; that of --by by default.")
  private List<String> sorts = new ArrayList<>();

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "The first N rows of --sort, or else the N with most of the first figure.")
  private @Nullable Long top;

  @Option(names = "--totals", description = "End with a total over all facts, for each unit.")
  private boolean totals;

  @Option(
      names = "--key-date",
      paramLabel = "DATE",
      description = "The day on which attributes and rates are read; today by default.")
  private @Nullable LocalDate keyDate;

  @Option(names = "--language", paramLabel = "CODE", description = "The language of texts.")
  private @Nullable String language;

  @Option(
      names = "--convert",
      split = ",",
      paramLabel = "[FIELD=]UNIT",
      description = "Convert the figures into this currency or unit.")
  private List<String> conversions = new ArrayList<>();

  @Option(names = "--rates", paramLabel = "NAME", description = "The rates to convert by.")
  private @Nullable String rates;

  @Option(
      names = "--rate-date",
      paramLabel = "FIELD",
      description = "Convert each fact at the rate of this date, not of the key date.")
  private @Nullable String rateDate;

  @Option(names = "--explain", description = "Print the aggregate and the SQL, not the result.")
  private boolean explain;

  @Override
  public void run(Context context) {
    UsageException.throwIf(explain && options.output.isGiven(), "--explain takes no --output.");
    OptionalLong limit = options.fetchLimit(context.results());
    Query query = converted(arranged(selected(context.warehouse().query(object))));
    query = limit.isEmpty() ? query : query.limit(limit.getAsLong());
    if (explain) {
      context
          .results()
          .print(
              new Columns<Query.Explanation>()
                  .and("aggregate", Query.Explanation::aggregate)
                  .and("cached", Query.Explanation::cached)
                  .and("sql", Query.Explanation::sql),
              List.of(query.explain()));
    } else {
      options.printRows(context, query);
    }
  }

  private Query selected(Query all) {
    Query query = all.by(by.toArray(String[]::new)).figures(figures.toArray(String[]::new));
    for (String figure : calculated) {
      String[] parts = figure.split("=", 2);
      UsageException.throwIf(
          parts.length < 2,
          "--calculate needs a name and a formula, as in \"average=revenue / count\".");
      query = query.calculate(parts[0], parts[1]);
    }
    query = options.where == null ? query : query.where(options.where);
    query = keyDate == null ? query : query.keyDate(keyDate);
    return language == null ? query : query.language(language);
  }

  private Query arranged(Query selected) {
    Query query = having == null ? selected : selected.having(having);
    for (String sort : sorts) {
      String column = sort.replaceFirst("(?i):(asc|desc)$", "");
      query =
          Names.fold(sort).endsWith(":desc")
              ? query.sortByDescending(column)
              : query.sortBy(column);
    }
    UsageException.throwIf(top != null && top < 0, "--top cannot be negative.");
    query = top == null ? query : query.top(top);
    return totals ? query.withTotals() : query;
  }

  private Query converted(Query arranged) {
    Query query = arranged;
    for (String conversion : conversions) {
      String[] parts = conversion.split("=", 2);
      query = parts.length == 1 ? query.convertTo(conversion) : query.convertTo(parts[0], parts[1]);
    }
    query = rates == null ? query : query.rates(rates);
    return rateDate == null ? query : query.rateDate(rateDate);
  }
}

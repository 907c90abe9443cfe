package io.afterimage.cli;

import io.afterimage.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;

/** A week of orders, told by running real commands. */
final class DemoStory {
  private static final String MODEL =
      """
      stores:
        orders:
          key:
            id: integer
          fields:
            customer: text(20)
            status: text(10)
          figures:
            amount: decimal(9,2)
      """;

  private static final String CUBE =
      """
      cubes:
        sales:
          dimensions:
            customer: text(20)
            status: text(10)
          figures:
            amount: decimal(9,2)
      transfers:
        orders_to_sales:
          from: orders
          to: sales
      """;

  private final Context context;
  private final String folder;
  private final Warehouse warehouse;

  DemoStory(Context context, String folder, Warehouse warehouse) {
    this.context = context;
    this.folder = folder;
    this.warehouse = warehouse;
  }

  void tell() throws IOException {
    print("This demo keeps its files and its warehouse in " + folder + ".");
    paragraph("1. A model declares a store of orders.");
    run("apply", write("model.yaml", MODEL));

    paragraph("2. On Monday four orders arrive, and billing takes its first delivery.");
    load(
        "monday.csv",
        """
        id,customer,status,amount
        1,Ames,open,120.00
        2,Bauer,open,75.50
        3,Chen,open,310.00
        4,Diaz,open,42.00
        """);
    run("changes", "orders", "--subscriber", "billing");

    paragraph(
        """
        3. On Tuesday order 1 is paid, order 2 is sent again as it was, and order 3 is
           cancelled. The log gets only what changed: X is a row as it was, the line
           after it the row as it is, and R a removed row. X and R negate the amount,
           so whoever sums the log has the right total.""");
    load(
        "tuesday.csv",
        """
        id,customer,status,amount,recordmode
        1,Ames,paid,120.00,
        2,Bauer,open,75.50,
        3,,,,D
        """);
    run("changes", "orders", "--subscriber", "billing");

    paragraph("4. Wednesday's file has its amounts in cents, and nobody notices.");
    long bad = load("wednesday.csv", "id,amount\n2,7550.00\n4,4200.00\n");

    paragraph("5. Thursday's file is good: order 2 is paid, and order 5 is new.");
    load(
        "thursday.csv",
        """
        id,customer,status,amount
        2,Bauer,paid,80.00
        5,Ekberg,open,19.90
        """);
    run("show", "orders");

    paragraph(
        "6. Order 4 is still wrong. Take out Wednesday alone: Thursday stays, and the\n   correction is logged like any other change.");
    run("rollback", "orders", Long.toString(bad));
    run("show", "orders");

    tellOfTheCube();

    String friday = write("friday.csv", "id,status\n4,paid\n5,sent\n");
    paragraph("Try these next:");
    suggest("load", "orders", friday, "--activate");
    suggest("changes", "orders", "--subscriber", "billing");
    suggest("show", "orders", "--as-of", Long.toString(bad));
    suggest("requests");
    print(
        "\nFor a file of your own: " + program() + " load STORE FILE.csv --key COLUMN --activate");
  }

  private void tellOfTheCube() throws IOException {
    paragraph("7. A cube sums the orders for a report. A transfer feeds it from the log.");
    run("apply", write("cube.yaml", CUBE));
    report();

    paragraph("8. A file of test orders is loaded by mistake, and reaches the report.");
    long bad =
        load("test.csv", "id,customer,status,amount\n1,Test,open,9999.00\n99,Test,open,9999.00\n");
    report();

    paragraph(
        "9. Roll it back in the store. Only the correction travels to the cube, and the\n   report is right again.");
    run("rollback", "orders", Long.toString(bad));
    report();
  }

  private void report() {
    run("refresh", "sales");
    run("query", "sales", "--by", "status", "--totals");
  }

  /** Returns the load's request. */
  private long load(String file, String content) throws IOException {
    int before = warehouse.requests().size();
    run("load", "orders", write(file, content), "--activate");
    return warehouse.requests().get(before).id();
  }

  private String write(String file, String content) throws IOException {
    String name = folder + "/" + file;
    Files.writeString(context.invocation().directory().resolve(name), content);
    return name;
  }

  private void run(String... command) {
    paragraph("$ " + typed(command));
    Invocation outer = context.invocation();
    int status =
        Cli.run(
            new Invocation(
                arguments(command),
                outer.directory(),
                outer.environment(),
                outer.streams(),
                (home, options) -> warehouse));
    if (status != 0) {
      throw new CommandException(
          CommandException.Code.INTERNAL_ERROR, "The demo stopped at the error above.");
    }
  }

  private void suggest(String... command) {
    print("  " + typed(command));
  }

  private String typed(String... command) {
    return program() + " " + String.join(" ", arguments(command));
  }

  private List<String> arguments(String... command) {
    return Stream.concat(Stream.of("-w", folder + "/warehouse"), Stream.of(command)).toList();
  }

  /** As the user started it, since it may not be on the path. */
  private String program() {
    String path = context.invocation().variable("AFTERIMAGE_PROGRAM").orElse("afterimage");
    return path.matches("[\\w./-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
  }

  private void paragraph(String text) {
    print("\n" + text);
  }

  private void print(String line) {
    context.results().text(line + "\n");
  }
}

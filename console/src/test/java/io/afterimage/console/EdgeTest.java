package io.afterimage.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.ModelFile;
import io.afterimage.model.FieldType;
import io.afterimage.model.Model;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.TransferDefinition;
import io.afterimage.model.UpdateRule;
import io.afterimage.server.Access;
import io.afterimage.store.FileInput;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.StoreBuilder;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Warehouses that are empty, large or oddly shaped. */
class EdgeTest {
  @TempDir Path folder;
  private Shop shop;
  private Visitor operator;

  @BeforeEach
  void open() {
    shop = new Shop(folder);
    operator = new Visitor(shop, Access.OPERATOR);
  }

  @AfterEach
  void close() {
    shop.close();
  }

  @Test
  void everySectionOfAnEmptyWarehouseSaysWhatToDoNext() throws IOException {
    assertThat(operator.get("/").page().select("aside nav a").eachAttr("href"))
        .hasSize(8)
        .allSatisfy(path -> assertThat(operator.texts(path, ".empty p")).as(path).hasSize(1));

    shop.withModel();

    assertThat(operator.crawl())
        .containsKey("/query/sales")
        .allSatisfy((path, answer) -> assertThat(answer.status()).as(path).isEqualTo(200));
  }

  @Test
  void masterDataIsDefinedByItsCharacteristic() {
    shop.warehouse.apply(
        ModelFile.parse("characteristics: {land: {type: text(2), texts: true}}", "model.yaml"));

    for (String store : List.of("land", "land_texts")) {
      assertThat(operator.get("/objects/" + store + "/definition").page().text())
          .contains("characteristics:", "texts: true");
    }
  }

  @Test
  void aMassDeletionIsOfferedOnlyOnceTheGuardHasSpoken() throws IOException {
    shop.withModel();
    shop.stock(120);
    shop.warehouse.refresh("inventory");
    shop.stock(3);
    shop.warehouse.transfer("read_stock");
    assertThat(operator.texts("/objects/stock", ".banner button")).containsExactly("Activate");

    String anyway =
        operator.post("/objects/stock/activate").page().select("form:has(.danger)").attr("action");
    assertThat(shop.warehouse.store("stock").rows().count()).isEqualTo(120);

    shop.stock(2);
    shop.warehouse.transfer("read_stock");
    Document again = operator.post(anyway).page();
    assertThat(again.text()).as("with a load since").contains("The activation was refused");

    assertThat(operator.post(again.select("form:has(.danger)").attr("action")).text())
        .contains("118 deleted");
  }

  @Test
  void onlyWhatWasComparedWithItsSourcesIsCalledUpToDate() throws IOException {
    shop.withModel();
    apply(
        """
        stores: {copy: {key: {item: text(6)}}}
        transfers: {copy_stock: {from: stock, to: copy, mode: snapshot}}
        """);
    shop.stock(2);
    shop.warehouse.refresh();
    assertThat(states())
        .contains("stock: Up to date", "inventory: Up to date", "copy: Not compared");

    shop.stock(3);
    assertThat(states()).contains("stock: 1 file unread", "inventory: Waits on upstream");
    assertThat(operator.texts("/", ".tasks strong"))
        .containsExactly("stock lacks 1 file of stock_files");

    shop.warehouse.refresh();
    apply("transfers: {read_stock: {from: stock_files, to: stock, map: {pieces: pieces * 2}}}");
    assertThat(states()).contains("stock: Rules changed", "inventory: Waits on upstream");

    Files.writeString(folder.resolve("inbox/stock-101.csv"), "item,depot,pieces\n");
    assertThat(operator.get("/sources/stock_files").page().text())
        .contains("A run will refuse stock-101.csv", "stock-101.csv Changed", "stock-102.csv Read");
  }

  @Test
  void anUnreadableCellIsHeldAndCanBeCorrected() throws IOException {
    shop.withModel();
    shop.load("customer", Map.of("customer", "ann"));
    shop.orders("1,ann,open,EUR,2026-01-10,,1,1O0.00", "2,ann,open,EUR,2026-01-10,,1,5.00");
    shop.warehouse.transfer("read_orders");
    assertThat(states()).contains("orders: 1 record held", "sales: Waits on upstream");

    String record = operator.get("/errors/read_orders").page().select("tbody a").attr("href");
    assertThat(operator.get(record).page().select("[name=cell.price]").val()).isEqualTo("1O0.00");
    assertThat(operator.post(record, "cell.price=100.00&retry=true").text())
        .contains("1 record left the stack");
    operator.post("/refresh");

    assertThat(operator.texts("/query/sales", "tfoot tr")).containsExactly("Total EUR 105.00");
  }

  @Test
  void theCellsOfALargeCubeAreReadOnlyWhenAskedFor() throws IOException {
    apply("cubes: {big: {dimensions: {a: integer}, figures: {n: integer}}}");
    Path facts = Files.writeString(folder.resolve("facts.csv"), "a,n\n" + "7,1\n".repeat(500_001));
    shop.warehouse.store("big").load(FileInput.of(facts), LoadOptions.defaults());

    Document page = operator.get("/objects/big/rows").page();

    assertThat(page.select("table")).isEmpty();
    assertThat(operator.texts(page.select("a:contains(the cells)").attr("href"), "tbody tr"))
        .containsExactly("7 500,001");
  }

  @Test
  void aCutPivotTableSaysSoAndKeepsItsTotalsAndItsDownloadWhole() {
    apply("cubes: {big: {dimensions: {a: integer, b: integer}, figures: {n: integer}}}");
    shop.load(
        "big",
        IntStream.range(0, 6000)
            .mapToObj(i -> Map.of("a", i / 70, "b", i % 70, "n", 1))
            .toArray(Map[]::new));
    String question = "?figure=n&rows=a&columns=b";

    Document page = operator.get("/query/big" + question).page();

    assertThat(page.text()).contains("Only the first rows and columns are shown");
    assertThat(page.select("tbody td:not(.total)").eachText()).containsOnly("1");
    assertThat(page.select("tbody .total").eachText()).containsOnly("70");
    assertThat(page.select("tfoot .total").text()).isEqualTo("6,000");
    assertThat(operator.get("/query/big/download" + question + "&format=csv").text().lines())
        .hasSize(6001);
  }

  @Test
  void requestsComeInPagesThatMissNothing() {
    apply("stores: {log: {type: write-optimized, fields: {n: integer}}}");
    IntStream.range(0, 52).forEach(n -> shop.load("log", Map.of("n", n)));

    Document first = operator.get("/requests").page();

    assertThat(first.select("tbody td:first-child").eachText())
        .hasSize(50)
        .startsWith("#52")
        .endsWith("#3");
    assertThat(operator.texts(first.select(".pager a").attr("href"), "tbody td:first-child"))
        .containsExactly("#2", "#1");
  }

  @Test
  void inATangledFlowNoNodesOverlapAndEveryTransferRunsToTheRight() {
    Random random = new Random(7);
    List<StoreDefinition> stores =
        IntStream.range(0, 30)
            .mapToObj(
                i ->
                    StoreBuilder.standardStore("s" + i)
                        .key("id", FieldType.INTEGER)
                        .figure("n", FieldType.INTEGER, UpdateRule.SUM)
                        .build())
            .toList();
    List<TransferDefinition> transfers =
        IntStream.range(3, 30)
            .boxed()
            .flatMap(
                to ->
                    random
                        .ints(2, 0, to)
                        .distinct()
                        .mapToObj(
                            from ->
                                TransferDefinition.of("t" + from + "_" + to, "s" + from, "s" + to)))
            .toList();
    shop.warehouse.apply(new Model(stores).with(transfers.toArray(TransferDefinition[]::new)));

    Map<String, Rectangle2D> boxes = new HashMap<>();
    for (Element node : operator.get("/flow").page().select(".node")) {
      Function<String, Double> box = name -> Double.valueOf(node.select(".box").attr(name));
      boxes.put(
          node.select(".name").text(),
          new Rectangle2D.Double(
              box.apply("x"), box.apply("y"), box.apply("width"), box.apply("height")));
    }

    assertThat(boxes.values())
        .hasSize(30)
        .allMatch(box -> boxes.values().stream().filter(box::intersects).count() == 1);
    assertThat(transfers)
        .allMatch(
            transfer -> boxes.get(transfer.from()).getMaxX() < boxes.get(transfer.to()).getX());
  }

  private List<String> states() {
    return operator.get("/flow").page().select(".node").stream()
        .map(node -> node.select(".name").text() + ": " + node.select(".state").text())
        .toList();
  }

  private void apply(String yaml) {
    shop.warehouse.apply(ModelFile.parse(yaml, "model.yaml"));
  }
}

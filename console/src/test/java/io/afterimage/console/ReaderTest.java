package io.afterimage.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.console.Visitor.Answer;
import io.afterimage.server.Access;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the read-only token sees of a full warehouse, which no test here changes. */
class ReaderTest {
  private static final String BY_NAME = "?figure=revenue&rows=customer.name";

  private static Shop shop;
  private static Visitor reader;

  @BeforeAll
  static void open(@TempDir Path folder) throws IOException {
    shop = new Shop(folder).afterABadNight();
    reader = new Visitor(shop, Access.READER);
  }

  @AfterAll
  static void close() {
    shop.close();
  }

  @Test
  void everyLinkLeadsToAPageWithoutScriptAndNoneOfItsFormsChangesAnything() {
    List<Object> before = state();

    Map<String, Answer> pages = reader.crawl();

    assertThat(pages)
        .containsKeys(
            "/runs/2",
            "/sources/stock_files",
            "/objects/targets/profile",
            "/transfers/read_orders",
            "/objects/orders/history");
    Set<String> actions = new TreeSet<>();
    pages.forEach(
        (path, answer) -> {
          assertThat(answer.status())
              .as(path + ": " + answer.page().select("main").text())
              .isEqualTo(200);
          assertThat(
                  answer
                      .page()
                      .select("script, [onerror], main form[method=post] button:not([disabled])"))
              .as(path)
              .isEmpty();
          actions.addAll(answer.page().select("main form[method=post]").eachAttr("action"));
        });
    assertThat(actions)
        .contains("/refresh", "/errors/read_orders/retry", "/objects/stock/activate")
        .allMatch(action -> reader.post(action).status() == 403);
    assertThat(state()).isEqualTo(before);
  }

  @Test
  void aReaderStartsNoDryRunSinceThatWouldMakeWritersWait() {
    long load = shop.warehouse.store("orders").requests().get(0).id();

    assertThat(reader.get("/objects/orders/requests/" + load + "/rollback").page().text())
        .contains("Only an operator sees what would change", "open_orders", "billing")
        .doesNotContain("Deleted rows");
  }

  @Test
  void theOverviewPutsTheFailureFirstAndNamesWhoLags() {
    assertThat(reader.texts("/", ".tasks .badge")).containsExactly("Failed", "Held", "Waiting");
    assertThat(reader.texts("/", "section:has(h2:contains(lag)) tbody tr"))
        .singleElement()
        .asString()
        .startsWith("billing orders 1 2 ");
    assertThat(reader.texts("/", ".stats dd:not(.note)")).startsWith("259").endsWith("1");
  }

  @Test
  void whatLiesDownstreamOfAFailureIsNotCalledUpToDate() {
    assertThat(reader.texts("/flow", ".node > title"))
        .contains(
            "stock, standard store: Failed",
            "inventory, cube: Waits on upstream",
            "orders, standard store: 2 records held",
            "sales, cube: Up to date");
  }

  @Test
  void passRatesCountTheRecordsOfAllRequests() {
    assertThat(reader.texts("/quality", "tbody tr"))
        .contains("known_customer exists in customer 83.3% 6 1");
  }

  @Test
  void aPivotTableNeverAddsDifferentUnits() {
    assertThat(
            reader.texts(
                "/query/sales?figure=revenue&rows=customer.region&columns=ordered.month", "tr"))
        .containsExactly(
            "customer.region currency 2026-01 2026-02 Total",
            "north EUR 24.00 – 24.00",
            "south EUR – 5.00 5.00",
            "south USD – 7.00 7.00",
            "Total EUR 24.00 5.00 29.00",
            "Total USD – 7.00 7.00");
    assertThat(
            reader.texts("/query/sales?figure=revenue&rows=customer.region&columns=currency", "tr"))
        .containsExactly(
            "customer.region EUR USD", "north 24.00 –", "south 5.00 7.00", "Total 29.00 7.00");
  }

  @Test
  void aFormulaStaysTextInADownload(@TempDir Path folder) throws IOException {
    assertThat(reader.get("/query/sales/download" + BY_NAME + "&format=csv").text())
        .contains("\n'=1+1,EUR,5.00");

    StringBuilder workbook = new StringBuilder();
    Path file =
        Files.write(
            folder.resolve("sales.xlsx"),
            reader.get("/query/sales/download" + BY_NAME + "&format=xlsx").body());
    try (ZipFile parts = new ZipFile(file.toFile())) {
      for (ZipEntry part : parts.stream().toList()) {
        workbook.append(
            new String(parts.getInputStream(part).readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    assertThat(workbook)
        .containsPattern("<t[^>]*>=1\\+1</t>")
        .contains("&lt;script")
        .doesNotContainPattern("<f[ >]");
  }

  @Test
  void longListsComeInPagesThatMissNothing() {
    List<String> items = new ArrayList<>();
    for (int page = 1; page <= 3; page++) {
      items.addAll(reader.texts("/objects/stock/rows?page=" + page, "tbody td:first-child"));
    }

    assertThat(items).hasSize(120).doesNotHaveDuplicates();
    assertThat(reader.texts("/objects/stock/rows?page=3", ".pager a"))
        .containsExactly("← Previous");
  }

  @Test
  void aBadConditionIsExplainedBesideTheFormThatKeepsIt() {
    Answer answer = reader.get("/objects/orders/rows?where=prize+%3E+%22%3E%3Cb%3E");

    assertThat(answer.status()).isEqualTo(422);
    assertThat(answer.page().select("[name=where]").val()).isEqualTo("prize > \"><b>");
    assertThat(answer.page().select("[role=alert]").text()).contains("The rows cannot be read");
  }

  @Test
  void anAddressThatNamesNothingIsNotFound() {
    assertThat(
            List.of(
                "/nowhere",
                "/objects/none",
                "/objects/orders/requests/1",
                "/runs/x",
                "/runs/99",
                "/chains/none",
                "/flow?focus=none",
                "/sources/orders",
                "/errors/none",
                "/requests?before=-1",
                "/query/sales/download?format=exe"))
        .allSatisfy(path -> assertThat(reader.get(path).status()).as(path).isEqualTo(404));
  }

  private static List<Object> state() {
    return List.of(
        shop.warehouse.requests(),
        shop.warehouse.chains().runs(null, 10),
        shop.warehouse.errors("read_orders").records().toList());
  }
}

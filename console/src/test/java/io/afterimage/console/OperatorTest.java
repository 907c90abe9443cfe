package io.afterimage.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.afterimage.server.Access;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** What an operator does at seven in the morning, in a real browser. */
class OperatorTest {
  private static Browser browser;

  @TempDir Path folder;
  private Shop shop;

  @BeforeEach
  void startTheNight() throws IOException {
    // Not before all: there, a missing browser would hide the tests instead of skipping each.
    browser = browser == null ? new Browser() : browser;
    browser.resize(1360);
    shop = new Shop(folder).afterABadNight();
  }

  @AfterEach
  void stopTheServer() {
    if (shop != null) {
      shop.close();
    }
  }

  @AfterAll
  static void closeTheBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void anOperatorGetsFromAFailedRunToARepairedOne() throws IOException {
    browser.open(shop.server.address());
    browser.type("token", "not the token");
    browser.click("Sign in");
    assertThat(browser.text()).contains("That did not sign you in");
    browser.type("token", shop.token(Access.OPERATOR));
    browser.click("Sign in");

    assertThat(browser.texts(".tasks li").get(0)).contains("Failed", "nightly", "activate_stock");
    browser.click("Open the run");
    assertThat(browser.text()).contains("Step activate_stock failed", "117");

    browser.click("Open stock");
    browser.click("See the requests");
    browser.click("Roll back…");
    assertThat(browser.text()).contains("A waiting load leaves the queue for good", "inventory");
    assertThat(shop.warehouse.store("stock").status().waitingLoads())
        .as("after the preview")
        .isEqualTo(1);
    browser.click("Roll back");

    browser.click("Overview");
    browser.click("Open the run");
    browser.click("Resume");
    browser.await("document.querySelector('.lead .badge').innerText === 'Succeeded'");
    assertThat(browser.texts("tbody tr"))
        .anyMatch(step -> step.matches("read_orders .* Done earlier.*"))
        .anyMatch(step -> step.matches("inventory .* Succeeded.*"));

    browser.click("Overview");
    browser.click("Repair");
    browser.click(By.partialLinkText("Edit"));
    assertThat(browser.text()).contains("some_pieces");
    browser.type("cell.quantity", "1");
    browser.click("Save and retry");
    assertThat(browser.text()).contains("1 record left the stack", "1 record held");
    browser.click(By.partialLinkText("Edit"));
    browser.driver.findElement(By.tagName("summary")).click();
    browser.click("Discard for good");
    browser.click("Activate");
    browser.click("Overview");
    browser.click("Refresh all objects");

    assertThat(browser.text()).contains("Nothing needs attention");
    assertThat(shop.warehouse.store("stock").rows().count()).isEqualTo(120);
    assertThat(shop.warehouse.store("orders").rows().where("id = '4'").toList().get(0).get("note"))
        .isEqualTo("\ntwo\nlines");
    browser.click("Query");
    browser.click("sales");
    assertThat(browser.texts("tfoot tr")).containsExactly("Total EUR 129.00", "Total USD 7.00");
  }

  @Test
  void aRollbackShowsItsChangesAndItsImpactAndThenMakesThem() {
    browser.open(shop.server.signInLink(Access.OPERATOR));
    browser.click("Data flow");
    assertThat(browser.texts(".node.bad .name")).containsExactly("stock");
    browser.click(By.cssSelector("a[href$='/flow?focus=orders']"));
    assertThat(browser.texts(".node:not(.aside) .name"))
        .containsExactlyInAnyOrder("order_files", "customer", "orders", "open_orders", "sales");

    shop.load("orders", Map.of("id", "2", "price", 500));
    browser.click("Open orders");
    browser.click(By.cssSelector(".tabs a[href$=requests]"));
    browser.click("Roll back…");
    assertThat(browser.texts(".stats > div"))
        .containsExactly("New rows 0", "Changed rows 1", "Deleted rows 0");
    assertThat(browser.text()).contains("500.00 → 5.00", "open_orders", "sales", "billing");

    shop.load("orders", Map.of("id", "3", "status", "void"));
    browser.click("Roll back");
    assertThat(browser.text()).contains("Nothing was rolled back");
    browser.click("Roll back");

    browser.click("History");
    browser.type("key", "2");
    browser.click("Show its history");
    assertThat(browser.texts("h2").get(0)).startsWith("Rollback");
    assertThat(browser.texts(".comparison tbody tr:last-child"))
        .containsExactly("price 500.00 5.00", "price 5.00 500.00", "price 5.00");
  }

  @Test
  void anotherServerOnThisHostNeverGetsTheSession() throws IOException {
    List<String> cookies = new CopyOnWriteArrayList<>();
    HttpServer other = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    other.createContext(
        "/",
        exchange -> {
          cookies.add(String.valueOf(exchange.getRequestHeaders().getFirst("Cookie")));
          exchange.getResponseHeaders().add("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, 0);
          exchange.close();
        });
    other.start();
    browser.open(shop.server.signInLink(Access.OPERATOR));
    URI console = URI.create(browser.driver.getCurrentUrl());

    try {
      browser.open(URI.create("http://127.0.0.1:" + other.getAddress().getPort() + "/"));
    } finally {
      other.stop(0);
    }

    assertThat(cookies).containsOnly("null");
    browser.open(console);
    browser.click("Sign out");
    browser.open(console);
    assertThat(browser.texts("h1")).containsExactly("Sign in");
  }

  @Test
  void storedMarkupStaysTextAndNoPageOverflowsANarrowWindow() {
    browser.open(shop.server.signInLink(Access.READER));
    browser.resize(500);
    for (String page :
        List.of(
            "/objects/orders/rows",
            "/objects/orders/history?key=1",
            "/objects/customer/requests/2",
            "/errors/read_orders",
            "/query/sales?figure=revenue&rows=customer.name")) {
      browser.go(page);

      assertThat(browser.text()).as(page).contains(Shop.MARKUP);
      assertThat(browser.texts("script, main img")).as(page).isEmpty();
    }
    for (String page :
        List.of(
            "/",
            "/flow?focus=orders",
            "/runs/2",
            "/objects/orders",
            "/objects/orders/profile",
            "/query/sales")) {
      browser.go(page);

      assertThat(
              browser.driver.executeScript(
                  "return document.documentElement.scrollWidth <= innerWidth"))
          .as(page)
          .isEqualTo(true);
    }
  }
}

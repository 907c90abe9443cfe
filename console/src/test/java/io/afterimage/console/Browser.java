package io.afterimage.console;

import io.afterimage.fixtures.Prerequisites;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.FluentWait;

/** The installed Chromium, headless, used as a person would: by the words on the page. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  final RemoteWebDriver driver;
  private final ChromeDriverService service;

  Browser() throws IOException {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(installed("chromium", "chromium-browser", "google-chrome").toFile());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
        "--window-size=1360,900");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // as root it does not start otherwise
    }
    service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(installed("chromedriver").toFile())
            .usingAnyFreePort()
            .build();
    service.start();
    try {
      driver = new RemoteWebDriver(service.getUrl(), options, false);
    } catch (RuntimeException failure) {
      service.stop();
      throw failure;
    }
  }

  void open(URI address) {
    driver.get(address.toString());
  }

  /** Opens a path within the session of the page that is shown. */
  void go(String path) {
    driver.get(
        driver.findElement(By.className("brand")).getDomProperty("href") + path.substring(1));
  }

  /**
   * Follows the first link or presses the first button with these words, and waits for the page.
   */
  void click(String words) {
    click(
        By.xpath(
            "(//main|//aside)//*[self::a or self::button][normalize-space()='" + words + "']"));
  }

  void click(By what) {
    driver.executeScript("window.left = true");
    driver.findElement(what).click();
    await("window.left === undefined && document.readyState === 'complete'");
  }

  void type(String field, String text) {
    WebElement input = driver.findElement(By.name(field));
    input.clear();
    input.sendKeys(text);
  }

  /** What the page says. */
  String text() {
    return (String) driver.executeScript("return document.querySelector('main').innerText");
  }

  /** What each of some elements says, with single spaces. */
  List<String> texts(String selector) {
    List<?> texts =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText ?? e.textContent)",
                selector);
    return texts.stream().map(text -> text.toString().replaceAll("\\s+", " ").strip()).toList();
  }

  void resize(int width) {
    driver.manage().window().setSize(new Dimension(width, 900));
  }

  /** Waits until a condition in JavaScript holds, on this page or one that replaces it. */
  void await(String condition) {
    new FluentWait<>(driver)
        .withTimeout(PATIENCE)
        .pollingEvery(Duration.ofMillis(30))
        .ignoring(WebDriverException.class)
        .withMessage(() -> condition + " on a page that says:\n" + text())
        .until(page -> Boolean.TRUE.equals(page.executeScript("return " + condition)));
  }

  @Override
  public void close() {
    try {
      driver.quit();
    } finally {
      service.stop();
    }
  }

  private static Path installed(String... names) {
    return Prerequisites.path().stream()
        .flatMap(folder -> Stream.of(names).map(folder::resolve))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> Prerequisites.skipOrFail(names[0] + " is not installed"));
  }
}

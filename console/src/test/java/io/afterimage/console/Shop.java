package io.afterimage.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.chain.ChainRun;
import io.afterimage.server.Access;
import io.afterimage.server.Server;
import io.afterimage.server.ServerOptions;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import io.afterimage.store.StandardStore;
import io.afterimage.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small shop's warehouse, and a server that shows its console. */
final class Shop implements AutoCloseable {
  static final String MARKUP =
      "<script>document.title='run'</script><img src=x onerror=alert(1)>\"'&amp;";
  static final String FORMULA = "=1+1";

  final Warehouse warehouse;
  final Server server;
  private final Path folder;
  private int files;

  /** With nothing in it. */
  Shop(Path folder) {
    this.folder = folder;
    warehouse = Warehouse.open(folder.resolve("warehouse"));
    server =
        Server.start(
            warehouse,
            ServerOptions.in(folder.resolve("tokens")),
            new Console(warehouse, "shop", Clock.systemUTC()));
  }

  Shop withModel() throws IOException {
    Files.createDirectories(folder.resolve("inbox"));
    try (InputStream model = Shop.class.getResourceAsStream("shop.yaml")) {
      Files.copy(model, folder.resolve("shop.yaml"));
    }
    warehouse.apply(ModelFile.read(folder.resolve("shop.yaml")));
    return this;
  }

  /** After a good night, and one with two bad orders and a stock file that was cut short. */
  Shop afterABadNight() throws IOException {
    withModel();
    load(
        "customer",
        Map.of("customer", "ann", "name", MARKUP, "region", "north"),
        Map.of("customer", "bob", "name", FORMULA, "region", "south"));
    load("clicks", Map.of("visitor", "v1", "page", MARKUP));
    load("targets", Map.of("region", "north", "goal", 100));
    orders(
        "1,ann,open,EUR,2026-01-10," + quoted(MARKUP) + ",2,10.00",
        "2,bob,open,EUR,2026-02-10," + FORMULA + ",1,5.00",
        "3,bob,paid,USD,2026-02-11,,1,7.00");
    stock(120);
    assertThat(warehouse.chains().run("nightly").error()).isNull();
    warehouse
        .standardStore("orders")
        .subscription("billing")
        .deliver(images -> images.forEach(image -> {}));
    orders(
        "1,ann,paid,EUR,2026-01-10," + quoted(MARKUP) + ",2,12.00",
        "4,ann,open,EUR,2026-02-12,\"\ntwo\nlines\",-1,100.00",
        "5,zed,open,EUR,2026-02-13," + quoted(MARKUP) + ",1,1.00");
    stock(3);
    assertThat(warehouse.chains().run("nightly").state()).isEqualTo(ChainRun.State.FAILED);
    return this;
  }

  Receipt load(String store, Map<?, ?>... records) {
    Store target = warehouse.store(store);
    return target.load(
        List.of(records),
        target instanceof StandardStore ? LoadOptions.activating() : LoadOptions.defaults());
  }

  void orders(String... lines) throws IOException {
    arrive("orders", "id,customer,status,currency,ordered,note,quantity,price", Stream.of(lines));
  }

  void stock(int items) throws IOException {
    arrive(
        "stock",
        "item,depot,pieces",
        IntStream.range(0, items).mapToObj(i -> "i" + i + ",main," + (i + files)));
  }

  String token(Access role) throws IOException {
    return Files.readString(server.tokenFile(role)).strip();
  }

  @Override
  public void close() {
    server.close();
    warehouse.close();
  }

  private void arrive(String name, String header, Stream<String> lines) throws IOException {
    Files.write(
        folder.resolve("inbox/" + name + "-" + (100 + ++files) + ".csv"),
        Stream.concat(Stream.of(header), lines).toList());
  }

  private static String quoted(String text) {
    return '"' + text.replace("\"", "\"\"") + '"';
  }
}

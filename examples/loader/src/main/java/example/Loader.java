package example;

import static io.afterimage.model.FieldType.BIGINT;
import static io.afterimage.model.FieldType.decimal;
import static io.afterimage.model.FieldType.text;
import static io.afterimage.store.StoreBuilder.standardStore;

import io.afterimage.Warehouse;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.StandardStore;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;

/** Loads an order, changes it, and prints the change log. */
public final class Loader {
  record Order(long id, String status, BigDecimal amount) {}

  private Loader() {}

  public static void main(String[] arguments) {
    try (Warehouse warehouse = Warehouse.open(Path.of("target", "warehouse"))) {
      StandardStore orders =
          warehouse.define(
              standardStore("orders")
                  .key("id", BIGINT)
                  .field("status", text(10))
                  .figure("amount", decimal(15, 2)));
      orders.load(List.of(new Order(1, "open", new BigDecimal("10.00"))), LoadOptions.activating());
      orders.load(List.of(new Order(1, "paid", new BigDecimal("12.50"))), LoadOptions.activating());
      orders.changes().forEach(image -> System.out.println(image.mode() + " " + image.row()));
    }
  }
}

package io.afterimage.benchmarks.contender;

import io.afterimage.benchmarks.workload.PricingSummary;
import io.afterimage.model.FieldType;
import io.afterimage.model.Model;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.Query;
import io.afterimage.store.Storage;
import io.afterimage.store.StoreBuilder;
import java.util.List;

/** Two cubes that are derived from the line items. */
public final class LineItemCubes {
  /** Shaped for query 1: a few thousand cells at any scale. */
  public static final String SMALL = "pricing";

  /** Nearly a cell for each line item. */
  public static final String DETAILED = "shipments";

  /** Both. */
  public static final List<String> NAMES = List.of(SMALL, DETAILED);

  private LineItemCubes() {}

  static Model model() {
    FieldType money = FieldType.decimal(15, 2);
    return Model.of(
            LineItemStore.standard().build(),
            StoreBuilder.cube(SMALL)
                .dimension("returnflag", FieldType.text(1))
                .dimension("linestatus", FieldType.text(1))
                .dimension("shipdate", FieldType.DATE)
                .figure("quantity", FieldType.INTEGER)
                .figure("extendedprice", money)
                .figure("discounted", FieldType.decimal(18, 4))
                .figure("charge", FieldType.decimal(18, 6))
                .figure("discount", money)
                .build(),
            StoreBuilder.cube(DETAILED)
                .dimension("suppkey", FieldType.BIGINT)
                .dimension("shipdate", FieldType.DATE)
                .dimension("shipmode", FieldType.text(10))
                .figure("quantity", FieldType.INTEGER)
                .figure("extendedprice", money)
                .build())
        .with(
            TransferDefinition.of(transferInto(SMALL), LineItemStore.NAME, SMALL)
                .map("discounted", "extendedprice * (1 - discount)")
                .map("charge", "extendedprice * (1 - discount) * (1 + tax)"),
            TransferDefinition.of(transferInto(DETAILED), LineItemStore.NAME, DETAILED));
  }

  static String transferInto(String cube) {
    return "into_" + cube;
  }

  /** Query 1, past the cache. */
  static List<List<?>> pricingSummary(Storage warehouse) {
    List<String> columns =
        List.of(
            "returnflag",
            "linestatus",
            "quantity",
            "extendedprice",
            "discounted",
            "charge",
            "avg_qty",
            "avg_price",
            "avg_disc",
            Query.COUNT);
    return warehouse
        .query(SMALL)
        .by("returnflag", "linestatus")
        .figures("quantity", "extendedprice", "discounted", "charge", Query.COUNT)
        .calculate("avg_qty", "quantity / count")
        .calculate("avg_price", "extendedprice / count")
        .calculate("avg_disc", "discount / count")
        .where(PricingSummary.SHIPPED)
        .uncached()
        .toList()
        .stream()
        .<List<?>>map(row -> columns.stream().map(row::get).toList())
        .toList();
  }
}

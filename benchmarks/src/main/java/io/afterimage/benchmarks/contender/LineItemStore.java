package io.afterimage.benchmarks.contender;

import io.afterimage.model.FieldType;
import io.afterimage.store.StandardStore;
import io.afterimage.store.Store;
import io.afterimage.store.StoreBuilder;
import io.afterimage.store.WriteOptimizedStore;

/** The store that holds the workload in Afterimage. */
public final class LineItemStore {
  /** Of the standard and of the write-optimized store. */
  public static final String NAME = "lineitem";

  private LineItemStore() {}

  /** Keyed by order and line. */
  public static StoreBuilder<StandardStore> standard() {
    return withValues(
        StoreBuilder.standardStore(NAME)
            .key("orderkey", FieldType.BIGINT)
            .key("linenumber", FieldType.INTEGER));
  }

  static StoreBuilder<WriteOptimizedStore> writeOptimized() {
    return withValues(
        StoreBuilder.writeOptimizedStore(NAME)
            .field("orderkey", FieldType.BIGINT)
            .field("linenumber", FieldType.INTEGER));
  }

  private static <S extends Store> StoreBuilder<S> withValues(StoreBuilder<S> store) {
    FieldType money = FieldType.decimal(15, 2);
    return store
        .field("partkey", FieldType.BIGINT)
        .field("suppkey", FieldType.BIGINT)
        .field("returnflag", FieldType.text(1))
        .field("linestatus", FieldType.text(1))
        .field("shipdate", FieldType.DATE)
        .field("commitdate", FieldType.DATE)
        .field("receiptdate", FieldType.DATE)
        .field("shipinstruct", FieldType.text(25))
        .field("shipmode", FieldType.text(10))
        .field("note", FieldType.TEXT)
        .figure("quantity", FieldType.INTEGER)
        .figure("extendedprice", money)
        .figure("discount", money)
        .figure("tax", money);
  }
}

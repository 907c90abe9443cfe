package io.afterimage.reliability;

import static io.afterimage.model.FieldType.BIGINT;
import static io.afterimage.store.LoadOptions.activating;
import static io.afterimage.store.LoadOptions.defaults;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.Warehouse;
import io.afterimage.model.Model;
import io.afterimage.model.StoreType;
import io.afterimage.store.StandardStore;
import io.afterimage.store.Store;
import io.afterimage.store.StoreBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each damage is done by plain SQL to a store of its own, whose name stands in for {@code @}. */
class DamageTest {
  private static final List<String> TO_STANDARD =
      List.of(
          "update @_active set `amount` = 99 where `id` = 2",
          "delete from @_active where `id` = 2",
          "insert into @_active select * from @_active where `id` = 2",
          "insert into @_active (`id`, `amount`) values (77, 1)",
          // Only the first load has touched key 1.
          "update @_active set `amount` = 99 where `id` = 1",
          "delete from @_active where `id` = 1",
          "insert into @_active select * from @_active where `id` = 1",
          "update @_images set `amount` = 99 where `id` = 2 and `_recordmode` = ''",
          "update @_images set `amount` = 99 where `id` = 2 and `_recordmode` = 'X'",
          "delete from @_images where `id` = 2 and `_recordmode` = 'X'",
          "delete from @_images where `id` = 9",
          "delete from @_queue where `id` = 1",
          "update @_queue set `_request` = 9999",
          "delete from @_kept where `id` = 9");
  private static final List<String> TO_SEQUENCED =
      List.of(
          "update @_deleted set `amount` = 99",
          "delete from @_deleted",
          "insert into @_deleted (`id`, `amount`) values (77, 1)");
  private static final List<String> TO_WRITE_OPTIMIZED =
      List.of(
          "delete from @_records where `id` = 2",
          "update @_records set `_request` = 9999 where `id` = 2",
          "update @_records set `id` = 1 where `id` = 2");

  @TempDir Path scratch;

  @ParameterizedTest
  @MethodSource("io.afterimage.reliability.Site#engines")
  void checkFindsEachDamage(String engine) throws Exception {
    Site site = Site.made(engine, scratch);
    List<String> damages = new ArrayList<>();
    try (Warehouse warehouse = site.open()) {
      fill(warehouse, damages, TO_STANDARD, DamageTest::standard);
      fill(warehouse, damages, TO_SEQUENCED, DamageTest::sequenced);
      fill(warehouse, damages, TO_WRITE_OPTIMIZED, DamageTest::writeOptimized);
    }
    try (Site.Direct direct = site.direct()) {
      for (int i = 0; i < damages.size(); i++) {
        String sql = damages.get(i).replaceAll("@(\\w+)", "`s" + i + "$1`").replace('`', '"');
        if (sql.contains("select *") && !engine.equals("duckdb")) {
          dropIndexes(direct, "s" + i + "_active");
        }
        assertThat(direct.update(sql)).as(sql).isPositive();
      }
    }
    try (Warehouse warehouse = site.open()) {
      SoftAssertions.assertSoftly(
          softly -> {
            for (int i = 0; i < damages.size(); i++) {
              softly.assertThat(warehouse.store("s" + i).check()).as(damages.get(i)).isNotEmpty();
            }
          });
    }
  }

  /** A unique index would not let a row be doubled. */
  private static void dropIndexes(Site.Direct direct, String table) throws Exception {
    String indexes =
        direct.site().isServer()
            ? "select indexname from pg_indexes where schemaname = current_schema() and tablename = '"
            : "select conglomeratename from sys.sysconglomerates c join sys.systables t on t.tableid = c.tableid where isindex and tablename = '";
    for (String index : direct.column(indexes + table + "'")) {
      direct.update("drop index \"" + index + "\"");
    }
  }

  private static void fill(
      Warehouse warehouse,
      List<String> all,
      List<String> damages,
      BiConsumer<Warehouse, String> maker) {
    for (String damage : damages) {
      maker.accept(warehouse, "s" + all.size());
      all.add(damage);
    }
    assertThat(warehouse.store("s" + (all.size() - 1)).check()).as("before the damage").isEmpty();
  }

  private static void standard(Warehouse warehouse, String name) {
    warehouse.apply(Model.of(Tally.store(name, StoreType.STANDARD)));
    Store store = warehouse.store(name);
    store.load(Tally.records(3), activating());
    store.load(List.of(new Tally(2, 5), new Tally(9, 7)), activating());
    store.load(Tally.records(2), defaults());
  }

  private static void sequenced(Warehouse warehouse, String name) {
    StandardStore store =
        warehouse.define(
            StoreBuilder.standardStore(name)
                .key("id", BIGINT)
                .field("amount", BIGINT)
                .sequence("amount"));
    store.load(Tally.records(3), activating());
    store.delete("id = 2");
  }

  private static void writeOptimized(Warehouse warehouse, String name) {
    warehouse
        .define(
            StoreBuilder.writeOptimizedStore(name)
                .field("id", BIGINT)
                .figure("amount", BIGINT)
                .semanticKey("id")
                .unique())
        .load(Tally.records(3), defaults());
  }
}

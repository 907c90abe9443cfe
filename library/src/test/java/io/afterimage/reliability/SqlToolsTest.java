package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.error.BusyException;
import io.afterimage.model.Model;
import io.afterimage.model.StoreType;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.StandardStore;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What others have set up on a shared server's tables. */
class SqlToolsTest {
  @TempDir Path scratch;

  @Test
  void aPurgeKeepsTheGrantsAndViewsOnTheChangeLog() throws Exception {
    Site site = Site.made("postgresql", scratch);
    try (Warehouse warehouse = site.open();
        Site.Direct direct = site.direct()) {
      warehouse.apply(Model.of(Tally.store("tally", StoreType.STANDARD)));
      StandardStore store = warehouse.standardStore("tally");
      store.load(Tally.records(2), LoadOptions.activating());
      long second = store.load(Tally.records(1), LoadOptions.activating()).request();
      direct.update("grant select on tally_changelog to public");
      direct.update("create view report as select amount from tally_changelog");

      assertThat(store.purgeBefore(second).requests()).isOne();

      assertThat(direct.column("select amount from report order by 1")).containsExactly("-1", "2");
      assertThat(direct.column("select has_table_privilege('public', 'tally_changelog', 'select')"))
          .containsExactly("t");
    }
  }

  @Test
  void aModelChangeGivesUpOnATableThatAnotherTransactionHolds() throws Exception {
    Site site = Site.made("postgresql", scratch);
    WarehouseOptions impatient = WarehouseOptions.defaults().lockWait(Duration.ofMillis(50));
    try (Warehouse warehouse = Warehouse.open(site.folder(), impatient);
        Site.Direct direct = site.direct()) {
      warehouse.apply(Model.of(Tally.store("tally", StoreType.STANDARD)));
      direct.connection().setAutoCommit(false);
      direct.column("select count(*) from tally_active");

      assertThatThrownBy(() -> warehouse.drop("tally"))
          .isInstanceOf(BusyException.class)
          .hasMessageContaining("Another program");

      assertThat(warehouse.store("tally").check()).isEmpty();
      direct.connection().rollback();
      warehouse.drop("tally");
    }
  }
}

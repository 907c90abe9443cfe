package io.afterimage.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.Warehouse;
import io.afterimage.model.Model;
import io.afterimage.model.StoreType;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.StandardStore;
import java.nio.file.Path;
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
}

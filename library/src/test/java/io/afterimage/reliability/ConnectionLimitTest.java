package io.afterimage.reliability;

import static io.afterimage.model.FieldType.INTEGER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.afterimage.Warehouse;
import io.afterimage.error.BusyException;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Row;
import io.afterimage.store.StandardStore;
import io.afterimage.store.StoreBuilder;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionLimitTest {
  private static final StoreBuilder<StandardStore> ITEMS =
      StoreBuilder.standardStore("items").key("id", INTEGER);
  private static final int ALLOWED = 50;

  @TempDir Path scratch;

  @Test
  void everyConnectionThatTheServerAllowsIsUsedAndThenItsLimitIsNamed() throws Exception {
    Site site = Site.at("postgresql", scratch);
    try (Site.Direct direct = site.direct()) {
      direct.update("create role rationed login connection limit " + ALLOWED);
      direct.update("grant create on database postgres to rationed");
    }
    String url = site.url().replace("user=afterimage", "user=rationed");
    try (Warehouse warehouse = Warehouse.open(url)) {
      StandardStore store = warehouse.define(ITEMS);
      store.load(List.of(Map.of("id", 1), Map.of("id", 2)), LoadOptions.activating());
      List<Stream<Row>> reads = new ArrayList<>();

      assertThatThrownBy(
              () -> {
                while (reads.size() <= ALLOWED) {
                  Stream<Row> read = store.rows().stream();
                  read.iterator().next();
                  reads.add(read);
                }
              })
          .isInstanceOf(BusyException.class)
          .hasMessageContaining("max_connections");

      assertThat(reads).hasSize(ALLOWED);
      assertThatThrownBy(() -> Warehouse.open(url)).isInstanceOf(BusyException.class);
      reads.forEach(Stream::close);
      assertThat(store.rows().toList()).hasSize(2);
    }
  }

  @Test
  void aCallersPoolThatIsUsedUpIsNoFailureOfTheStorage() throws Exception {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(Site.made("postgresql", scratch).url());
      pool.setMaximumPoolSize(1);
      pool.setConnectionTimeout(250);
      try (Connection only = pool.getConnection()) {
        assertThat(only.isClosed()).isFalse();
        assertThatThrownBy(() -> Warehouse.open(pool))
            .isInstanceOf(BusyException.class)
            .hasMessageContaining("your own pool");
      }
    }
  }
}

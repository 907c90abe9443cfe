package io.afterimage;

import static io.afterimage.model.FieldType.INTEGER;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.fixtures.PostgresServer;
import io.afterimage.store.Cube;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Query;
import io.afterimage.store.StoreBuilder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Two open warehouses share only their database, as two processes do. */
class SharedQueryCacheTest {
  @Test
  void aCachedResultEndsWithWhatAnotherOpenerWrites() {
    String url = PostgresServer.freshUrl();
    try (Warehouse reader = Warehouse.open(url);
        Warehouse writer = Warehouse.open(url)) {
      StoreBuilder<Cube> definition =
          StoreBuilder.cube("traffic").dimension("gate", INTEGER).figure("cars", INTEGER);
      Cube cube = writer.define(definition);
      Query sums = reader.query("traffic");
      assertThat(sums.toList().get(0).values()).containsExactly(0L);
      assertThat(sums.explain().cached()).isTrue();

      cube.load(List.of(Map.of("gate", 1, "cars", 5)), LoadOptions.defaults());
      assertThat(sums.toList().get(0).values()).containsExactly(5L);

      writer.define(definition.figure("buses", INTEGER));
      assertThat(sums.toList().get(0).values()).containsExactly(5L, 0L);
    }
  }
}

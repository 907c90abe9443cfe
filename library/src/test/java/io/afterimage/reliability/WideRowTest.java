package io.afterimage.reliability;

import static io.afterimage.model.FieldType.INTEGER;
import static io.afterimage.model.FieldType.TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.Warehouse;
import io.afterimage.error.RefusedException;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Row;
import io.afterimage.store.StandardStore;
import io.afterimage.store.StoreBuilder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WideRowTest {
  @TempDir Path scratch;

  @Test
  void aChangeThatOutgrowsAPageOfTheServerIsRefusedWithTheWayOut() {
    StoreBuilder<StandardStore> wide = StoreBuilder.standardStore("wide").key("id", INTEGER);
    Map<String, Object> row = new HashMap<>(Map.of("id", 1));
    for (int i = 0; i < 250; i++) {
      wide = wide.field("f" + i, TEXT);
      row.put("f" + i, "Eighteen of these.");
    }
    try (Warehouse warehouse = Site.made("postgresql", scratch).open()) {
      StandardStore store = warehouse.define(wide);
      store.load(List.of(row), LoadOptions.activating());

      assertThatThrownBy(
              () -> store.load(List.of(Map.of("id", 1, "f0", "other")), LoadOptions.activating()))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("spread the fields");
      assertThat(store.rows().toList()).extracting(Row::toMap).containsExactly(row);
    }
  }
}

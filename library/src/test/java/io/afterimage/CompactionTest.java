package io.afterimage;

import static io.afterimage.model.FieldType.INTEGER;
import static io.afterimage.store.StoreBuilder.standardStore;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.store.LoadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompactionTest {
  private static final int LOADS_BETWEEN_COMPACTIONS = 32;

  /** Each closing writes a checkpoint, and with it blocks that are nearly empty. */
  @Test
  void smallLoadsByOneProcessAfterAnotherDoNotKeepGrowingTheFile(@TempDir Path folder)
      throws IOException {
    long afterOneRound = load(folder, 0);
    long afterTwo = load(folder, LOADS_BETWEEN_COMPACTIONS);

    assertThat(afterTwo).isLessThan(afterOneRound * 3 / 2);
  }

  private static long load(Path folder, int firstKey) throws IOException {
    long largest = 0;
    for (int key = firstKey; key < firstKey + LOADS_BETWEEN_COMPACTIONS; key++) {
      try (Warehouse warehouse = Warehouse.open(folder)) {
        warehouse
            .define(standardStore("orders").key("id", INTEGER))
            .load(List.of(Map.of("id", key)), LoadOptions.activating());
      }
      largest = Math.max(largest, Files.size(folder.resolve("afterimage.duckdb")));
    }
    return largest;
  }
}

package io.afterimage.reliability;

import static io.afterimage.model.FieldType.INTEGER;
import static io.afterimage.model.FieldType.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.Warehouse;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Row;
import io.afterimage.store.StandardStore;
import io.afterimage.store.StoreBuilder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongTextTest {
  private static final int ROWS = 2_100;
  private static final int FIELDS = 10;

  @TempDir Path scratch;

  /** Embedded Derby hands over one row at a time. */
  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgresql"})
  void rowsWithMoreTextThanTheHeapHoldsAreReadWhole(String engine) throws Exception {
    Site site = Site.made(engine, scratch.resolve("warehouse"));
    try (Child child = new Child(scratch, LongTextTest.class, site.folder())) {
      assertThat(child.next()).isEqualTo(ROWS + " rows came back as they went");
    }
  }

  public static void main(String[] arguments) {
    StoreBuilder<StandardStore> letters = StoreBuilder.standardStore("letters").key("id", INTEGER);
    for (int field = 0; field < FIELDS; field++) {
      letters = letters.field("f" + field, TEXT);
    }
    try (Warehouse warehouse = Warehouse.open(Path.of(arguments[0]))) {
      StandardStore store = warehouse.define(letters);
      Iterable<Map<String, Object>> records =
          () -> IntStream.range(0, ROWS).mapToObj(LongTextTest::record).iterator();
      store.load(records, LoadOptions.activating());
      Set<Object> intact = new HashSet<>();
      try (Stream<Row> rows = store.rows().stream()) {
        rows.filter(row -> row.toMap().equals(record((Integer) row.get("id"))))
            .forEach(row -> intact.add(row.get("id")));
      }
      Child.report(intact.size() + " rows came back as they went");
    }
  }

  private static Map<String, Object> record(int id) {
    Map<String, Object> record = new HashMap<>(Map.of("id", id));
    for (int field = 0; field < FIELDS; field++) {
      record.put("f" + field, (id + field) % 97 == 0 ? null : id + "x".repeat(30_000) + field);
    }
    return record;
  }
}

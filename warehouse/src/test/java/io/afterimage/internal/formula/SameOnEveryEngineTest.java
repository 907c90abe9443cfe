package io.afterimage.internal.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

class SameOnEveryEngineTest {
  @Nested
  class OnDuckDb extends Promises {
    OnDuckDb() {
      super("duckdb");
    }
  }

  @Nested
  class OnDerby extends Promises {
    OnDerby() {
      super("derby");
    }
  }

  @Nested
  class OnPostgres extends Promises {
    OnPostgres() {
      super("postgresql");
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class Promises {
    private final String engine;
    private EdgeTable table;

    Promises(String engine) {
      this.engine = engine;
    }

    @BeforeAll
    void open(@TempDir Path folder) {
      table = new EdgeTable(engine, folder);
    }

    @AfterAll
    void close() {
      if (table != null) {
        table.close();
      }
    }

    @TestFactory
    Stream<DynamicTest> aConditionSelectsTheListedRows() throws IOException {
      return examples(
          "conditions.txt",
          (condition, ids) ->
              assertThat(shown(table.select(condition), " ")).as(condition).isEqualTo(ids));
    }

    @TestFactory
    Stream<DynamicTest> aFormulaHasTheListedValues() throws IOException {
      return examples(
          "formulas.txt",
          (formula, values) -> {
            String rows = "id <= " + values.split("\\|").length;
            assertThat(shown(table.compute(formula, rows), " | ")).as(formula).isEqualTo(values);
          });
    }

    @Test
    void aNumberThatOutgrowsItsTypeFailsAndIsNeverCut() {
      for (String formula :
          List.of(
              "wide + wide",
              "big * big",
              "wide / 3",
              "cast(big as integer)",
              "coalesce(wide, fine)")) {
        assertThatThrownBy(() -> table.compute(formula, "id = 4"), formula)
            .isInstanceOf(StorageException.class);
      }
    }

    private static Stream<DynamicTest> examples(String file, BiConsumer<String, String> check)
        throws IOException {
      try (InputStream in = Promises.class.getResourceAsStream(file)) {
        return new String(in.readAllBytes(), StandardCharsets.UTF_8)
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split(" => ?", -1))
            .map(
                parts -> DynamicTest.dynamicTest(parts[0], () -> check.accept(parts[0], parts[1])));
      }
    }

    private static String shown(List<Object> values, String separator) {
      return values.stream().map(Promises::shown).collect(Collectors.joining(separator));
    }

    private static String shown(Object value) {
      if (value instanceof BigDecimal number) {
        return number.toPlainString();
      }
      return value == null ? "~" : value instanceof String ? "[" + value + "]" : value.toString();
    }
  }
}

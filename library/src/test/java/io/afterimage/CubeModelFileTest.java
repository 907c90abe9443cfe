package io.afterimage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.afterimage.error.ModelException;
import io.afterimage.model.Model;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CubeModelFileTest {
  private static final String EVERY_SETTING =
      """
      stores:
        raw:
          type: write-optimized
          fields:
            id: integer
          delta: before-and-after
      characteristics:
        customer:
          type: text(5)
          conversion: alpha
          label: Customer
          attributes:
            region: text(9)
          timed:
            manager: text(20)
          texts: true
          hierarchy: true
      rates:
        fx:
          type: decimal(12,6)
      cubes:
        sales:
          label: Sales
          dimensions:
            currency: text(3)
            due: date
          figures:
            pieces: integer
            cash:
              type: decimal(9,2)
              unit: currency
              stock: due
          aggregates:
            monthly: [currency, due.month]
            yearly: [due.year]
      """;

  @Test
  void everySettingSurvivesTheCatalogAndAnExport(@TempDir Path folder) {
    try (Warehouse warehouse = Warehouse.open(folder)) {
      warehouse.apply(parse(EVERY_SETTING));

      assertThat(warehouse.stores())
          .extracting(Store::name)
          .containsExactly(
              "customer",
              "customer_hierarchy",
              "customer_texts",
              "customer_timed",
              "fx",
              "raw",
              "sales");
      assertThat(ModelFile.write(warehouse.model())).isEqualTo(EVERY_SETTING);
    }
  }

  @Test
  void aRenamedCharacteristicTakesAllItsMasterDataAlong(@TempDir Path folder) {
    try (Warehouse warehouse = Warehouse.open(folder)) {
      warehouse.apply(parse("characteristics: {client: {type: integer, texts: true}}"));
      warehouse
          .store("client_texts")
          .load(
              List.of(Map.of("client", 1, "language", "en", "text", "Ann")),
              LoadOptions.activating());

      warehouse.apply(
          parse("characteristics: {customer: {type: integer, texts: true, was: client}}"));

      assertThat(warehouse.stores())
          .extracting(Store::name)
          .containsExactly("customer", "customer_texts");
      assertThat(warehouse.store("customer_texts").rows().where("customer = 1").count()).isOne();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      due.month]     | due.region]          | 34 | never attributes
      [due.year]     | [currency.year]      | 35 | only a date has calendar parts
      [due.year]     | [pieces]             | 35 | has all figures by itself
      [due.year]     | [shop]               | 35 | no such field
      stock: due     | stock: currency      | 22 | dimension of type date
      stock: due     | update: max          | 22 | only adds
      pieces:        | count:               | 22 | number of its source rows
      due: date      | due: double          | 22 | not exact
      manager:       | region:              | 8  | declares region twice
      fx:            | customer_texts:      | 19 | twice, here and on line 8
      decimal(12,6)  | double               | 19 | decimal(p,s)
      and-after      | and-afer             | 6  | Did you mean before-and-after?
      """)
  void aMistakeIsRefusedWithItsLine(String right, String wrong, int line, String advice) {
    assertThatExceptionOfType(ModelException.class)
        .isThrownBy(() -> parse(EVERY_SETTING.replace(right, wrong)))
        .withMessageStartingWith("model.yaml, line " + line + ": ")
        .withMessageContaining(advice);
  }

  private static Model parse(String yaml) {
    return ModelFile.parse(yaml, "model.yaml");
  }
}

package io.afterimage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.ModelException;
import io.afterimage.model.Check;
import io.afterimage.model.Cleansing;
import io.afterimage.model.TransferDefinition;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cleansing, checks and errors in a model file. */
class QualityEntriesTest {
  private static final String MODEL =
      """
      stores:
        raw: {type: write-optimized, delta: after-images, fields: {id: integer, code: text}}
        known: {key: {name: text(9)}}
        orders: {key: {id: integer}, fields: {code: text(9)}}
      transfers:
        feed:
          from: raw
          to: orders
      """;

  @Test
  void theyComeBackFromTheCatalogAndTheFileAsTheyWereWritten(@TempDir Path folder) {
    String quality =
        """
            cleanse:
              code: [trim, {replace: ", "}, map: {a: "null", A: null, "1": 01, "x: y": "'"}, default: no]
              id: {default: 0}
            checks:
              a: {required: code, warn: true}
              b: {range: id, max: 9}
              c: {pattern: code, matches: '\\d{2}'}
              d: id <> 3
              e: {exists: known, by: {name: code}}
            errors: 7
        """;
    TransferDefinition wanted =
        TransferDefinition.of("feed", "raw", "orders")
            .cleanse(
                "code",
                Cleansing.Simple.TRIM,
                new Cleansing.Replace(", ", ""),
                new Cleansing.ValueMap(Map.of("a", "null", "A", "", "1", "01", "x: y", "'")),
                new Cleansing.Default("no"))
            .cleanse("id", new Cleansing.Default("0"))
            .check(Check.required("a", "code").warning())
            .check(Check.range("b", "id", null, "9"))
            .check(Check.pattern("c", "code", "\\d{2}"))
            .check(Check.condition("d", "id <> 3"))
            .check(Check.exists("e", "known", Map.of("name", "code")))
            .errors(7);

    try (Warehouse warehouse = Warehouse.open(folder)) {
      warehouse.apply(ModelFile.parse(MODEL + quality, "model.yaml"));

      assertThat(ModelFile.parse(ModelFile.write(warehouse.model()), "again.yaml").transfers())
          .containsExactly(wanted);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          errors: many                                | a number of records
          cleanse: {code: [trimm]}                    | trim
          cleanse: {code: {fill: x}}                  | needs one of the keys
          cleanse: {code: {map: {a: b, a: c}}}        | twice
          checks: {a: {range: id}}                    | no bound
          checks: {a: {range: id, minimum: 1}}        | unknown key
          checks: {a: {pattern: code}}                | matches
          """)
  void aMistakeIsRefusedWithItsLine(String entry, String phrase) {
    assertThatThrownBy(() -> ModelFile.parse(MODEL + "    " + entry + "\n", "model.yaml"))
        .isInstanceOf(ModelException.class)
        .hasMessageContainingAll("line 9", phrase);
  }
}

package io.afterimage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.ModelException;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainStep;
import io.afterimage.model.Model;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChainModelFileTest {
  @Test
  void everySettingSurvivesTheCatalogAndAnExport() {
    Model model =
        ModelFile.parse(
            """
            stores:
              orders: {key: {id: integer}}
            sources:
              inbox: {files: "*.csv", delta: after-images}
            chains:
              first:
                schedule: "*/5  6-18 * * MON-FRI"
                zone: Asia/Kolkata
                on_arrival: inbox
                webhook: {env: HOOK}
                parallel: 2
                keep_runs: 7
                steps:
                  z: {refresh: all, retries: 3, retry_wait: 90s, time_limit: 1500ms}
                  y: {purge: orders, older_than: 2w, on_error: z}
                  x: {chain: second, after: y, always: z, join: any, retry_wait: 0s}
              second:
                webhook: http://127.0.0.1/hook?a=1
                steps:
                  "null": {java: "true"}
            """,
            "model.yaml");

    try (Warehouse warehouse = Warehouse.open("jdbc:duckdb:")) {
      warehouse.apply(model);

      assertThat(warehouse.model().chains()).isEqualTo(model.chains());
      assertThat(ModelFile.parse(ModelFile.write(warehouse.model()), "export").chains())
          .isEqualTo(model.chains());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          steps: {a: {java: x, after: b}, b: {java: x, always: a}, c: {java: x, after: a}} | cycle of steps: a follows b, b follows a. Remove
          steps: {a: {java: x, on_error: a}}                 | a follows a
          steps: {read: {java: x}, b: {java: x, after: raed}} | Did you mean
          steps: {a: {java: x}, b: {java: x, after: a, always: a}} | follows a twice
          steps: {a: {java: x, check: all}}                  | must do one thing
          steps: {a: {refresh: }}                            | {refresh: all}
          steps: {a: {tranfser: x}}                          | transfer
          steps: {a: {purge: x}}                             | needs older_than
          steps: {a: {java: x, retries: -1}}                 | Give it a number
          steps: {a: {java: x, retries: 101}}                | 0 to 100 retries
          steps: {a: {java: x, time_limit: 10}}              | not a duration
          steps: {a: {java: x, time_limit: 0s}}              | time_limit must be
          steps: {}                                          | 0 steps
          parallel: 2                                        | lacks 'steps'
          parallel: 0, steps: {a: {java: x}}                 | from 1 to 16
          schedule: "0 25 * * *", steps: {a: {java: x}}      | is no schedule
          schedule: "0 0 2 * * *", steps: {a: {java: x}}     | is no schedule
          schedule: "*/0 2 * * *", steps: {a: {java: x}}     | is no schedule
          schedule: "0 2 * * 1-", steps: {a: {java: x}}      | is no schedule
          schedule: "0 2 * , *", steps: {a: {java: x}}       | is no schedule
          schedule: "0 22-2 * * *", steps: {a: {java: x}}    | is no schedule
          schedule: "", steps: {a: {java: x}}                | is no schedule
          schedule: "0 2 30 2 *", steps: {a: {java: x}}      | never due
          schedule: "0 2 * * *", zone: Mars, steps: {a: {java: x}} | not a time zone
          zone: UTC, steps: {a: {java: x}}                   | Add 'schedule'
          webhook: "ftp://s3cret", steps: {a: {java: x}}     | http:// or https://
          webhook: {env: "http://s3cret"}, steps: {a: {java: x}} | name of an environment variable
          """)
  void aChainThatCouldNotRunIsRefusedWithItsLine(String chain, String words) {
    assertThatThrownBy(() -> ModelFile.parse("chains:\n  c: {" + chain + "}", "m.yaml"))
        .isInstanceOf(ModelException.class)
        .hasMessageStartingWith("m.yaml, line 2: ")
        .hasMessageContaining(words)
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void aChainMadeInJavaIsCheckedWhenItIsApplied() {
    ChainStep step = ChainStep.of("a", ChainStep.Kind.JAVA, "x");
    try (Warehouse warehouse = Warehouse.open("jdbc:duckdb:")) {
      assertThatThrownBy(
              () -> warehouse.apply(Model.of().with(ChainDefinition.of("c", step.after("a")))))
          .hasMessageContaining("a follows a");
      ChainDefinition never =
          ChainDefinition.of("c", step).schedule("daily", ChainDefinition.Schedule.DEFAULT_ZONE);
      assertThatThrownBy(() -> warehouse.apply(Model.of().with(never)))
          .hasMessageContaining("is no schedule");
      assertThat(warehouse.modelHistory()).isEmpty();
    }
  }
}

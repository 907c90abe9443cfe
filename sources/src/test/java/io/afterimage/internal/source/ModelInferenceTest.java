package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.file;
import static io.afterimage.internal.source.Samples.open;
import static io.afterimage.internal.source.Samples.records;
import static io.afterimage.internal.source.Samples.store;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.internal.record.RecordFile;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelInferenceTest {
  @TempDir Path dir;

  @Test
  void typesHoldEveryValueWithRoomToGrow() {
    assertThat(
            infer(
                """
            Name,Item No,Price,Valid From,Seen,Stock,Year,Sold Out,Zip,Empty,_recordmode
            Bolt,007,0.1,2026-01-31,2026-01-31,3,2026,true,01067,,N
            Nut,12,0.25,,2026-01-31 10:00:00,-4,2025,FALSE,80331,,
            """,
                "item_no"))
        .containsExactly(
            "KEY item_no text",
            "PLAIN name text",
            "PLAIN valid_from date",
            "PLAIN seen timestamp",
            "PLAIN year bigint",
            "PLAIN sold_out boolean",
            "PLAIN zip text",
            "PLAIN empty text",
            "FIGURE price decimal(18,2)",
            "FIGURE stock bigint");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1.234                              | 0,5        | decimal(18,2)
      1.234                              | 0.5        | decimal(18,3)
      1.234                              | 1.234.567  | bigint
      12345678901234.123456              | 1          | decimal(31,6)
      12345678901234.5                   | 0.12345678 | decimal(31,13)
      20.5                               | 3.14159    | decimal(31,11)
      123456789012345678901234.5         | 0.12345    | decimal(31,5)
      20.5                               | 19.99      | decimal(18,2)
      1.0825                             | 0.9150     | decimal(18,4)
      12345678901234567890123456789012   | 1          | text
      555 123 456                        | 555 123 457 | text
      555 123 456                        | 1 555 123 457 | text
      192.168.100.200                    | 10.100.100.101 | text
      192.168.100.200                    | 0          | text
      100,200,300                        | 100,200,400 | text
      +49 301 234                        | 1          | text
      +49.301.234                        | +49.301.234.567 | text
      (030)                              | 1          | text
      1,234,567                          | 12         | bigint
      1 234 567                          | 1 234,50   | decimal(18,2)
      1,234,567.25                       | 2,345,678.50 | decimal(18,2)
      +4930123                           | 1          | text
      01/02/2024                         | 13/02/2024 | date
      2024-01-31 10:00:00.123456789      | 2024-01-31 | text
      2023-02-29                         | 2024-01-31 | text
      """)
  void allValuesOfAColumnDecideItsType(String first, String second, String type) {
    assertThat(infer("id;v\n1;" + first + "\n2;" + second + "\n", "id").get(1))
        .endsWith(" v " + type);
  }

  @Test
  void anAddressSaysNothingOfTheDecimalMark() {
    assertThat(infer("id;host;v;w\n1;192.168.100.200;1,234;0.5\n", "id"))
        .contains("PLAIN host text", "FIGURE v bigint");
  }

  @Test
  void keysThatDifferAsTextStayApartAndInTheOrderGiven() {
    assertThat(infer("Report\n\nline,chapter\n1,1.1\n2,1.10\n", "Chapter", "line"))
        .containsExactly("KEY chapter text", "KEY line bigint");
  }

  @Test
  void anyHeadingGivesAName() {
    assertThat(
            infer(
                "orderId,Price %,price,Größe,2024,名前,#,,"
                    + "long ".repeat(50)
                    + ",\n1,a,a,a,a,a,a,a,a,\n",
                "orderId"))
        .extracting(field -> field.split(" ")[1])
        .containsExactly(
            "order_id",
            "price_2",
            "price",
            "grosse",
            "column_2024",
            "column",
            "column_2",
            "column_8",
            "long_".repeat(9) + "lon");
  }

  @Test
  void laterFilesWidenTheTypes() {
    FileInput both =
        FileInput.of(
            List.of(
                file(dir, "id,Net Sum\n1,2\n").files().get(0),
                file(dir, "net_sum;ID\n0,1234;x\n").files().get(0)));
    assertThat(ModelInference.infer("bills", both, List.of("id")).fields())
        .extracting(FieldDefinition::type)
        .containsExactly(FieldType.TEXT, FieldType.decimal(18, 4));
  }

  @Test
  void noModelIsMadeOnAGuess() {
    assertThatThrownBy(() -> model("name,grade\nLi,A\nNg,B\n", "a"))
        .hasMessageContaining("no key column");
    assertThatThrownBy(() -> model("id,due\n1,01/02/2024\n", "id"))
        .hasMessageContainingAll("line 2", "--date-order");
    assertThatThrownBy(() -> model("a;b\n1;2\n", "id")).hasMessageContainingAll("'id'", "'a', 'b'");
    assertThatThrownBy(() -> model("id,a,a\n1,2,3\n", "id")).hasMessageContaining("two columns");
  }

  private StoreDefinition model(String content, String... key) {
    return ModelInference.infer("bills", file(dir, content), List.of(key));
  }

  /** The fields of the model, into which the file must load. */
  private List<String> infer(String content, String... key) {
    StoreDefinition store = model(content, key);
    RecordFile file = open(file(dir, content), store);
    assertThat(file.sent()).isEqualTo(store.fields());
    assertThat(records(file)).isNotEmpty();
    return store.fields().stream()
        .map(field -> field.role() + " " + field.name() + " " + field.type())
        .toList();
  }
}

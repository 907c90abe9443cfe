package io.afterimage;

import static io.afterimage.model.FieldType.BIGINT;
import static io.afterimage.model.FieldType.INTEGER;
import static io.afterimage.model.FieldType.TEXT;
import static io.afterimage.model.FieldType.decimal;
import static io.afterimage.model.FieldType.text;
import static io.afterimage.store.StoreBuilder.standardStore;
import static io.afterimage.store.StoreBuilder.writeOptimizedStore;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.afterimage.error.ModelException;
import io.afterimage.model.Conversion;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Limits;
import io.afterimage.model.Model;
import io.afterimage.model.Role;
import io.afterimage.model.UpdateRule;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
  private static final String EVERY_SETTING =
      """
      stores:
        orders:
          was: sales
          label: 'Orders: open and closed'
          key:
            id:
              type: text(10)
              conversion: alpha
          fields:
            currency: text(3)
          figures:
            price:
              type: decimal(15,2)
              update: sum
              unit: currency
              was: cost
              label: Net price
          keep_loads: false
        users:
          key:
            id: integer
          fields:
            version: bigint
          sequence: version
        clicks:
          type: write-optimized
          fields:
            visitor: text(20)
            page: text
          semantic_key: [visitor, page]
          unique: true
      """;

  @TempDir Path folder;

  @Test
  void everySettingIsRead() {
    assertThat(parse(EVERY_SETTING).stores())
        .containsExactly(
            standardStore("orders")
                .was("sales")
                .label("Orders: open and closed")
                .field(FieldDefinition.of("id", Role.KEY, text(10)).conversion(Conversion.ALPHA))
                .field("currency", text(3))
                .field(
                    FieldDefinition.of("price", Role.FIGURE, decimal(15, 2))
                        .update(UpdateRule.SUM)
                        .unit("currency")
                        .was("cost")
                        .label("Net price"))
                .keepLoads(false)
                .build(),
            standardStore("users")
                .key("id", INTEGER)
                .field("version", BIGINT)
                .sequence("version")
                .build(),
            writeOptimizedStore("clicks")
                .field("visitor", text(20))
                .field("page", TEXT)
                .semanticKey("visitor", "page")
                .unique()
                .build());
  }

  @Test
  void aTidyFileIsWrittenAsItWasRead() {
    assertThat(ModelFile.write(parse(EVERY_SETTING))).isEqualTo(EVERY_SETTING);
    assertThat(parse(ModelFile.write(Model.of()))).isEqualTo(Model.of());
  }

  @Test
  void namesAndLabelsThatLookLikeYamlReadBackEqual() {
    List<String> pieces =
        List.of(
            "", " ", "null", "~", "true", "1.0", "#", ": ", "- ", "'", "\"", "\\", "\n", "\r", "\t",
            "\u001b", "\u0085", "\u00a0", "\u2028", "\ufeff", "ä", "😀", "{", "]", ",", "*a", "&",
            "<<", "${A}", "---");
    Random random = new Random(7);
    for (int i = 0; i < 1_000; i++) {
      String label =
          random
              .ints(random.nextInt(4), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      Model model =
          Model.of(
              writeOptimizedStore("null")
                  .label(label)
                  .was("false")
                  .field("true", TEXT)
                  .field("null", TEXT)
                  .semanticKey("null", "true")
                  .build());

      assertThat(parse(ModelFile.write(model))).isEqualTo(model);
    }
  }

  @Test
  void anchorsShareFieldsBetweenStores() {
    Model model =
        parse(
            """
            stores:
              a: {key: &key {id: integer}}
              b: {key: *key}
              c: {key: {<<: *key, item: integer}}
            """);

    assertThat(model.stores().get(1).fieldNames()).containsExactly("id");
    assertThat(model.stores().get(2).fieldNames()).containsExactlyInAnyOrder("id", "item");
  }

  /** Each text follows the three lines of a valid store; a slash is a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          figurs: {n: integer}                      | 4 | unknown key 'figurs' in store s. Did you mean figures?
          keep-loads: false                         | 4 | Did you mean keep_loads?
          colour: red                               | 4 | Choose from type, key, fields
          figures:/  n: {tpye: integer}             | 5 | Did you mean type?
          key: {other: integer}                     | 4 | has key twice, here and on line 3
          fields:/  a: text/  A: date               | 6 | has A twice, here and on line 5
          fields:/  id: text                        | 5 | has id twice, here and on line 3
          figures: {a: decimal(9,2), b: decimal(9,2)} | 4 | Put it in quotes: "decimal(9,2)"
          figures:/  a: {type: decimal(9, 2)}       | 5 | Put it in quotes: "decimal(9,2)"
          fields:/  a: varchar(20)                  | 5 | Did you mean text(20)?
          fields:/  a: intger                       | 5 | Did you mean integer?
          fields:/  a: decimal                      | 5 | Did you mean decimal(15,2)?
          fields:/  a:/    type: decimal(40,2)      | 6 | a precision from 1 to 31
          fields:/  a:                              | 5 | field a has no type
          fields:/  a: {label: A}                   | 5 | field a has no type
          fields: {a:text}                          | 4 | a space after the colon
          fields: [a, b]                            | 4 | has a list, but needs entries
          fields: {[a]: text}                       | 4 | has a list, but needs one value
          fields:/  net price: text                 | 5 | 'net price' cannot be a name
          figures:/  a: text                        | 5 | figures are integer, bigint or decimal
          figures:/  a: {type: integer, update: summ} | 5 | Did you mean sum?
          figures:/  a: integer/  b: {type: integer, unit: cur} | 6 | names cur as the unit of b
          type: write_optimized                     | 4 | Did you mean write-optimized?
          type: write-optimized                     | 2 | takes no key
          label: x/sequence: version                | 5 | names version as its sequence
          keep_loads: no                            | 4 | Choose from true, false
          semantic_key: a, b                        | 4 | a list such as [a, b]
          label: x/unique: true                     | 5 | only a write-optimized store
          fields: {a: text/label: x                 | 5 | from line 4
          fields: *nothing                          | 4 | needs an anchor &nothing
          fields: &self {a: *self}                  | 4 | that ends before it
          fields: {<<: 1}                           | 4 | needs an alias
          """)
  void aMistakeIsRefusedWithItsLineAndTheLikelyFix(String text, int line, String advice) {
    assertRefused(
        "stores:\n  s:\n    key: {id: integer}\n" + text.replace('/', '\n').indent(4),
        line,
        advice);
  }

  @Test
  void whatIsNoModelIsRefused() {
    assertRefused("# nothing\n", 1, "the file is empty");
    assertRefused("id,amount\n1,2\n", 1, "needs entries");
    assertRefused("store:\n  s: {}\n", 1, "Did you mean stores?");
    assertRefused("stores:\n\ts: {}\n", 2, "Indent with spaces");
    assertRefused("stores: {}\n---\nstores: {}\n", 2, "a second document");
    assertRefused("stores:\n  s: \0\n", 2, "U+0000");
  }

  @Test
  void aFileThatWouldExhaustTheHeapOrTheStackIsRefused() {
    StringBuilder bomb = new StringBuilder("a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n");
    for (int i = 1; i < 12; i++) {
      bomb.append("a" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ", ").repeat(10) + "]\n");
    }
    assertRefused(bomb.toString(), 6, "aliases");
    assertRefused("stores: " + "[".repeat(100_000), 1, "nested");
    assertRefused("stores: " + "x".repeat(2_000_000), 1, "xxx...'");
  }

  @Test
  void aFileOverTenMegabytesIsRefused() throws IOException {
    String text = "stores: {}\n#" + "ä".repeat(Limits.MODEL_FILE_BYTES / 2);
    Path file = Files.writeString(folder.resolve("big.yaml"), text);

    assertThatExceptionOfType(ModelException.class)
        .isThrownBy(() -> ModelFile.read(file))
        .withMessageContainingAll("big.yaml", "at most 10 MB");
    assertThatExceptionOfType(ModelException.class)
        .isThrownBy(() -> parse(text))
        .withMessageContaining("at most 10 MB");
  }

  @Test
  void aFileSavedOnWindowsIsRead() throws IOException {
    Path file =
        Files.writeString(folder.resolve("m.yaml"), "\ufeff" + EVERY_SETTING.replace("\n", "\r\n"));

    assertThat(ModelFile.read(file)).isEqualTo(parse(EVERY_SETTING));
  }

  @Test
  void aFileThatIsMissingOrNotUtf8IsRefusedByName() throws IOException {
    Path file = folder.resolve("m.yaml");
    assertThatExceptionOfType(ModelException.class)
        .isThrownBy(() -> ModelFile.read(file, "m.yaml"))
        .withMessageStartingWith("m.yaml: there is no such file");

    Files.writeString(file, "stores:\n# Größe\n", StandardCharsets.ISO_8859_1);
    assertThatExceptionOfType(ModelException.class)
        .isThrownBy(() -> ModelFile.read(file, "m.yaml"))
        .withMessageStartingWith("m.yaml, line 2: this is not UTF-8");
  }

  private static Model parse(String yaml) {
    return ModelFile.parse(yaml, "model.yaml");
  }

  private static void assertRefused(String yaml, int line, String advice) {
    assertThatExceptionOfType(ModelException.class)
        .isThrownBy(() -> parse(yaml))
        .withMessageStartingWith("model.yaml, line " + line + ": ")
        .withMessageContaining(advice);
  }
}

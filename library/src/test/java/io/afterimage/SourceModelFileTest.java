package io.afterimage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.ModelException;
import io.afterimage.model.FolderOrigin;
import io.afterimage.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The section of sources in a model file. */
class SourceModelFileTest {
  private static final String EVERY_SETTING =
      """
      stores:
        kept: {type: write-optimized, fields: {id: integer, gone: boolean}}
      sources:
        inbox:
          files: ../in [2]/**/orders-*.{csv,tsv}
          settle: 90s
          separator: tab
          encoding: windows-1252
          ignore: [note, Other Note]
          delta: before-and-after
          zone: Europe/Berlin
          fields: {code: {type: text(4), conversion: alpha, label: Code}}
          figures: {price: "decimal(9,2)"}
        shop:
          url: jdbc:postgresql://db/shop
          user_env: SHOP_USER
          password_env: SHOP_PASSWORD
          query: "select *\\nfrom orders;"
          delta: additive
          rising: Changed At
          window: 600s
          key: [id, line]
          delete_flag: gone
          delete_values: true
          staging: kept
      """;

  @TempDir Path folder;

  @Test
  void pathsStartAtTheFileAndEverySettingSurvivesTheCatalogAndAnExport() throws IOException {
    Path file = Files.createDirectory(folder.resolve("models")).resolve("model.yaml");
    Model model = ModelFile.read(Files.writeString(file, EVERY_SETTING));

    FolderOrigin inbox = (FolderOrigin) model.sources().get(0).origin();
    assertThat(inbox.folder()).isEqualTo(folder.resolve("in [2]"));
    assertThat(inbox.pattern()).isEqualTo("**/orders-*.{csv,tsv}");
    try (Warehouse warehouse = Warehouse.open(folder.resolve("warehouse"))) {
      warehouse.apply(model);
      assertThat(warehouse.model()).isEqualTo(model);
      assertThat(warehouse.apply(ModelFile.parse(ModelFile.write(model), "export")).changes())
          .isEmpty();

      warehouse.apply(
          ModelFile.read(Files.writeString(file, EVERY_SETTING.replace("(9,2)", "(9,3)"))));
      assertThat(warehouse.applyVersion(1).changes())
          .extracting(change -> change.field() + " " + change.detail())
          .containsExactly("price type: decimal(9,3) to decimal(9,2)");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          files: a/*.csv                                           | delta: after-images
          delta: additive                                          | Give it files
          file: a/*.csv, delta: additive                           | Did you mean files?
          files: a/, delta: additive                               | Add a pattern
          files: "a/*.{csv", delta: additive                       | Close its brackets
          files: a/*.csv, delta: additive, table: t                | table does not go
          files: a/*.csv, delta: additive, settle: 10              | not a duration
          files: a/*.csv, delta: additive, encoding: klingon       | not an encoding
          files: a/*.csv, delta: additive, zone: Moon              | not a time zone
          files: a/*.csv, delta: additive, delete_flag: gone       | needs delete_values
          url: "postgres://db", table: t, delta: snapshot          | not a JDBC URL
          url: "jdbc:x", delta: snapshot                           | either table or query
          url: "jdbc:x", table: t where 1, delta: snapshot         | under query
          url: "jdbc:x", table: t, window: 5, delta: after-images  | go with rising
          """)
  void aMistakeIsRefusedWithItsLineAndTheWayOut(String settings, String phrase) {
    assertThatThrownBy(() -> ModelFile.parse("sources:\n  inbox: {" + settings + "}", "m.yaml"))
        .isInstanceOf(ModelException.class)
        .hasMessageContainingAll("m.yaml, line 2", phrase);
  }
}

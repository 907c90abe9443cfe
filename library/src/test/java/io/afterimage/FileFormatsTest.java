package io.afterimage;

import static io.afterimage.store.StoreBuilder.standardStore;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.RefusedException;
import io.afterimage.export.ResultFile;
import io.afterimage.model.FieldType;
import io.afterimage.store.FileInput;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.StandardStore;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Formats beyond CSV. The warehouse is on Derby, so that Parquet must bring its own DuckDB. */
class FileFormatsTest {
  private static Warehouse warehouse;
  private static int stores;

  @TempDir Path folder;

  @BeforeAll
  static void open(@TempDir Path home) {
    warehouse = Warehouse.create(home.resolve("warehouse"), "derby");
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  private static StandardStore store() {
    return warehouse.define(
        standardStore("parcels_" + ++stores)
            .key("id", FieldType.BIGINT)
            .field("to_city", FieldType.TEXT)
            .field("fee", FieldType.decimal(31, 3))
            .field("sent", FieldType.DATE)
            .field("scanned", FieldType.TIMESTAMP)
            .field("insured", FieldType.BOOLEAN)
            .field("weight", FieldType.DOUBLE));
  }

  private static List<String> rows(StandardStore store) {
    return store.rows().toList().stream().map(row -> row.values().toString()).toList();
  }

  private Path parquet(String query) throws SQLException {
    Path file = folder.resolve("in.parquet");
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = db.createStatement()) {
      sql.execute("copy (" + query + ") to '" + file + "'");
    }
    return file;
  }

  @ParameterizedTest
  @ValueSource(strings = {"it's {0} [1]?.parquet", "out.xlsx", "out.json"})
  void whatIsExportedLoadsAgainUnchanged(String name) throws IOException {
    StandardStore first = store();
    Path csv =
        Files.writeString(
            folder.resolve("in.csv"),
            """
            id,to_city,fee,sent,scanned,insured,weight
            1,=Köln,1.234,2026-03-29,2026-03-29T02:15:00.5Z,true,1e-20
            2,,,,,,
            9007199254740993," \1_x0041_",12345678901234567890.123,1582-10-10,1900-01-01T00:00:00.000001Z,false,0.30000000000000004
            """);
    first.load(FileInput.of(csv), LoadOptions.activating());
    Path file = Files.createDirectory(folder.resolve("id=7")).resolve(name);
    ResultFile.at(file).writeRows(first.rows());

    StandardStore second = store();
    second.load(FileInput.of(file), LoadOptions.activating());

    assertThat(rows(second)).hasSize(3).isEqualTo(rows(first));
  }

  @Test
  void parquetOfOtherWritersKeepsItsMeaning() throws SQLException {
    Path file =
        parquet(
            "select 1::utinyint as \"ID\", {'city': 'Köln'::varchar} as \"to\", 0.1::float as fee,"
                + " timestamp '2024-01-31' as sent, timestamp_ns '2024-07-01 12:00:00' as scanned,"
                + " '\\xff'::blob as photo");
    StandardStore store = store();

    store.load(
        FileInput.of(file).ignoring("photo"),
        LoadOptions.activating().zone(ZoneId.of("Europe/Berlin")));

    assertThat(rows(store))
        .containsExactly("[1, Köln, 0.100, 2024-01-31, 2024-07-01T10:00:00Z, null, null]");
  }

  @Test
  void listsAndUnmarkedTextOfParquetAreText() throws SQLException {
    StandardStore store = store();

    store.load(FileInput.of(parquet("select 1 id, ['a', null] to_city")), LoadOptions.activating());
    store.load(
        FileInput.of(parquet("select 2 id, encode('Köln') to_city")), LoadOptions.activating());

    assertThat(store.rows().toList())
        .extracting(row -> row.get("to_city"))
        .containsExactly("[\"a\",null]", "Köln");
  }

  @Test
  void badParquetIsRefusedWithItsRow() throws SQLException, IOException {
    StandardStore store = store();
    Path file = parquet("select * from (values (1, 1::double), (2, 'nan'::double)) t(id, weight)");

    assertThatThrownBy(() -> store.load(FileInput.of(file), LoadOptions.activating()))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("in.parquet, row 2, field weight: 'nan' is not a finite number");

    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 100));
    assertThatThrownBy(() -> store.load(FileInput.of(file), LoadOptions.activating()))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("cannot be read as Parquet");
    assertThat(store.requests()).isEmpty();
  }

  @Test
  void theJsonAndXmlFilesOfOneLoadNeedNotHaveTheSameNames() throws IOException {
    StandardStore store = store();
    store.load(List.of(Map.of("id", 1, "insured", true)), LoadOptions.activating());
    List<FileInput.NamedFile> files = new ArrayList<>();
    for (String text :
        List.of("[]", "[{\"id\":1,\"fee\":2}]", "<p id='2'><to><city>Cork</city></to></p>")) {
      String name = files.size() + (text.startsWith("<") ? ".xml" : ".json");
      files.add(new FileInput.NamedFile(Files.writeString(folder.resolve(name), text), name));
    }

    store.load(FileInput.of(files), LoadOptions.activating());

    assertThat(rows(store))
        .containsExactly(
            "[1, null, 2.000, null, null, true, null]", "[2, Cork, null, null, null, null, null]");
  }

  @Test
  void aParquetDecimalThatWouldBeRoundedIsRefusedUnlessIgnored() throws IOException, SQLException {
    Path file = parquet("select 1 as id, 1234567890123456789012.5::decimal(38,1) as fee");
    // DuckDB writes no wider one. In the footer, these bytes are the scale 1 and the precision 38.
    String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
    Files.writeString(file, bytes.replace("\25\2\25L", "\25\2\25N"), StandardCharsets.ISO_8859_1);
    StandardStore store = store();

    assertThatThrownBy(() -> store.load(FileInput.of(file), LoadOptions.activating()))
        .hasMessageContaining("'fee' is a decimal of more than 38 digits");
    store.load(FileInput.of(file).ignoring("fee"), LoadOptions.activating());
    assertThat(store.rows().count()).isEqualTo(1);
  }
}

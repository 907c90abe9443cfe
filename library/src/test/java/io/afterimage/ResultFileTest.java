package io.afterimage;

import static io.afterimage.store.StoreBuilder.standardStore;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.RefusedException;
import io.afterimage.error.StorageException;
import io.afterimage.export.ResultFile;
import io.afterimage.model.FieldType;
import io.afterimage.store.FileInput;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.StandardStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Results in files. The warehouse is on Derby, so that Parquet must bring its own DuckDB. */
class ResultFileTest {
  private static Warehouse warehouse;
  private static StandardStore things;
  private static StandardStore numbers;

  @TempDir Path folder;

  @BeforeAll
  static void load(@TempDir Path home) throws IOException {
    warehouse = Warehouse.create(home.resolve("warehouse"), "derby");
    things =
        warehouse.define(
            standardStore("things")
                .key("id", FieldType.BIGINT)
                .field("note", FieldType.TEXT)
                .field("price", FieldType.decimal(31, 2))
                .field("due", FieldType.DATE)
                .field("seen", FieldType.TIMESTAMP)
                .field("ok", FieldType.BOOLEAN)
                .field("ratio", FieldType.DOUBLE));
    Path input =
        Files.writeString(
            home.resolve("things.csv"),
            """
            id,note,price,due,seen,ok,ratio
            1,=1+1,19.90,2026-03-29,2026-03-29T02:15:00Z,true,0.5
            2,,,,,,
            9007199254740993," \1_x0041_",12345678901234567890.12,1582-10-10,2026-03-29T02:15:00.000001Z,false,0.30000000000000004
            """);
    things.load(FileInput.of(input), LoadOptions.activating());
    numbers = warehouse.define(standardStore("numbers").key("n", FieldType.INTEGER));
    numbers.load(
        IntStream.range(0, 1_024).mapToObj(n -> Map.of("n", n)).toList(), LoadOptions.activating());
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @Test
  void parquetKeepsEveryTypeAndValue() throws SQLException {
    Path file = folder.resolve("it's {0}.PARQUET");

    assertThat(ResultFile.at(file).writeRows(things.rows())).isEqualTo(3);

    assertThat(inDuckDb("select column_type from (describe from %s)", file))
        .containsExactly(
            "BIGINT",
            "VARCHAR",
            "DECIMAL(31,2)",
            "DATE",
            "TIMESTAMP WITH TIME ZONE",
            "BOOLEAN",
            "DOUBLE");
    assertThat(
            inDuckDb(
                "select concat_ws('|', id, note, price, due, epoch_us(seen), ok, ratio) from %s",
                file))
        .containsExactly(
            "1|=1+1|19.90|2026-03-29|1774750500000000|true|0.5",
            "2",
            "9007199254740993| \1_x0041_|12345678901234567890.12|1582-10-10|1774750500000001|false|0.30000000000000004");
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void parquetTakesNoRowsAsWellAsSeveralBatches() throws SQLException {
    Path file = folder.resolve("numbers.parquet");

    ResultFile.at(file).writeImages(things.changes().limit(0));
    assertThat(inDuckDb("select count(_recordmode) from %s", file)).containsExactly("0");

    ResultFile.at(file)
        .write(warehouse.sql("select n, '" + "x".repeat(10_000) + "' from numbers order by n"));
    assertThat(inDuckDb("select n from %s", file))
        .isEqualTo(IntStream.range(0, 1_024).mapToObj(Integer::toString).toList());
  }

  @Test
  void excelGetsNumbersAndDatesWhereItHoldsThemExactlyAndElseText() throws Exception {
    Path file = folder.resolve("things.xlsx");

    ResultFile.at(file).writeRows(things.rows());

    assertThat(cells(file).stream().skip(7))
        .containsExactly(
            "A2 n 1",
            "B2 inlineStr =1+1",
            "C2 n 19.90",
            "D2 n 46110.0",
            "E2 n 46110.09375",
            "F2 b 1",
            "G2 n 0.5",
            "A3 n 2",
            "A4 inlineStr 9007199254740993",
            "B4 inlineStr  _x0001__x005F_x0041_",
            "C4 inlineStr 12345678901234567890.12",
            "D4 inlineStr 1582-10-10",
            "E4 inlineStr 2026-03-29T02:15:00.000001Z",
            "F4 b 0",
            "G4 inlineStr 0.30000000000000004");
  }

  @Test
  void excelGetsEachRowOnceAcrossFlushes() throws Exception {
    Path file = folder.resolve("numbers.xlsx");

    ResultFile.at(file).writeRows(numbers.rows());

    assertThat(cells(file).stream().skip(1))
        .isEqualTo(IntStream.range(0, 1_024).mapToObj(n -> "A" + (n + 2) + " n " + n).toList());
  }

  @Test
  void oneRowTooManyForExcelIsRefusedAndLeavesTheOldFile() throws IOException {
    Path file = Files.writeString(folder.resolve("big.xlsx"), "old");

    assertThatThrownBy(
            () -> ResultFile.at(file).write(warehouse.sql("select a.n from numbers a, numbers b")))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("1048575 rows");

    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void aSubscriberIsAcknowledgedOnlyOnceTheFileIsInPlace() throws IOException {
    Path file = folder.resolve("delta.csv");
    ResultFile target = ResultFile.at(file);
    Files.createDirectory(file);

    assertThatThrownBy(() -> target.deliver(things.subscription("billing")))
        .isInstanceOf(StorageException.class);
    assertThat(folder.toFile().list()).hasSize(1);

    Files.delete(file);
    assertThat(target.deliver(things.subscription("billing"))).isEqualTo(3);
    assertThat(file)
        .content()
        .startsWith("_request,_package,_record,_recordmode,id,")
        .contains(",N,1,=1+1,19.90,");
    assertThat(target.deliver(things.subscription("billing"))).isZero();
  }

  @Test
  void aNameWithNoFormatOrNoFolderIsRefused() {
    assertThatThrownBy(() -> ResultFile.at(folder.resolve("a.txt")))
        .hasMessageContaining(".parquet");
    assertThatThrownBy(() -> ResultFile.at(folder.resolve("no/a.csv")))
        .hasMessageContaining("folder does not exist");
  }

  private static List<String> inDuckDb(String query, Path file) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery(
                query.formatted("read_parquet('" + file.toString().replace("'", "''") + "')"))) {
      while (result.next()) {
        values.add(result.getString(1));
      }
    }
    return values;
  }

  /** Each cell that is not empty, as its address, its type and its content. */
  private static List<String> cells(Path file) throws Exception {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      NodeList cells =
          DocumentBuilderFactory.newInstance()
              .newDocumentBuilder()
              .parse(zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")))
              .getElementsByTagName("c");
      return IntStream.range(0, cells.getLength())
          .mapToObj(i -> (Element) cells.item(i))
          .filter(Element::hasChildNodes)
          .map(
              cell ->
                  cell.getAttribute("r")
                      + " "
                      + cell.getAttribute("t")
                      + " "
                      + cell.getTextContent())
          .toList();
    }
  }
}

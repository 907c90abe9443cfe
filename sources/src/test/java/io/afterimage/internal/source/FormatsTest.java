package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.file;
import static io.afterimage.internal.source.Samples.open;
import static io.afterimage.internal.source.Samples.records;
import static io.afterimage.internal.source.Samples.refusal;
import static io.afterimage.internal.source.Samples.store;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import io.afterimage.store.FileOption;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
  private static final StoreDefinition BILLS = store("key id integer", "plain name text");

  @TempDir Path dir;

  private static byte[] gzip(String text, int times) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      for (int i = 0; i < times; i++) {
        out.write(text.getBytes(StandardCharsets.UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          in.dat    | id;name~1;a,b
          IN.TSV    | id\tname~1\ta,b
          in.jsonl  | {"id":1,"name":"a,b"}
          in.xml    | <r id="1" name="a,b"/>
          """)
  void theNameShowsTheFormatAndAnyTextMayBeInGzip(String name, String lines) throws IOException {
    String text = "\ufeff" + lines.replace('~', '\n');

    assertThat(records(file(dir, name, text), BILLS)).containsExactly("[1, a,b]");
    assertThat(records(file(dir, name + ".gz", gzip(text, 1)), BILLS)).containsExactly("[1, a,b]");
  }

  @Test
  void anOptionOutranksTheName() {
    FileInput input =
        file(dir, "in.csv", "[{\"id\":1}]").options(Map.of(FileOption.FORMAT, "JSON"));

    assertThat(records(input, BILLS)).containsExactly("[1, null]");
    assertThat(refusal(input.sheet("May"), BILLS)).contains("--sheet does not apply");
  }

  @Test
  void inATableAPointInAHeadingDoesNotNest() {
    assertThat(refusal(file(dir, "id,No,No. of parts\n1,2,3").ignoring("No"), BILLS))
        .contains("'No. of parts' matches no field");
  }

  @Test
  void gzipIsReadToItsLastMemberAndNeverScannedNatively() throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    joined.write(gzip("id,name\n1,a\n", 1));
    joined.write(gzip("2,b\n", 1));
    FileInput input = file(dir, joined.toByteArray());

    assertThat(records(input, BILLS)).containsExactly("[1, a]", "[2, b]");
    assertThat(open(input, BILLS).layout()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"in.csv|id,name", "in.json|[{\"id\":1}]", "in.xml|<r id='1'/>"})
  void gzipThatIsCutOffIsRefused(String name, String text) throws IOException {
    byte[] whole = gzip(text + "\n".repeat(20_000), 1);

    assertThat(refusal(file(dir, name, Arrays.copyOf(whole, whole.length - 4)), BILLS))
        .contains("damaged or cut off");
  }

  @Test
  void gzipThatExpandsPastTheLimitIsRefused() throws IOException {
    FileInput input = file(dir, "in.jsonl.gz", gzip(" ".repeat(1_000_000), 101));

    assertThat(refusal(input, BILLS)).contains("more than 100 MB and more than 200 times its size");
  }

  @ParameterizedTest
  @CsvSource({
    "in.xls, d0cf11e0a1b11ae100, old .xls workbook",
    "in.xlsx, d0cf11e0a1b11ae100, one with a password",
    "in.xlsx, 69642c6e, is no workbook",
    "in.xlsx, 504b03041400, damaged or cut off",
    "in.zip, 504b03041400, a workbook or a zip archive",
    "standard input, 504152311504, but is Parquet"
  })
  void aFileThatIsSomethingElseIsRefusedAsSuch(String name, String bytes, String cause) {
    assertThat(refusal(file(dir, name, HexFormat.of().parseHex(bytes)), BILLS)).contains(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void quotedCellsKeepEveryCharacter(String lineEnd) {
    List<String> cells =
        List.of(
            "a, b",
            "",
            "say \"\"hi\"\"",
            "one" + lineEnd + lineEnd + "two",
            "{\"k\": [1, 2]}",
            "ʤ€");
    StringBuilder text = new StringBuilder("n,cell");
    cells.forEach(
        cell -> text.append(lineEnd).append("1,\"").append(cell.replace("\"", "\"\"")).append('"'));
    FileInput input = file(dir, text.toString());

    List<String> read = new ArrayList<>();
    CellFile.open(input.files().get(0), input).read(row -> read.add(row.cell(1)));

    assertThat(read).isEqualTo(cells);
  }
}

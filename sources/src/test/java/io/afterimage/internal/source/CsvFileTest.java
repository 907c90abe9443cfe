package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.file;
import static io.afterimage.internal.source.Samples.open;
import static io.afterimage.internal.source.Samples.records;
import static io.afterimage.internal.source.Samples.store;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.RefusedException;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Role;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.store.FileInput;
import io.afterimage.store.FileInput.DateOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest {
  private static final StoreDefinition BILLS =
      store("key id integer", "plain name text", "plain due date", "figure amount decimal(9,3)");

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,due,amount\n1,Müller,2024-01-31,1234.5\n2,\"Ng, Li\",,-7.25",
        "\ufeff\"ID\";\"Name\";\"Due\";\"Amount\"\r\n1;Müller;31.01.2024;1.234,50\r\n2;Ng, Li;;-7,25\r\n",
        "Open bills, January\n\nAmount, Name ,ID,Due\n\"1,234.50\",Müller,1,1/31/2024\n,,,\n-7.25,\"Ng, Li\",2,\n\n",
        "ID|NAME|DUE|AMOUNT\r0000000001|Müller|20240131|1234.50\r0000000002|Ng, Li|00000000|7.25-\r",
        "Name\tall\nid\tname\tdue\tamount\t\n1\tMüller\t31 Jan 2024\t1 234,5\t\n2\tNg, Li\t\t(7,25)\t\n",
        "id, name, due, amount\n1, Müller , 2024-01-31, 1234.5\n2, \"Ng, Li\", , -7.25\n",
        "sep=;\n_request;id;name;due;amount;_recordmode\n9;1;Müller;2024-01-31;1234.5;\n9;2;Ng, Li;;-7.25;\n"
      })
  void aFileAsPeopleSaveItReadsAsTheCleanOne(String content) {
    assertThat(read(content))
        .containsExactly("[1, Müller, 2024-01-31, 1234.500]", "[2, Ng, Li, null, -7.250]");
  }

  @Test
  void otherValuesOfTheFileSettleAnAmbiguousOne() {
    assertThat(read("id;amount;due\n1;1.234;01/02/2024\n2;0,5;01/13/2024\n"))
        .first()
        .isEqualTo("[1, null, 2024-01-02, 1234.000]");
    assertThat(read("id;amount;due\n1;1.234;01/02/2024\n2;0.5;13/01/2024\n"))
        .first()
        .isEqualTo("[1, null, 2024-02-01, 1.234]");
    assertThat(read("id,amount\n1,1.234\n2,\"0,5\"\n"))
        .first()
        .isEqualTo("[1, null, null, 1234.000]");
  }

  @Test
  void anAmbiguousValueIsRefusedWhereTheOthersAreSilentOrDisagree() {
    refused("id;amount\n1;1.234\n", "line 2, field amount", "1.234", "--decimal-mark");
    refused("id;amount\n1;0.5\n2;1,234\n3;0,5\n", "line 3", "1,234", "disagree");
    refused(
        "id,amount\n" + "1,1.234\n".repeat(3_000) + "2,\"0,5\"\n",
        "line 3002",
        "1.234",
        "--decimal-mark");
  }

  @Test
  void optionsSettleWhatTheFileLeavesOpen() {
    FileInput input = file(dir, "id:amount:due\n1:1,234:01/02/2024\n").separator(':');
    assertThat(records(open(input.decimalMark(',').dateOrder(DateOrder.DMY), BILLS)))
        .containsExactly("[1, null, 2024-02-01, 1.234]");
    assertThat(records(open(input.decimalMark('.').dateOrder(DateOrder.MDY), BILLS)))
        .containsExactly("[1, null, 2024-01-02, 1234.000]");
    assertThatThrownBy(() -> records(open(file(dir, "id,amount\n1,0.5\n").decimalMark(','), BILLS)))
        .hasMessageContainingAll("0.5", "--decimal-mark");
  }

  @Test
  void aHeaderThatDoesNotFitIsRefusedByName() {
    refused("", "in.csv", "empty");
    refused("id,colour\n1,red\n", "line 1", "colour", "--ignore");
    refused("id;colour\n1;red\n", "line 1", "'colour'");
    refused("id,amount,Amount\n1,1,2\n", "line 1", "'amount' and 'Amount'");
    refused("name\nx\n", "line 1", "key field id");
    refused("1,x\n2,y\n", "line 1", "header");
    refused("id,\n1,x\n", "line 2", "--ignore column_2");
    assertThatThrownBy(() -> open(FileInput.of(dir.resolve("gone.csv")), BILLS))
        .hasMessageContaining("gone.csv: there is no such file");
    assertThatThrownBy(() -> open(FileInput.of(dir), BILLS)).hasMessageContaining("folder");
  }

  @Test
  void headingsMatchNamesAndLabelsAndOnlyTheLogsOwnColumnsAreSkipped() {
    StoreDefinition labelled =
        new StoreDefinition(
            "bills",
            StoreType.STANDARD,
            List.of(
                FieldDefinition.of("request", Role.KEY, FieldType.INTEGER),
                FieldDefinition.of("size", Role.PLAIN, FieldType.TEXT).label("Größe (cm)")),
            null,
            true,
            List.of(),
            false,
            null,
            null);
    FileInput input =
        file(dir, "_request,größe cm,Request,Old Note\n9,L,1,x\n").ignoring("old_note");
    assertThat(records(open(input, labelled))).containsExactly("[1, L]");
  }

  @Test
  void linesAreCountedAsAnEditorDoes() {
    String content = "Title\r\n\r\nid,name\r\n1,\"a\r\nb\nc\"\r\n\r\n2,x\r\n";
    assertThat(open(file(dir, content), BILLS).locate(1)).isEqualTo("in.csv, line 8");
    refused(content + ",y\r\n", "line 9, field id", "empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\r", "a\rb", "\r", "a\rb\nc", "a\n", "\"", "a\r\n"})
  void quotedLineBreaksAreKeptAsSent(String text) {
    String cell = '"' + text.replace("\"", "\"\"") + '"';
    assertThat(read("id,name\n1," + cell + "\n2,x\n"))
        .containsExactly("[1, " + text + ", null, null]", "[2, x, null, null]");
    long breaks = (text + "x").lines().count() - 1;
    refused("id,name\n1," + cell + "\n,x\n", "line " + (3 + breaks) + ",");
  }

  @Test
  void brokenSyntaxIsRefusedWithItsLine() {
    refused("id,name\n1,a\n2\n", "line 3", "1 cell,", "has 2");
    refused("id,name\n1,a,\n", "line 2", "3 cells");
    refused("id,name\n1,a\n2,\"b\n3,c\n", "line 3, field name", "cut off");
    refused("id,name\n1,\"", "line 2", "cut off");
    refused("id,name\n1,\"a\"\"", "line 2", "cut off");
    refused("id,name\n1,\"a\"b\n", "line 2, field name", "closing quote");
    refused("id,name\n1,a\0\n", "line 2, field name", "NUL");
    refused("id,recordmode\n1,Q\n", "line 2", "'Q' is not a record mode");
  }

  @Test
  void inputPastALimitIsRefused() {
    assertThat(read("id,name\n1,\"" + "\"\"".repeat(32_000) + "\"\n")).hasSize(1);
    refused("id,name\n1," + "x".repeat(32_001), "line 2, field name", "32000");
    refused("id,name\n1,\"" + "x".repeat(1_000_000), "line 2, field name", "32000");
    refused("id,name\n1" + ",".repeat(100_000), "line 2", "2000 cells");
    refused("x".repeat(1_000_000), "line 1", "32000");
    StoreDefinition pair = store("key a text", "key b text");
    assertThat(records(open(file(dir, "a,b\n" + "ä".repeat(499) + ", xy \n"), pair))).hasSize(1);
    assertThatThrownBy(() -> records(open(file(dir, "a,b\n" + "ä".repeat(499) + ",xyz\n"), pair)))
        .hasMessageContainingAll("line 2", "1000 bytes");
  }

  @Test
  void textIsUtf8UnlessAnOptionOrAByteOrderMarkSaysOtherwise() {
    String content = "id,name\n1,a\n2,Müller\n";
    FileInput latin = file(dir, content.getBytes(StandardCharsets.ISO_8859_1));
    assertThatThrownBy(() -> records(open(latin, BILLS)))
        .hasMessageContainingAll("line 3, field name", "--encoding");
    assertThat(records(open(latin.encoding(StandardCharsets.ISO_8859_1), BILLS)))
        .isEqualTo(read(content));
    assertThat(
            records(
                open(file(dir, ("\ufeff" + content).getBytes(StandardCharsets.UTF_16LE)), BILLS)))
        .isEqualTo(read(content));
  }

  @Test
  void eachKindOfStoreHasItsRecordRules() {
    refused("id,amount,recordmode\n1,,A\n", "line 2, field amount", "update: sum");
    assertThat(read("id,name,recordmode\n1,x,A\n")).containsExactly("A[1, x, null, null]");

    StoreDefinition sequenced =
        store(
            StoreType.STANDARD,
            "v",
            List.of(),
            "key id integer",
            "plain v integer",
            "plain name text");
    assertThat(records(open(file(dir, "id,v,recordmode\n1,2,D\n"), sequenced)))
        .containsExactly("D[1, 2, null]");
    refused(sequenced, "id,v,recordmode\n1,,D\n", "line 2, field v");
    refused(sequenced, "id,v\n1,2\n", "line 2", "lacks name");

    StoreDefinition appended =
        store(
            StoreType.WRITE_OPTIMIZED, null, List.of("who"), "plain who text", "figure n integer");
    assertThat(records(open(file(dir, "who,n,recordmode\n a ,1,A\n"), appended)))
        .containsExactly("A[a, 1]");
    refused(appended, "who,n\n ,1\n", "line 2, field who", "empty");

    refused(
        store(StoreType.DIRECT_UPDATE, null, List.of(), "key id integer"),
        "id,recordmode\n1,X\n",
        "line 2",
        "direct-update");
  }

  @Test
  void theDigestIsTheSha256OfTheBytes() {
    assertThat(open(file(dir, "abc"), store("key abc text")).digest())
        .isEqualTo("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  }

  private List<String> read(String content) {
    return records(open(file(dir, content), BILLS));
  }

  private void refused(String content, String... phrases) {
    refused(BILLS, content, phrases);
  }

  private void refused(StoreDefinition store, String content, String... phrases) {
    assertThatThrownBy(() -> records(open(file(dir, content), store)))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll(phrases);
  }
}

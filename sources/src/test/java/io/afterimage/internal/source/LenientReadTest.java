package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.file;
import static io.afterimage.internal.source.Samples.open;
import static io.afterimage.internal.source.Samples.records;
import static io.afterimage.internal.source.Samples.store;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.RefusedException;
import io.afterimage.internal.record.SentRecord;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import io.afterimage.store.RecordMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LenientReadTest {
  private static final StoreDefinition BILLS =
      store("key id integer", "plain due date", "figure amount decimal(9,3)");

  @TempDir Path dir;

  private static List<SentRecord> read(FileInput input) {
    List<SentRecord> records = new ArrayList<>();
    open(input, BILLS).readLeniently(records::add, bytes -> {});
    return records;
  }

  private static SentRecord again(SentRecord record, Map<String, String> corrections) {
    Map<String, String> cells = new HashMap<>(record.cells());
    cells.putAll(corrections);
    return new HeldCells(BILLS, ZoneOffset.UTC).read(cells, record.conventions(), "held");
  }

  @Test
  void aBadRecordComesWithItsCellsItsFaultAndItsKey() {
    List<SentRecord> records = read(file(dir, "Amount,ID,recordmode\n x ,007,D\n1,,\n2,3,\n"));

    SentRecord bad = records.get(0);
    assertThat(bad.cells()).isEqualTo(Map.of("amount", " x ", "id", "007", "_recordmode", "D"));
    assertThat(bad.place()).isEqualTo("in.csv, line 2");
    assertThat(bad.mode()).isEqualTo(RecordMode.DELETE);
    assertThat(bad.values()).containsExactly(7, null, null);
    assertThat(records)
        .extracting(
            record ->
                record.fault().map(fault -> fault.field() + ": " + fault.cause()).orElse("good"))
        .containsExactly("amount: 'x' is not a number", "id: the key is empty", "good");
  }

  @Test
  void heldCellsMeanWhatTheyMeantInTheirFile() {
    SentRecord bad =
        read(file(dir, "id;due;amount\nx;01/02/2024;1.234\n2;01/31/2024;0,5\n")).get(0);

    assertThat(again(bad, Map.of()).fault()).isEqualTo(bad.fault());
    assertThat(Arrays.toString(again(bad, Map.of("id", "1")).values()))
        .isEqualTo("[1, 2024-01-02, 1234.000]");
  }

  @Test
  void aCellThatContradictsAnOptionStaysBadUntilItIsCorrected() {
    List<SentRecord> records =
        read(
            file(dir, "id;due;amount\n1;01/31/2024;1\n2;;1.5\n")
                .decimalMark(',')
                .dateOrder(FileInput.DateOrder.DMY));

    assertThat(records)
        .hasSize(2)
        .allSatisfy(
            bad -> assertThat(again(bad, Map.of()).fault()).isPresent().isEqualTo(bad.fault()));
    assertThat(again(records.get(1), Map.of("amount", "1,5")).values()[2]).hasToString("1.500");
  }

  @Test
  void aHeldNumberOfJsonIsNoContradictionOfADecimalComma() {
    FileInput input = file(dir, "in.jsonl", "{\"id\":1,\"amount\":1.5}").decimalMark(',');

    assertThat(again(read(input).get(0), Map.of()).values()[2]).hasToString("1.500");
  }

  @Test
  void aHeldNumberOfJsonKeepsItsPoint() {
    FileInput input = file(dir, "in.jsonl", "{\"id\":1,\"amount\":1.234}").decimalMark(',');

    assertThat(again(read(input).get(0), Map.of()).values()[2]).hasToString("1.234");
  }

  @Test
  void anAmbiguousValueStaysBadUntilItIsCorrected() {
    SentRecord bad = read(file(dir, "id;amount\n1;1.234\n")).get(0);

    assertThat(again(bad, Map.of()).fault().orElseThrow().cause()).contains("ambiguous");
    assertThat(again(bad, Map.of("amount", "1234")).fault()).isEmpty();
  }

  @Test
  void aFaultOfTheWholeFileStillEndsTheRead() {
    for (FileInput input :
        List.of(
            file(dir, "id,amount\n1,2,3\n"),
            file(dir, "id,amount\n1,\"2\n"),
            file(dir, "id,amount\nx,ä\n".getBytes(StandardCharsets.ISO_8859_1)),
            file(dir, "id,amount\n" + "1,1.234\n".repeat(2_001) + "2,\"0,5\"\n"))) {
      assertThatThrownBy(() -> read(input)).isInstanceOf(RefusedException.class);
    }
  }
}

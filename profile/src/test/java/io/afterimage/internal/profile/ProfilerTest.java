package io.afterimage.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.model.FieldType;
import io.afterimage.store.FileInput;
import io.afterimage.store.Profile;
import io.afterimage.store.Profile.Column;
import io.afterimage.store.Profile.Share;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfilerTest {
  @TempDir Path folder;

  @Test
  void aFileIsReadAsALoadWouldReadIt() throws IOException {
    Profile profile =
        of(
            Stream.of(
                "Orders of March",
                "",
                "Price;Due;Code",
                "1,5;31.01.2024;AB-007",
                "-20;;AB-007",
                "1,50;1.3.2023;é"));

    assertThat(profile.rows()).isEqualTo(3);
    assertThat(profile.columns()).extracting(Column::name).containsExactly("price", "due", "code");
    Column price = profile.columns().get(0);
    assertThat(List.of(price.min(), price.max(), price.distinct()))
        .containsExactly(new BigDecimal("-20.00"), new BigDecimal("1.50"), 2L);
    Column due = profile.columns().get(1);
    assertThat(List.of(due.type(), due.empty(), due.min()))
        .containsExactly(FieldType.DATE, 1L, LocalDate.of(2023, 3, 1));
    assertThat(profile.columns().get(2).patterns())
        .containsExactly(new Share("AA-999", 2), new Share("a", 1));
    assertThat(profile.keys()).isEmpty();
  }

  @Test
  void neitherATitleOfSeveralCellsNorARowOfNumbersIsTakenForTheHeader() throws IOException {
    for (String title : List.of("Report,March", "Report:,Sales,\nExported:,2024-01-01,")) {
      Profile profile = of(Stream.of(title, "", "id,a,b", "1,x,y"));

      assertThat(profile.columns()).extracting(Column::name).containsExactly("id", "a", "b");
      assertThat(profile.rows()).isEqualTo(1);
    }
    assertThat(of(Stream.of(",a,b", "", "x,y,z", "", "u,v,w")).rows()).isEqualTo(2);
    assertThat(of(Stream.of("land,2020,2021", "DE,n/a,n/a", "FR,1,2")).rows()).isEqualTo(2);
    assertThatThrownBy(() -> of(Stream.of("price", "1,5", "2,5")))
        .hasMessageContaining("line 2: the line has 2 cells");
    assertThatThrownBy(() -> of(Stream.of("a;b", "1;\"x\"y")))
        .hasMessageContaining("text follows a closing quote");
  }

  @Test
  void countsAreExactFarBeyondWhatIsKeptOnTheHeap() throws IOException {
    Profile profile = of("text", 30_000, i -> i % 100 == 0 ? "often" : "v" + i % 20_000);

    Column column = profile.columns().get(0);
    assertThat(column.distinct()).isEqualTo(19_801);
    assertThat(column.frequent()).containsExactly(new Share("often", 300));
  }

  @Test
  void oneRepeatInTheLastRowRulesAKeyOutAndOnlySmallestKeysAreListed() throws IOException {
    int rows = 20_000;
    IntFunction<String> row =
        i -> i + "," + i / 100 + "," + i / 10 % 10 + "," + i % 10 + "," + i % 100;

    Profile clean = of("id,a,b,c,d", rows, row);
    Profile spoilt = of("id,a,b,c,d", rows + 1, i -> i < rows ? row.apply(i) : "0,0,0,0,100");

    assertThat(clean.keys())
        .containsExactly(List.of("id"), List.of("a", "d"), List.of("a", "b", "c"));
    assertThat(spoilt.keys()).containsExactly(List.of("id", "d"), List.of("a", "d"));
    assertThat(spoilt.allKeys()).isTrue();
  }

  @Test
  void moreRowsThanOneScanHoldsGiveTheSameProfile() throws IOException {
    Profile whole =
        of(
            "id,a,b,almost,gaps",
            6_144,
            i ->
                i
                    + ","
                    + i / 64
                    + ","
                    + i % 64
                    + ","
                    + i % 6_143
                    + ","
                    + (i % 3 == 0 ? "" : i / 2));

    assertThat(whole.columns())
        .extracting(Column::distinct)
        .containsExactly(6_144L, 96L, 64L, 6_143L, 3_072L);
    assertThat(whole.keys())
        .contains(List.of("id"), List.of("a", "b"))
        .doesNotContain(List.of("almost"));
    for (int hashes : List.of(512, 2_048, 4_096)) {
      assertThat(Profiler.of(FileInput.of(folder.resolve("input.csv")), hashes)).isEqualTo(whole);
    }
  }

  @Test
  void aFileWithoutRecordsHasNoRowsOrElseSaysThatItHasNoColumns() throws IOException {
    FileInput none = FileInput.of(Files.writeString(folder.resolve("none.json"), "[]"));

    assertThat(of(Stream.of("a,b")).rows()).isZero();
    assertThatThrownBy(() -> Profiler.of(none))
        .hasMessageContaining("none.json: there is no column");
  }

  @Test
  void aSearchThatStopsEarlySaysSo() throws IOException {
    String header = IntStream.range(0, 12).mapToObj(i -> "c" + i).collect(Collectors.joining(","));

    Profile profile =
        of(header, 4, i -> (i / 2 + "," + i % 2 + ",").repeat(5) + i / 2 + "," + i % 2);

    assertThat(profile.keys()).hasSize(10);
    assertThat(profile.allKeys()).isFalse();
  }

  @Test
  void histogramsHaveRoundRangesAndCountEveryValueInAnyOrder() throws IOException {
    IntFunction<String> row =
        i ->
            (i - 250)
                + ","
                + LocalDate.of(2022, 1, 1).plusDays(i)
                + ",2024-03-01T0"
                + i % 2
                + ":30:00Z";

    Profile rising = of("n,day,time", 1_000, row);

    assertThat(rising.columns().get(0).histogram())
        .hasSize(11)
        .startsWith(new Share("-300 to -201", 50), new Share("-200 to -101", 100))
        .endsWith(new Share("700 to 799", 50));
    assertThat(rising.columns().get(1).histogram())
        .hasSize(11)
        .startsWith(new Share("2022-01 to 2022-03", 90));
    assertThat(rising.columns().get(2).histogram())
        .hasSize(2)
        .startsWith(new Share("2024-03-01T00:00:00Z to 2024-03-01T00:59:59Z", 500));
    assertThat(of("n,day,time", 1_000, i -> row.apply(i * 7 % 1_000))).isEqualTo(rising);
  }

  @Test
  void theWidestValuesFitAHistogram() throws IOException {
    Profile profile =
        of(
            Stream.of(
                "n,d,day",
                "-999999999999999999,0.00,0001-01-01",
                "999999999999999999,99999999999999999999999999999.99,9999-12-31"));

    assertThat(profile.columns())
        .allSatisfy(
            column -> {
              assertThat(column.type().isText()).isFalse();
              assertThat(column.histogram().stream().mapToLong(Share::rows).sum()).isEqualTo(2);
            });
  }

  private Profile of(String header, int rows, IntFunction<String> row) throws IOException {
    return of(Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(row)));
  }

  private Profile of(Stream<String> lines) throws IOException {
    return Profiler.of(FileInput.of(Files.write(folder.resolve("input.csv"), lines.toList())));
  }
}

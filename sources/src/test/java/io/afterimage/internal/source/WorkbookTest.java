package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.inferred;
import static io.afterimage.internal.source.Samples.open;
import static io.afterimage.internal.source.Samples.records;
import static io.afterimage.internal.source.Samples.refusal;
import static io.afterimage.internal.source.Samples.store;
import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.internal.record.SentRecord;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {
  private static final StoreDefinition BILLS = store("key id integer", "plain v text");
  private static final String HEADER = Book.texts("ID", "V");
  private static final String ONE = "<c><v>1</v></c>";

  @TempDir Path dir;

  private static Book holding(String cell) {
    return new Book().sheet("May", HEADER, ONE + cell);
  }

  private static StoreDefinition of(String type) {
    return store("key id integer", "plain v " + type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <c><f>0.1+0.2</f><v>0.30000000000000004</v></c> | decimal(9,2)  | 0.30
          <c><v>0.30000000000000004</v></c>               | text          | 0.3
          <c><v>0.30000000000000004</v></c>               | double        | 0.30000000000000004
          <c><v>98765.429999999993</v></c>                | decimal(9,2)  | 98765.43
          <c><v>9.9999999999909051E-3</v></c>             | decimal(9,2)  | 0.01
          <c><v>1.234</v></c>                             | decimal(9,3)  | 1.234
          <c><v>123456789012345</v></c>                   | bigint        | 123456789012345
          <c><v>4.2E+10</v></c>                           | text          | 42000000000
          <c s='3'><v>1067</v></c>                        | text          | 01067
          <c s='4'><v>-2.5</v></c>                        | decimal(9,2)  | -2.50
          <c s='1'><v>45322</v></c>                       | date          | 2024-01-31
          <c s='7'><f>A1+1</f><v>45322</v></c>            | date          | 2024-01-31
          <c s='1'><v>59</v></c>                          | date          | 1900-02-28
          <c s='2'><v>45322.604166666664</v></c>          | timestamp     | 2024-01-31T14:30:00Z
          <c><v>20240131</v></c>                          | date          | 2024-01-31
          <c s='5'><v>0.60416666666666663</v></c>         | text          | 14:30:00
          <c s='6'><v>1.5</v></c>                         | text          | 36:00:00
          <c s='6'><v>1.5000057870370371</v></c>          | text          | 36:00:00.5
          <c s='8'><v>45.5</v></c>                        | decimal(9,2)  | 45.50
          <c t='d' s='1'><v>2024-01-31</v></c>            | date          | 2024-01-31
          <c t='d'><v>2024-01-31T14:29:59.99999979045242400</v></c> | timestamp | 2024-01-31T14:30:00Z
          <c t='d'><v>2024-01-31T14:30:00.250+02:00</v></c> | timestamp   | 2024-01-31T12:30:00.250Z
          <c t='d'><v>14:30:00.00000037532299825</v></c>  | text          | 14:30:00
          <c s='9'><v>0.60417245370370365</v></c>         | text          | 14:30:00.5
          <c t='b'><v>1</v></c>                           | boolean       | true
          <c t='str'><f>TRIM(C2)</f><v></v></c>           | text          | null
          <c t='str'><f>C2</f><v>1.234,5</v></c>          | decimal(9,2)  | 1234.50
          <c t='inlineStr'><is><t>_x0041__x005F_x0041_</t></is></c> | text | A_x0041_
          """)
  void aCellIsReadAsTheWorkbookShowsIt(String cell, String type, String value) {
    assertThat(records(holding(cell).in(dir), of(type))).containsExactly("[1, " + value + "]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <c t='e'><v>#N/A</v></c>                 | text         | the cell holds the error #N/A
          <c t='e'><f>1/0</f><v>#DIV/0!</v></c>    | text         | the cell holds the error #DIV/0!
          <c><f>A2*2</f></c>                       | integer      | the formula =A2*2 has no saved result
          <c s='4'><v>0.33333333333333331</v></c>  | decimal(9,2) | 0.333333333333333 has 15 decimal places
          <c><v>4.11111111111111E+15</v></c>       | text         | 4111111111111110 has lost its last digits
          <c><v>45322</v></c>                      | date         | '45322' is not a valid date
          <c s='1'><v>60</v></c>                   | date         | which the calendar lacks
          <c s='1'><v>45322.5</v></c>              | date         | has a time of day
          """)
  void aCellThatCannotBeTrustedIsRefused(String cell, String type, String cause) {
    assertThat(refusal(holding(cell).in(dir), of(type)))
        .startsWith("in.xlsx, sheet May, row 2, field v: ")
        .contains(cause);
  }

  @Test
  void datesMayCountFrom1904() {
    Book book = holding("<c s='1'><v>43860</v></c>").settings("<workbookPr date1904='1'/>");

    assertThat(records(book.in(dir), of("date"))).containsExactly("[1, 2024-01-31]");
  }

  @Test
  void aStrictWorkbookReadsAsAnyOther() {
    assertThat(records(holding(Book.texts("Zoë &amp; Co")).strict().in(dir), BILLS))
        .containsExactly("[1, Zoë & Co]");
  }

  /** If each cell were held against all the formulas above it, this would take many minutes. */
  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void everyRowMayHaveAnArrayFormula() {
    String[] rows = new String[100_001];
    String row = "<c><v>#</v></c><c><f t='array' ref='B#'>A#</f><v>#</v></c><c/><c/><c/><c/>";
    Arrays.setAll(rows, i -> i == 0 ? HEADER : row.replace("#", String.valueOf(i + 1)));

    assertThat(records(new Book().sheet("May", rows).in(dir), BILLS))
        .hasSize(100_000)
        .endsWith("[100001, 100001]");
  }

  @Test
  void aZeroThatStandsInForAResultIsRefused() {
    Book book = holding("<c><f>A2*2</f><v>0</v></c>");

    assertThat(records(book.in(dir), of("integer"))).containsExactly("[1, 0]");
    assertThat(refusal(book.settings("<calcPr fullCalcOnLoad='1'/>").in(dir), of("integer")))
        .contains("no saved result");
  }

  @Test
  void theTableIsFoundAmongTitlesGapsAndOtherSheets() {
    Book book =
        new Book()
            .unstyled()
            .sheet("Cover", Book.texts("Read me", "first"))
            .sheet("hidden", HEADER, ONE)
            .sheet(
                "May",
                Book.texts("Bills"),
                "",
                "<c/>" + HEADER,
                "<c/>" + ONE,
                Book.texts(" "),
                "<c/><c><v>2</v></c>" + Book.texts("b"));

    assertThat(records(book.in(dir), BILLS)).containsExactly("[1, null]", "[2, b]");
  }

  @Test
  void twoSheetsThatBothFitNeedTheOption() {
    FileInput input = holding("").sheet("June", HEADER, "<c><v>6</v></c>").in(dir);

    assertThat(refusal(input, BILLS)).contains("'May', 'June'", "--sheet");
    assertThat(records(input.sheet("june"), BILLS)).containsExactly("[6, null]");
    assertThat(records(input.sheet("2"), BILLS)).containsExactly("[6, null]");
    assertThat(refusal(input.sheet("July"), BILLS)).contains("no sheet 'July' among 'May', 'June'");
  }

  @Test
  void aNoteBesideTheTableMustBeIgnoredByName() {
    FileInput input = holding(Book.texts("a", "", "check")).in(dir);

    assertThat(refusal(input, BILLS)).contains("row 2", "--ignore column_4");
    assertThat(records(input.ignoring("column_4"), BILLS)).containsExactly("[1, a]");
  }

  @Test
  void anErrorStaysOneWhileItIsHeld() {
    List<SentRecord> read = new ArrayList<>();
    open(holding("<c t='e'><v>#N/A</v></c>").in(dir), BILLS).readLeniently(read::add, bytes -> {});
    SentRecord bad = read.get(0);

    assertThat(
            new HeldCells(BILLS, ZoneOffset.UTC)
                .read(bad.cells(), bad.conventions(), "held")
                .fault())
        .isPresent();
  }

  @Test
  void aModelTakesNumbersAsTheyAreShown() {
    assertThat(inferred(holding("<c><v>0.30000000000000004</v></c>").in(dir), "id"))
        .containsExactly("id bigint", "v decimal(18,2)");
  }

  @Test
  void aWorkbookThatIsDamagedOrExpandsPastTheLimitIsRefused() {
    assertThat(refusal(holding("<c><v>1</c>").in(dir), BILLS))
        .contains("cannot be read as an .xlsx");
    assertThat(refusal(holding(" ".repeat(100_000_001)).in(dir), BILLS))
        .contains("200 times its size");
  }
}

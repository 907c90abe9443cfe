package io.afterimage.internal.extraction;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.model.Extraction;
import io.afterimage.model.Extraction.Builtin;
import io.afterimage.model.Extraction.Dictionary;
import io.afterimage.store.FileInput.DateOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each entity is shown as its text and its value, with ? for a value that is left open. */
class ExtractorTest {
  private static final Extraction ALL =
      Extraction.of("note", Builtin.values())
          .pattern("ticket", "(?i)\\bt-(\\d+)")
          .dictionary(
              "city",
              new Dictionary(
                  Map.of("New York", "NYC", "York", "YRK", "New York Mills", "NYM", "C++", "cpp")));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          due 2024-01-31T10:00, or 31.1.2024.       | 2024-01-31=2024-01-31; 31.1.2024=2024-01-31
          on 3rd March 2024 or Sept. 4, 2024        | 3rd March 2024=2024-03-03; Sept. 4, 2024=2024-09-04
          01/02/2024, 01.02.2024, 12/31/2024        | 01/02/2024=?; 01.02.2024=2024-02-01; 12/31/2024=2024-12-31
          1.2.2024-5.2.2024                         | 1.2.2024=2024-02-01; 5.2.2024=2024-02-05
          2024-02-30 10.1.1.2024 3 Marks 2024       |
          A2024-01-01 2024-01-015 1.1.24            |
          pay EUR 1.234,50, then $7. Or £.99        | EUR 1.234,50=1234.5 EUR; $7=7 $; £.99=0.99 GBP
          -5 EUR, 10-20 USD, CHF -1'000, -€3        | -5 EUR=-5 EUR; 20 USD=20 USD; CHF -1'000=-1000 CHF; -€3=-3 EUR
          5 EUR 7 USD 9€                            | 5 EUR=5 EUR; 7 USD=7 USD; 9€=9 EUR
          1,234 USD or $5 million or 1 234,50 €     | 1,234 USD=?; $5 million=?; 1 234,50 €=?
          5€-10€                                    | 5€=5 EUR; 10€=10 EUR
          ₹5 lakh, ₹2 crore, €3 Milliarden, $4 B    | ₹5 lakh=?; ₹2 crore=?; €3 Milliarden=?; $4 B=?
          $2 millions or €5 Tsd, $6 milk            | $2 millions=?; €5 Tsd=?; $6=6 $
          in 2024 100 EUR                           | 100 EUR=100 EUR
          line 3 $40 and 2 EUR 50.10                | $40=40 $; 2 EUR 50.10=?
          TOP 10, 5 EURO, A5 EUR, 12 usd            |
          <Ann.O'Neil+x@Mail.example.org>.          | Ann.O'Neil+x@Mail.example.org=ann.o'neil+x@mail.example.org
          see...'bo@x.de', @home, a@b, c@d.e        | bo@x.de=bo@x.de
          T-12 and t-3, not AT-4                    | T-12=12; t-3=3
          NEW YORK, New York Millstone, Yorker, c++ | NEW YORK=NYC; New York=NYC; c++=cpp
          """)
  void entitiesAreFoundAndNoValueIsGuessed(String text, String expected) {
    assertThat(found(ALL, text)).isEqualTo(Objects.toString(expected, ""));
  }

  @Test
  void aPhraseIsFoundAcrossALineEndOrSeveralSpaces() {
    assertThat(found(ALL, "New\r\nYork, New  York  Mills"))
        .isEqualTo("New\r\nYork=NYC; New  York  Mills=NYM");
  }

  @Test
  void theStepsConventionsSettleWhatIsAmbiguous() {
    assertThat(found(ALL.dateOrder(DateOrder.MDY).decimalMark('.'), "01/02/2024: 1,234 USD"))
        .isEqualTo("01/02/2024=2024-01-02; 1,234 USD=1234 USD");
  }

  @Test
  void aPatternThatWouldBacktrackForEverOrMatchesEverywhereGetsThroughTheLongestText() {
    String text = "a".repeat(32_000);

    assertThat(found(Extraction.of("note").pattern("p", "(a+)+b"), text)).isEmpty();
    assertThat(found(Extraction.of("note").pattern("p", "(.)"), text).split("; ")).hasSize(32_000);
    assertThat(found(ALL, "1".repeat(16_000) + "@" + "a.".repeat(7_000))).isEmpty();
  }

  @Test
  void everyEntityOfARandomTextStandsAtItsPositionAndNoTwoOfAKindShareOne() {
    String[] pieces =
        "1|20|2024|000|.|,|-|/| | |$|€|EUR|k|May|@|a|x.de|T-|York|'|\uD83D\uDE00|\uD840\uDC00|İ"
            .split("\\|");
    Extractor extractor = new Extractor(ALL);
    Random random = new Random(3);
    Set<Object> kinds = new HashSet<>();
    for (int round = 0; round < 20_000; round++) {
      StringBuilder built = new StringBuilder();
      random.ints(12, 0, pieces.length).forEach(i -> built.append(pieces[i]));
      String text = built.toString();
      Set<Object> keys = new HashSet<>();
      extractor.extract(
          text,
          entity -> {
            int start = text.offsetByCodePoints(0, (Integer) entity[1] - 1);
            assertThat(text.startsWith((String) entity[2], start)).as(text).isTrue();
            assertThat(keys.add(List.of(entity[0], entity[1]))).as(text).isTrue();
            kinds.add(entity[0]);
          });
    }
    assertThat(kinds).contains("amount", "email", "ticket", "city");
  }

  private static String found(Extraction step, String text) {
    List<String> all = new ArrayList<>();
    new Extractor(step).extract(text, one -> all.add(one[2] + "=" + Objects.toString(one[3], "?")));
    return String.join("; ", all);
  }
}

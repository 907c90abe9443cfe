package io.afterimage.internal.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Role;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowConditionTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          ` `                                => it is empty
          prise > 1                          => no field prise. Did you mean price?
          code = open                        => Text goes in single quotes
          code = "open"                      => Text goes in single quotes
          edges.id = 1                       => no field edges.id
          id in (select id from edges)       => subquery
          exists (select 1)                  => subquery
          sum(n) > 1                         => no function sum
          row_number() over () = 1           => no function row_number
          abs(n) over () = 1                 => from character 8 on: over
          read_text('x') is null             => no function read_text
          due < current_date                 => current_date is not the same each time
          random() < 0.5                     => random is not the same each time
          id = 1; drop table edges           => one expression
          id = 1 -- or true                  => comment
          id = 1 /* [jooq ignore start] */   => comment
          id = ?                             => parameter
          id = :id                           => from character 6 on: :id
          id = {0}                           => from character 6
          id::text = '1'                     => from character 3
          code = 'a                          => closing quote
          code = 'a' 'b'                     => from character 12
          id = 0x1F                          => from character 6
          id = 1_000                         => from character 6
          id =                               => ends too early
          (id = 1                            => ends too early
          id = 1)                            => cannot be read
          id = 1 = 2                         => cannot be read
          id in ()                           => at least one value
          (id, n) = (1, 2)                   => Compare single values
          trim(note, 'a') = 'b'              => usual arguments
          n                                  => true or false, not n (integer)
          n + 1 and paid                     => true or false
          length(note) and paid              => true or false
          not code                           => true or false, not code (text(8))
          n = '7'                            => Write the number without quotes
          code = 7                           => single quotes
          code = n                           => code (text(8)) does not go with n (integer)
          n in (1, 'a')                      => without quotes
          paid = 1                           => true or false
          paid = 'yes'                       => 'yes' is no boolean
          due = 20240229                     => '2026-03-31'
          due = 2024-02-29                   => single quotes
          due = '2023-02-29'                 => is no date. Write a real day
          due = '0000-01-01'                 => is no date
          due = '29.02.2024'                 => is no date
          due = '2024-02-29 12:00:00'        => is no date
          due = date ''                      => is no date
          at = '2024-02-29 00:00:00.1234567' => microseconds
          at < '9999-12-31 23:00:00-02:00'   => is no timestamp
          at + 1 > due                       => cast(... as date)
          due + 0.5 > due                    => whole number
          due + due > due                    => exact number
          1 - due > 0                        => a date or a timestamp
          extract(hour from at) = 1          => year, month or day
          n > null                           => is null
          code + 'a' = 'b'                   => join texts with ||
          ratio * 2 > 1                      => round(..., places)
          fine * fine > 1                    => 40 decimal places
          n = 12345678901234567890123456789012 => more than 31 digits
          n = 1e999                          => more than 31 digits
          round(price, n) = 1                => whole number from -31 to 31
          round(price, -2147483648) = 1      => whole number from -31 to 31
          cast(price as integer) = 1         => Round it first
          cast(code as integer) = 1          => cannot be cast
          cast('1' as integer) = 1           => without quotes
          cast(n as varchar(1)) = '1'        => left(text, count)
          cast(n as decimal(40,2)) = 1       => precision from 1 to 31
          cast(at as text) = 'a'             => no one spelling
          n like '1%'                        => like needs text
          n ilike '1%'                       => like needs text
          code like note                     => position(part in text)
          code like 'a!' escape '!'          => ends with its escape
          code like 'a' escape 'ab'          => one character
          substring(note, 0, 1) = 'a'        => counts from 1
          coalesce(n, code) is null          => does not go with
          """)
  void aRefusalNamesTheCauseAndTheWayOut(String condition, String message) {
    assertRefused(condition, message);
  }

  @Test
  void inputPastALimitIsRefusedAndNeverOverflowsTheStack() {
    assertRefused("code = '" + "a".repeat(32_000) + "'", "more than 32000 characters");
    assertRefused("code = '" + "a''".repeat(9_000) + "'", "more than 16000 characters");
    assertRefused("(".repeat(15_000) + "paid" + ")".repeat(15_000), "nests more than");
    assertRefused("case when ".repeat(3_000) + "paid", "nests more than");
    assertRefused("not ".repeat(7_000) + "paid", "nests more than");
    assertRefused("n" + "+1".repeat(15_000) + ">0", "nests more than");
    assertRefused("n" + "||n".repeat(10_000) + "=''", "too large");
    assertRefused("paid" + " or paid".repeat(3_900), "too large");
    assertRefused("n in (" + "1,".repeat(15_000) + "1)", "too large");
    assertRefused("upper(".repeat(40) + "code" + ")".repeat(40) + " = 'A'", "too large");
    assertRefused("n" + ".n".repeat(15_000), "no field n.n");
    assertRefused("code = 'a\0'", "NUL");
    assertRefused("code = '\uD83D'", "surrogate");
  }

  @Test
  void anyJumbleOfWordsIsAcceptedOrRefusedButNeverCrashes() {
    String[] words =
        ("( ( ) ) , + - * / % || = < <> n code due paid ratio null true 1 0.5 'a' '' not and or in is like"
                + " between case when then else end from for as text date escape distinct cast( trim( round("
                + " coalesce( concat( substring( position( left( year( mod( replace( nullif( floor(")
            .split(" ");
    Random random = new Random(1);
    int accepted = 0;
    for (int i = Integer.getInteger("formulas.count", 200) * 100; i > 0; i--) {
      String text =
          random
              .ints(1 + random.nextInt(6), 0, words.length)
              .mapToObj(word -> words[word])
              .collect(Collectors.joining(" "));
      long open = text.chars().map(c -> c == '(' ? 1 : c == ')' ? -1 : 0).sum();
      try {
        Formula.parse(text + ")".repeat((int) Math.max(0, open)), EdgeTable.FIELDS);
        accepted++;
      } catch (RefusedException refusal) {
        assertThat(refusal.code()).as(text).isEqualTo(ErrorCode.BAD_CONDITION);
      }
    }
    assertThat(accepted).isPositive();
  }

  @Test
  void aRefusalShowsNoControlCharacter() {
    assertThatThrownBy(() -> RowCondition.parse("n = '\u001b[2J'", EdgeTable.FIELDS))
        .hasMessageNotContaining("\u001b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "order",
        "year",
        "value",
        "date",
        "timestamp",
        "user",
        "end",
        "from",
        "left",
        "select",
        "position",
        "current_date",
        "in",
        "as",
        "e1"
      })
  void aFieldMayBeNamedLikeAKeyword(String name) {
    List<FieldDefinition> fields = List.of(FieldDefinition.of(name, Role.PLAIN, FieldType.DATE));
    String text = "case when year(@) = 1 then @ else \"@\" end in (@, date '2026-01-01')";

    assertThat(
            RowCondition.parse(text.replace("@", name.toUpperCase(Locale.ROOT)), fields).fields())
        .containsExactly(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"not", "case", "when", "null", "true", "false"})
  void aWordThatCanStartAValueIsAFieldInDoubleQuotes(String name) {
    List<FieldDefinition> fields = List.of(FieldDefinition.of(name, Role.PLAIN, FieldType.INTEGER));

    assertThat(RowCondition.parse("\"" + name + "\" = 1", fields).fields()).containsExactly(name);
  }

  @Test
  void aResolverGivesNamesWithDots() {
    Map<String, FieldType> types =
        Map.of("due.year", FieldType.INTEGER, "customer.region", FieldType.text(2));

    assertThat(
            RowCondition.parse(
                    "Due.Year = 2026 and \"customer\".region = 'EU'", types::get, types.keySet())
                .fields())
        .containsExactly("due.year", "customer.region");
    assertThatThrownBy(() -> Formula.parse("customer.regoin", types::get, types.keySet()))
        .hasMessageContaining("Did you mean customer.region?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          code            => text(8)
          code || 'x'     => text
          1               => integer
          n + n           => decimal(11,0)
          price * n       => decimal(25,2)
          wide * big      => decimal(31,2)
          price / n       => decimal(26,12)
          round(price, 1) => decimal(15,1)
          coalesce(n, 0)  => integer
          year(due)       => integer
          due + 1         => date
          n > 0           => boolean
          """)
  void aFormulaKnowsItsType(String formula, String type) {
    assertThat(Formula.parse(formula, EdgeTable.FIELDS).type()).hasToString(type);
  }

  private static void assertRefused(String condition, String message) {
    assertThatThrownBy(() -> RowCondition.parse(condition, EdgeTable.FIELDS))
        .isInstanceOfSatisfying(
            RefusedException.class,
            refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.BAD_CONDITION))
        .hasMessageContaining(message);
  }
}

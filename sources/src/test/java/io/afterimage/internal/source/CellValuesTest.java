package io.afterimage.internal.source;

import static io.afterimage.internal.source.Samples.file;
import static io.afterimage.internal.source.Samples.open;
import static io.afterimage.internal.source.Samples.records;
import static io.afterimage.internal.source.Samples.store;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.store.FileInput;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellValuesTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      decimal(9,1)   | 1.50                      | 1.5
      decimal(9,2)   | 7                         | 7.00
      decimal(2,2)   | .5                        | 0.50
      decimal(9,2)   | 1.234,5                   | 1234.50
      decimal(9,2)   | 1,234.5                   | 1234.50
      decimal(9,2)   | 1 234,5                   | 1234.50
      decimal(9,2)   | 1'234.5                   | 1234.50
      decimal(9,2)   | 12,34,567.5               | 1234567.50
      decimal(9,2)   | 7.25-                     | -7.25
      decimal(9,2)   | (7,25)                    | -7.25
      decimal(9,2)   | \u22127.25                | -7.25
      decimal(9,3)   | 1.234                     | 1.234
      decimal(9,3)   | 0,234                     | 0.234
      decimal(9,3)   | 1.234e2                   | 123.400
      integer        | 1.234.567                 | 1234567
      integer        | ` +0000000042 `           | 42
      integer        | -2147483648               | -2147483648
      bigint         | 9223372036854775807       | 9223372036854775807
      double         | -0.0                      | 0.0
      double         | 0.10000000000000001       | 0.1
      double         | 4.9E-324                  | 4.9E-324
      boolean        | X                         | true
      boolean        | FALSE                     | false
      date           | 20240131                  | 2024-01-31
      date           | 00000000                  | null
      date           | 0000-00-00                | null
      date           | 01.02.2024                | 2024-02-01
      date           | 1/31/2024                 | 2024-01-31
      date           | 2/2/2024                  | 2024-02-02
      date           | 2024/1/31 00:00:00        | 2024-01-31
      date           | 31-JAN-2024               | 2024-01-31
      date           | January 31, 2024          | 2024-01-31
      timestamp      | 2026-03-29 02:30:00       | 2026-03-29T02:30:00Z
      timestamp      | 2026-03-29T02:30:00.5+02  | 2026-03-29T00:30:00.500Z
      timestamp      | 1/31/2024 12:05 AM        | 2024-01-31T00:05:00Z
      timestamp      | 20240131143000            | 2024-01-31T14:30:00Z
      text(2)        | ` 😀ä `                   | 😀ä
      text(6) alpha  | ` 42`                     | 000042
      text(6) alpha  | 42b                       | 42b
      text(6) upper  | äb                        | ÄB
      text           | ` a `                     | ` a `
      """)
  void aCellIsStoredExactly(String type, String cell, String stored) {
    assertThat(read("plain v " + type, cell)).containsExactly("[1, " + stored + "]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      plain v decimal(9,1)  | 1.55                         | decimal(10,2)
      plain v decimal(31,1) | 1.55                         | decimal(31,2)
      plain v decimal(3,1)  | 100                          | too large
      plain v decimal(9,1)  | 1e9999                       | too large
      plain v decimal(9,1)  | 1e-9999                      | decimal places
      plain v decimal(9,3)  | 1,234                        | --decimal-mark
      plain v decimal(9,3)  | 1,23,4                       | not a number
      plain v decimal(9,3)  | -1-                          | not a number
      plain v decimal(9,3)  | 5%                           | not a number
      plain v integer       | 0x1F                         | not a number
      plain v integer       | -                            | not a number
      plain v integer       | 1.5                          | holds none
      plain v integer       | 2147483648                   | bigint
      figure v integer      | -2147483648                  | negated
      figure v bigint       | -9223372036854775808         | negated
      plain v double        | NaN                          | not a number
      plain v double        | 1e400                        | range
      plain v double        | 1e-400                       | range
      plain v double        | 9007199254740993             | more digits
      plain v boolean       | 2                            | not a boolean
      plain v date          | 2023-02-29                   | not a valid date
      plain v date          | 0000-01-01                   | years 1 to 9999
      plain v date          | 01/02/2024                   | --date-order
      plain v date          | 31.01.24                     | century
      plain v date          | 2024-01-31 10:00             | time of day
      plain v timestamp     | 2024-01-31 24:00:00          | not a valid timestamp
      plain v timestamp     | 2024-01-31 10:00:00.0000001  | microseconds
      plain v timestamp     | 9999-12-31 23:00:00-02:00    | years 1 to 9999
      plain v text(3)       | abcd                         | text(4)
      plain v text(1) upper | ß                            | 2 characters
      """)
  void aCellThatDoesNotFitIsRefusedWithItsPlaceAndCause(String field, String cell, String cause) {
    assertThatThrownBy(() -> read(field, cell))
        .isInstanceOfSatisfying(
            RefusedException.class,
            refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.BAD_RECORD))
        .hasMessageStartingWith("in.csv, line 2, field v: ")
        .hasMessageContainingAll(cause, "Nothing was loaded.");
  }

  @Test
  void aLocalTimeIsReadInTheLoadsZoneUnlessTheClocksChangeThen() {
    assertThat(inBerlin("2026-07-01 12:00:00")).containsExactly("[2026-07-01T10:00:00Z]");
    assertThatThrownBy(() -> inBerlin("2026-03-29 02:30:00"))
        .hasMessageContaining("does not occur");
    assertThatThrownBy(() -> inBerlin("2026-10-25 02:30:00")).hasMessageContaining("occurs twice");
  }

  @Test
  void aRefusalShowsNoControlCharacters() {
    assertThatThrownBy(() -> read("plain v integer", "\u001b[2J"))
        .hasMessageContaining("\\u001b[2J")
        .hasMessageNotContaining("\u001b");
  }

  private List<String> inBerlin(String cell) {
    FileInput input = file(dir, "at\n" + cell);
    return records(
        RecordFiles.open(
            input.files().get(0), input, store("key at timestamp"), ZoneId.of("Europe/Berlin")));
  }

  private List<String> read(String field, String cell) {
    return records(open(file(dir, "id,v\n1,\"" + cell + "\"\n"), store("key id integer", field)));
  }
}

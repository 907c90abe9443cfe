package io.afterimage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
  private static final int MANY = 5_000;
  private static final String AWKWARD = "a\u001b[2J\u009b\u202eb\r\nc";

  private static Shell shell;

  @BeforeAll
  static void fill(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.ok(
        "apply -",
        """
        stores:
          kinds:
            key: {id: integer}
            fields: {name: text, day: date, seen: timestamp, ok: boolean}
            figures: {tiny: "decimal(31,9)"}
          notes: &notes {key: {id: integer}, fields: {note: text}}
          copy: *notes
          many: *notes
        """);
    shell.ok(
        "load kinds - --activate",
        """
        id,name,day,seen,ok,tiny
        1,"日本, ""ä\"\"",2026-03-29,2026-03-29T02:30:00.000001Z,true,0.000000001
        20,,,,,
        """);
    shell.ok(
        "load notes - --activate",
        "id,note\n1,\"" + AWKWARD + "\"\n-2,=1+1\n3," + "x".repeat(70) + "\n");
    shell.ok(
        "load many - --activate",
        IntStream.rangeClosed(1, MANY)
            .mapToObj(id -> id + "," + "n".repeat(70) + "\n")
            .collect(Collectors.joining("", "id,note\n", "")));
  }

  @AfterAll
  static void close() {
    shell.close();
  }

  @Test
  void csvHasPlainDecimalsIsoDatesAndEmptyCells() {
    assertThat(shell.ok("show kinds --format csv"))
        .isEqualTo(
            """
            id,name,day,seen,ok,tiny
            1,"日本, ""ä\"\"",2026-03-29,2026-03-29T02:30:00.000001Z,true,0.000000001
            20,,,,,
            """);
  }

  @Test
  void jsonIsOneArrayOfTypedObjects() {
    assertThat(shell.ok("--format JSON show kinds"))
        .isEqualTo(
            """
            [
            {"id":1,"name":"日本, \\"ä\\"","day":"2026-03-29","seen":"2026-03-29T02:30:00.000001Z","ok":true,"tiny":0.000000001},
            {"id":20,"name":null,"day":null,"seen":null,"ok":null,"tiny":null}
            ]
            """);
    assertThat(shell.ok("show kinds --format json --where id=0")).isEqualTo("[]\n");
  }

  @Test
  void aTableAlignsNumbersRightAndAllowsForWideCharacters() {
    assertThat(shell.ok("show kinds"))
        .isEqualTo(
            """
            id  name       day         seen                         ok           tiny
            --  ---------  ----------  ---------------------------  ----  -----------
             1  日本, "ä"  2026-03-29  2026-03-29T02:30:00.000001Z  true  0.000000001
            20
            """);
  }

  @Test
  void onlyATableIsCutShortAndItSaysSo() {
    assertThat(shell.ok("show many"))
        .hasLineCount(2 + 100 + 2)
        .contains("Only the first 100 rows", "n…\n", "cut short");
    assertThat(shell.ok("show many --where 'id <= 100'")).doesNotContain("Only the first");
    assertThat(shell.ok("show many --limit 300")).hasLineCount(2 + 300 + 1);
    assertThat(shell.ok("show many --format csv")).hasLineCount(1 + MANY).doesNotContain("…");
    assertThat(shell.ok("changes many --format json")).hasLineCount(2 + MANY);
  }

  @Test
  void aSubscribersTableIsNeverCut() {
    assertThat(shell.ok("changes many --subscriber reader"))
        .hasLineCount(2 + MANY)
        .doesNotContain("…");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "csv", "json"})
  void noControlCharacterReachesATerminal(String format) {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();

    shell.run(
        Shell.words("show notes --format " + format),
        new Streams(InputStream.nullInputStream(), screen, screen, true, true));

    assertThat(screen.toString(StandardCharsets.UTF_8))
        .containsIgnoringCase("a\\u001b[2J\\u009b\\u202eb\\r")
        .doesNotContain("\u001b", "\u009b", "\u202e", "\r");
  }

  @Test
  void noControlCharacterReachesAMessage() {
    assertThat(shell.run("show '\u001b[2J'").err()).contains("\\u001b[2J").doesNotContain("\u001b");
  }

  @Test
  void changesInAPipeLoadIntoAnotherStoreUnchanged() {
    shell.ok("load copy - --activate", shell.ok("changes notes --format csv"));

    assertThat(shell.ok("show copy --format csv"))
        .isEqualTo(shell.ok("show notes --format csv"))
        .contains(AWKWARD, "\n-2,=1+1\n");
  }

  @Test
  void forASpreadsheetTextStaysTextAndNumbersStayNumbers() {
    assertThat(shell.ok("show notes --format csv --spreadsheet --where 'id < 0'"))
        .isEqualTo("id,note\n-2,'=1+1\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "csv", "json"})
  void aSubscriberIsAcknowledgedOnlyOnceAllIsWrittenAndFlushed(String format) {
    String command = "changes many --format " + format + " --subscriber as_" + format;
    int size = shell.ok(command + "_twin").getBytes(StandardCharsets.UTF_8).length;

    for (int room : new int[] {0, size / 2, size - 1, Integer.MAX_VALUE}) {
      Shell.Result failed = runWithRoomFor(room, "No space left on device", command);
      assertThat(failed.status()).isEqualTo(1);
      assertThat(failed.err())
          .contains("OUTPUT_FAILED", "No space left", "Nothing was acknowledged");
    }

    assertThat(shell.ok(command).getBytes(StandardCharsets.UTF_8)).hasSize(size);
    assertThat(shell.ok(command)).doesNotContain("nnn");
  }

  @Test
  void aFullDiskIsReportedAndAClosedPipeIsNot() {
    assertThat(runWithRoomFor(10, "Broken pipe", "show many --format csv"))
        .isEqualTo(new Shell.Result(1, "", ""));
    assertThat(runWithRoomFor(10, "No space left on device", "show many --format csv").err())
        .startsWith("error[OUTPUT_FAILED]: ");
  }

  /** The output fails after so many bytes; with unlimited room, it fails on a flush. */
  private static Shell.Result runWithRoomFor(int room, String cause, String command) {
    OutputStream failing =
        new OutputStream() {
          private long written;

          @Override
          public void write(int next) throws IOException {
            if (++written > room) {
              throw new IOException(cause);
            }
          }

          @Override
          public void flush() throws IOException {
            if (room == Integer.MAX_VALUE) {
              throw new IOException(cause);
            }
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        shell.run(Shell.words(command), new Streams(InputStream.nullInputStream(), failing, err));
    return new Shell.Result(status, "", err.toString(StandardCharsets.UTF_8));
  }
}

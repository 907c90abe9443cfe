package io.afterimage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A transcript of commands and what they must print. It stops at its first mismatch. A line starts
 * with its mark:
 *
 * <pre>
 * # text          a comment
 * &#64; NAME          a file to write, from the &lt; lines under it
 * $ COMMAND       runs with --format csv and must succeed; &lt; lines under it go to in.csv first
 * $ A = COMMAND   the same; $A then stands for the last request that it printed
 * &gt; a,b           the rows in order; only the named columns count, and numbers compare by value
 * = a=1 b=2       cells of the last row
 * % rows=3 a=10   the number of rows, and sums of columns
 * ! this | that   it must exit with 1, and its message must hold each phrase, in any letter case
 * </pre>
 */
final class CaseFile {
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");
  private static final Pattern COMMAND = Pattern.compile("(?:([A-Z]+) = )?(.*)");
  private static final Pattern VARIABLE = Pattern.compile("\\$([A-Z]+)");

  private record Step(int line, char mark, String text, Map<Character, List<String>> body) {}

  private final Path file;
  private final Shell shell;
  private final Map<String, String> requests = new HashMap<>();

  CaseFile(Path file, Shell shell) {
    this.file = file;
    this.shell = shell;
  }

  void run() throws IOException {
    for (Step step : steps()) {
      if (step.mark() == '@' || step.body().containsKey('<')) {
        shell.write(
            step.mark() == '@' ? step.text() : "in.csv",
            text(step.body().getOrDefault('<', List.of())));
      }
      if (step.mark() == '$') {
        run(step);
      }
    }
  }

  private List<Step> steps() throws IOException {
    List<Step> steps = new ArrayList<>();
    List<String> lines = Files.readAllLines(file);
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      char mark = line.isEmpty() ? '#' : line.charAt(0);
      String text = line.substring(Math.min(2, line.length()));
      switch (mark) {
        case '@', '$' -> steps.add(new Step(i + 1, mark, text, new HashMap<>()));
        case '<', '>', '=', '%', '!' ->
            steps
                .get(steps.size() - 1)
                .body()
                .computeIfAbsent(mark, any -> new ArrayList<>())
                .add(text);
        case '#' -> {}
        default -> throw new AssertionError(file + ":" + (i + 1) + ": unknown mark " + mark);
      }
    }
    return steps;
  }

  private void run(Step step) {
    Matcher command = COMMAND.matcher(step.text());
    assertThat(command.matches()).isTrue();
    Shell.Result result = shell.run("--format csv " + fill(command.group(2)));
    try {
      judgeStatus(step, result);
      if (command.group(1) != null || Stream.of('>', '=', '%').anyMatch(step.body()::containsKey)) {
        Rows printed = Rows.of(result.out());
        judgeRows(step, printed);
        if (command.group(1) != null) {
          requests.put(command.group(1), printed.last("request"));
        }
      }
    } catch (AssertionError mismatch) {
      throw new AssertionError(
          file.getFileName()
              + ":"
              + step.line()
              + ": "
              + step.text()
              + "\n"
              + mismatch.getMessage()
              + "\nit printed\n"
              + result.out()
              + result.err(),
          mismatch);
    }
  }

  private void judgeStatus(Step step, Shell.Result result) {
    assertThat(result.err())
        .doesNotContain("INTERNAL_ERROR")
        .doesNotContainPattern("(?m)^\\s+at \\S+\\(");
    assertThat(result.status()).as("exit status").isEqualTo(step.body().containsKey('!') ? 1 : 0);
    for (String phrase : String.join(" | ", expected(step, '!')).split(" \\| ")) {
      if (!phrase.isEmpty()) {
        // "line 1" must match neither "baseline 1" nor "line 12".
        String end = Character.isDigit(phrase.charAt(phrase.length() - 1)) ? "(?!\\d)" : "";
        assertThat(result.err())
            .containsPattern("(?iu)(?<![\\p{L}\\p{N}])" + Pattern.quote(phrase) + end);
      }
    }
  }

  private void judgeRows(Step step, Rows printed) {
    if (step.body().containsKey('>')) {
      Rows wanted = Rows.of(text(expected(step, '>')));
      for (String column : wanted.header()) {
        assertThat(printed.column(column).map(CaseFile::value))
            .as(column)
            .containsExactlyElementsOf(wanted.column(column).map(CaseFile::value).toList());
      }
    }
    for (String[] cell : pairs(step, '=')) {
      assertThat(value(printed.last(cell[0]))).as(cell[0]).isEqualTo(value(cell[1]));
    }
    for (String[] total : pairs(step, '%')) {
      BigDecimal found =
          total[0].equals("rows")
              ? BigDecimal.valueOf(printed.rows().size())
              : printed
                  .column(total[0])
                  .filter(cell -> !cell.isEmpty())
                  .map(BigDecimal::new)
                  .reduce(BigDecimal.ZERO, BigDecimal::add);
      assertThat(found).as("total of " + total[0]).isEqualByComparingTo(total[1]);
    }
  }

  private List<String> expected(Step step, char mark) {
    return step.body().getOrDefault(mark, List.of()).stream().map(this::fill).toList();
  }

  private List<String[]> pairs(Step step, char mark) {
    return expected(step, mark).stream()
        .flatMap(line -> Stream.of(line.split(" +")))
        .map(pair -> pair.split("=", 2))
        .toList();
  }

  private String fill(String text) {
    return VARIABLE
        .matcher(text)
        .replaceAll(name -> Objects.requireNonNull(requests.get(name.group(1)), name.group()));
  }

  private static String text(List<String> lines) {
    return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
  }

  private static String value(String cell) {
    return NUMBER.matcher(cell).matches()
        ? new BigDecimal(cell).stripTrailingZeros().toPlainString()
        : cell;
  }

  private record Rows(List<String> header, List<List<String>> rows) {
    static Rows of(String csv) {
      List<List<String>> lines =
          CsvReader.builder().skipEmptyLines(false).ofCsvRecord(csv).stream()
              .map(CsvRecord::getFields)
              .toList();
      assertThat(lines)
          .as("a header")
          .isNotEmpty()
          .allMatch(line -> line.size() == lines.get(0).size());
      return new Rows(lines.get(0), lines.subList(1, lines.size()));
    }

    Stream<String> column(String name) {
      assertThat(header).contains(name);
      return rows.stream().map(row -> row.get(header.indexOf(name)));
    }

    String last(String name) {
      return column(name)
          .reduce((earlier, later) -> later)
          .orElseThrow(() -> new AssertionError("no row"));
    }
  }
}

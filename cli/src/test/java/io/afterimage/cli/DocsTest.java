package io.afterimage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.ModelFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the examples in {@code README.md} and {@code docs/*.md}. Each page starts in an empty
 * folder, and its fenced blocks run from top to bottom.
 *
 * <p>A {@code yaml} block must be a valid model. If its first line is {@code # NAME.yaml}, it is
 * written to that file. Fence a model that is wrong on purpose as {@code yaml invalid}.
 *
 * <p>A {@code console} block holds commands, each followed by what it prints:
 *
 * <ul>
 *   <li>{@code $ cat FILE} makes the file from the lines shown. If a command wrote it, they are
 *       compared instead.
 *   <li>{@code $ afterimage ARGS} or {@code $ ./afterimage ARGS} runs in process. Quotes work as in
 *       a shell, and so does a closing {@code > FILE}; pipes and variables do not.
 *   <li>The lines shown are standard output and standard error together. Three dots stand for any
 *       text in a line, or alone on a line for any lines. A timestamp also matches the present
 *       time. With no lines shown, the output is not compared.
 *   <li>The command must succeed, unless its lines show {@code error[}; then it must fail.
 * </ul>
 *
 * <p>Other blocks, such as {@code sh}, {@code text} and {@code java}, are not run here.
 */
class DocsTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```([^\\n]*)\\n(.*?)^```$");
  private static final Pattern MODEL_NAME = Pattern.compile("# (\\S+\\.yaml)\\n");
  private static final Pattern TIMESTAMP =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?Z");
  private static final Pattern WILDCARD =
      Pattern.compile("(?m)^\\.\\.\\.\\n|\\.\\.\\.|" + TIMESTAMP.pattern());
  private static final String NOW = "<now>";

  private final Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private final Set<String> writtenByCommands = new HashSet<>();
  @TempDir Path folder;

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              top.filter(page -> page.endsWith("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theExamplesDoWhatThePageShows(Path page) throws IOException {
    String text = Files.readString(page);
    try (Shell shell = new Shell(folder)) {
      Matcher block = BLOCK.matcher(text);
      while (block.find()) {
        String place =
            page.getFileName()
                + ", block at line "
                + text.substring(0, block.start(2)).lines().count();
        if (block.group(1).equals("yaml")) {
          ModelFile.parse(block.group(2), place);
        }
        Matcher name = MODEL_NAME.matcher(block.group(2));
        if (block.group(1).startsWith("yaml") && name.lookingAt()) {
          shell.write(name.group(1), block.group(2));
        }
        if (block.group(1).equals("console")) {
          assertThat(block.group(2)).as(place).startsWith("$ ");
          for (String step : block.group(2).substring(2).split("(?m)^\\$ ")) {
            String[] commandAndOutput = step.split("\n", 2);
            run(
                shell,
                Shell.words(commandAndOutput[0]),
                commandAndOutput[1],
                place + ": " + commandAndOutput[0]);
          }
        }
      }
    }
  }

  private void run(Shell shell, List<String> words, String shown, String place) throws IOException {
    String last = words.get(words.size() - 1);
    if (words.get(0).equals("cat")) {
      if (writtenByCommands.contains(last)) {
        compare(Files.readString(folder.resolve(last)), shown, place);
      } else {
        shell.write(last, shown.stripTrailing() + "\n");
      }
      return;
    }
    assertThat(words.get(0))
        .as("%s: fence other programs as sh", place)
        .isIn("afterimage", "./afterimage");
    boolean redirected = words.size() > 2 && words.get(words.size() - 2).equals(">");
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    ByteArrayOutputStream out = redirected ? new ByteArrayOutputStream() : screen;
    int status =
        shell.run(
            words.subList(1, words.size() - (redirected ? 2 : 0)),
            new Streams(InputStream.nullInputStream(), out, screen));
    if (words.contains("-w")) {
      shell.close(); // the next command may read that warehouse as a source
    }
    if (redirected) {
      shell.write(last, out.toString(StandardCharsets.UTF_8));
      writtenByCommands.add(last);
    }
    String printed = screen.toString(StandardCharsets.UTF_8);
    assertThat(status != 0)
        .as("%s: whether it fails%n%s", place, printed)
        .isEqualTo(shown.contains("error["));
    if (!shown.isBlank()) {
      compare(printed, shown, place);
    }
  }

  private void compare(String printed, String shown, String place) {
    String actual =
        TIMESTAMP
            .matcher(printed.stripTrailing() + "\n")
            .replaceAll(time -> isNow(time.group()) ? NOW : time.group());
    if (!actual.matches(pattern(shown.stripTrailing() + "\n"))) {
      throw new AssertionError(place + "\nThe page shows\n" + shown + "but it printed\n" + printed);
    }
  }

  private boolean isNow(String timestamp) {
    Instant time = Instant.parse(timestamp);
    return !time.isBefore(start) && !time.isAfter(Instant.now());
  }

  private static String pattern(String shown) {
    StringBuilder pattern = new StringBuilder();
    Matcher wildcard = WILDCARD.matcher(shown);
    int done = 0;
    while (wildcard.find()) {
      pattern.append(Pattern.quote(shown.substring(done, wildcard.start())));
      pattern.append(
          switch (wildcard.group()) {
            case "...\n" -> "(?s:.*\n)?";
            case "..." -> ".*";
            default -> "(?:" + Pattern.quote(wildcard.group()) + "|" + NOW + ")";
          });
      done = wildcard.end();
    }
    return pattern.append(Pattern.quote(shown.substring(done))).toString();
  }
}

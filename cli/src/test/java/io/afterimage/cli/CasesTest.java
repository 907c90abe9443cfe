package io.afterimage.cli;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Named.named;

import io.afterimage.fixtures.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each {@link CaseFile} under {@code src/test/resources/cases} on each engine. */
class CasesTest {
  private static final Path CASES = Path.of("src/test/resources/cases");

  @TempDir Path folder;

  static List<Named<Path>> cases() throws IOException {
    try (Stream<Path> files = Files.walk(CASES)) {
      return files
          .filter(file -> file.toString().endsWith(".case"))
          .sorted()
          .map(file -> named(CASES.relativize(file).toString(), file))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void holdsOnDuckDb(Path file) throws IOException {
    run(file, "duckdb");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void holdsOnDerby(Path file) throws IOException {
    run(file, "derby");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void holdsOnPostgres(Path file) throws IOException {
    run(file, PostgresServer.freshUrl());
  }

  @Test
  void aCaseFailsOnEachKindOfMismatch() throws IOException {
    try (Shell shell = new Shell(folder)) {
      shell.ok("load t - --key id --activate", "id,n\n1,12\n");
      for (String wrong :
          List.of(
              "show t\n> n\n> 13",
              "show t\n> n",
              "show t\n> m\n> 12",
              "show t\n= n=1",
              "show t\n% n=1",
              "show t\n% rows=2",
              "show t\n!",
              "show u",
              "show u\n! no such phrase")) {
        shell.write("wrong.case", "$ " + wrong + "\n");

        assertThatExceptionOfType(AssertionError.class)
            .as(wrong)
            .isThrownBy(new CaseFile(folder.resolve("wrong.case"), shell)::run)
            .withMessageStartingWith("wrong.case:1: ");
      }
    }
  }

  private void run(Path file, String engine) throws IOException {
    try (Shell shell = new Shell(folder)) {
      shell.ok("init --engine " + engine);
      new CaseFile(file, shell).run();
    }
  }
}

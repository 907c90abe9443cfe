package io.afterimage.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.afterimage.ModelFile;
import io.afterimage.cli.output.Messages;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
  private static final String MODEL = "stores: {t: {key: {id: integer}, fields: {name: text}}}";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void open() {
    shell = new Shell(folder);
  }

  @AfterEach
  void close() {
    shell.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --format csv                       | Name one of these commands
          model                              | afterimage model --help
          shw t                              | Did you mean show
          show                               | STORE
          show t --wehre x                   | --wehre
          show t --format xml                | xml
          show t --limit -1                  | negative
          show t --spreadsheet               | --format csv
          load t                             | FILE
          load t a.csv --slice x             | --snapshot
          load t - - --key id                | only once
          load t a.csv --encoding klingon    | not an encoding
          load t a.csv --zone Mars           | not a time zone
          load t a.csv --separator ab        | one character
          changes t --subscriber s --from 1  | every image
          changes t --subscriber s --limit 1 | every image
          delete t                           | --where
          rollback t first                   | first
          purge t                            | either
          purge t --before 1 --older-than 1d | either
          purge t --older-than 30            | such as 30d
          backup --to s3://bucket/monday     | local folder
          migrate --to postgresql://db/dw    | --engine
          -w jdbc:postgresql:db init         | init --engine
          """)
  void wrongUsageExitsWithTwoAndTouchesNothing(String command, String advice) {
    Shell.Result result = shell.run(command);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("error[USAGE]: ", advice, "--help");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void everyCommandThatTheHelpListsHasItsOwn() {
    String help = shell.ok("--help");
    List<String> commands =
        Pattern.compile("(?m)^  (\\w+)  ")
            .matcher(help.substring(help.indexOf("Commands:")))
            .results()
            .map(name -> name.group(1))
            .toList();

    assertThat(commands).contains("demo", "load", "model");
    commands.forEach(
        name -> assertThat(shell.ok(name + " --help")).startsWith("Usage: afterimage " + name));
    assertThat(shell.ok("model export -h")).contains("--version=N");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "load t -",
        "activate t",
        "show t",
        "changes t",
        "requests",
        "status",
        "check",
        "rollback t 1",
        "delete t --where x",
        "purge t --before 1",
        "drop t",
        "model export",
        "model history",
        "model diff 1",
        "model apply 1"
      })
  void aMissingWarehouseIsRefusedAndNotMade(String command) {
    Shell.Result result = shell.run(command);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).startsWith("error[NOT_FOUND]: There is no warehouse in warehouse.");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void theOptionNamesTheWarehouseAndElseTheEnvironmentDoes() {
    shell.environment.put("AFTERIMAGE_WAREHOUSE", "one");

    assertThat(shell.ok("init --format csv")).isEqualTo("warehouse,engine\none,duckdb\n");
    assertThat(shell.run("init").status()).isEqualTo(1);
    assertThat(shell.run("-w show status").err()).contains("no warehouse in show");
    assertThat(shell.run("status -w two").err()).contains("no warehouse in two");
    assertThat(folder.toFile().list()).containsExactly("one");
  }

  @Test
  void onlyDebugPrintsAStackTrace() {
    assertThat(shell.run("status").err()).doesNotContain("\tat ");
    assertThat(shell.run("status --debug").err()).contains("\tat io.afterimage");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "init 'jdbc:postgresql:db?user=u&password=hunter2 hunter3&ssl=true'",
        "init --engin=jdbc:postgresql:db?sslpassword=hunter2",
        "init --debug --engine nosuch://u:hunter2@db/x",
        "apply --debug jdbc:postgresql:db?PASSWORD=hunter2"
      })
  void aPasswordInAUrlIsNeverPrinted(String command) {
    Shell.Result result = shell.run(command);

    assertThat(result.err()).startsWith("error[");
    assertThat(result.out() + result.err()).doesNotContain("hunter");
  }

  @Test
  void aRefusedFirstCommandOrADryRunLeavesNoWarehouse() {
    assertThat(shell.run("apply -", "stores: {t: {}}").err()).contains("standard input, line 1");
    assertThat(shell.ok("apply - --dry-run --format csv", MODEL)).contains("t,create");
    assertThat(shell.run("-w a/b load t - --key id --snapshot --slice id=2", "id\n1\n").err())
        .contains("standard input, line 2");

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void takingBackANewWarehouseSparesWhatElseIsInItsFolder() throws IOException {
    shell.write("in.csv", "id\n1\n");

    assertThat(shell.run("-w . load t in.csv --key id --snapshot --slice id=2").status())
        .isEqualTo(1);

    assertThat(folder.toFile().list()).containsExactly("in.csv");
  }

  @Test
  void theModelMadeFromStandardInputGoesToStandardErrorAndNoCopyIsLeft() throws IOException {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    shell.environment.put("TMPDIR", temporary.toString());

    Shell.Result result =
        shell.run("load t - --key id --activate --format csv", "id,name\n1,Jörg\n");

    assertThat(result.out())
        .startsWith("request,object,kind,records,new,changed,deleted,unchanged,stale\n")
        .hasLineCount(3);
    assertThat(ModelFile.parse(result.err(), "printed"))
        .isEqualTo(ModelFile.parse(shell.ok("model export"), "exported"));
    assertThat(shell.ok("show t --format csv")).isEqualTo("id,name\n1,Jörg\n");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void aKeyThatFoldsRecordsTogetherIsPointedOut() {
    String file = "id,year,amount\n1,2025,5\n1,2026,6\n";

    assertThat(shell.run("load a - --key id --activate", file).err())
        .contains("2 records have repeated keys", "drop a");
    assertThat(shell.run("load b - --key id,year --activate", file).err())
        .contains("The model made")
        .doesNotContain("repeated keys");
  }

  @Test
  void aFileIsReadInTheNamedEncodingEvenIfItsNameStartsWithAnAt() throws IOException {
    shell.ok("apply -", MODEL);
    Files.writeString(
        folder.resolve("@old.csv"), "id,name\n1,Jörg €\n", Charset.forName("windows-1252"));

    shell.ok("load t @old.csv --encoding windows-1252 --activate");

    assertThat(shell.ok("show t --format csv")).isEqualTo("id,name\n1,Jörg €\n");
  }

  @Test
  void checkExitsWithOneOnDamagedData() throws SQLException {
    shell.ok("load t - --key id --activate", "id,n\n1,5\n");
    shell.ok("load t - --activate", "id,n\n1,6\n");
    shell.close();
    try (Connection sql =
            DriverManager.getConnection(
                "jdbc:duckdb:" + folder.resolve("warehouse/afterimage.duckdb"));
        Statement damage = sql.createStatement()) {
      damage.execute("update t_active set n = 7");
    }

    Shell.Result result = shell.run("check --format csv");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("t,broken,");
    assertThat(result.err()).startsWith("error[CHECK_FAILED]: ");
  }

  @Test
  void theDemoRunsTwiceInItsOwnFoldersAndWhatItSuggestsWorks() {
    shell.environment.put("AFTERIMAGE_WAREHOUSE", "mine");

    String story = shell.ok("demo");
    List<String> next =
        story
            .substring(story.indexOf("Try these next"))
            .lines()
            .filter(line -> line.startsWith("  afterimage "))
            .toList();

    assertThat(story.substring(story.indexOf("\n7. ")))
        .containsSubsequence("261.90", "\n8. ", "20139.90", "\n9. ", "261.90");
    assertThat(next).hasSize(4);
    next.forEach(
        line ->
            assertThat(shell.ok(line.substring("  afterimage ".length()))).hasSizeGreaterThan(100));
    assertThat(shell.ok("demo")).isEqualTo(story.replace("afterimage-demo", "afterimage-demo-2"));
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("afterimage-demo", "afterimage-demo-2");
    assertThat(shell.ok("-w afterimage-demo/warehouse show orders --format csv"))
        .isEqualTo(
            """
            id,customer,status,amount
            1,Ames,paid,120.00
            2,Bauer,paid,80.00
            4,Diaz,paid,42.00
            5,Ekberg,sent,19.90
            """);
  }

  @Test
  void longWorkShowsABarOnATerminalAndClearsIt() {
    CountDownLatch drawn = new CountDownLatch(1);
    ByteArrayOutputStream screen =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            drawn.countDown();
          }
        };

    new Messages(screen, true, List.of())
        .withProgress(
            progress -> {
              progress.update("reading", 1, 4);
              return assertDoesNotThrow(() -> drawn.await(1, TimeUnit.MINUTES));
            });

    assertThat(screen.toString(StandardCharsets.UTF_8))
        .contains("reading", "25%")
        .endsWith("\r\u001b[K");
  }
}

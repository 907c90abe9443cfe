package io.afterimage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the real scripts in a small project, with a Maven and a Java that only record their calls.
 */
@EnabledOnOs({OS.LINUX, OS.MAC})
class LauncherTest {
  @TempDir Path folder;
  private Path root;
  private Path source;

  @BeforeEach
  void makeProject() throws IOException {
    root = folder.resolve("a project");
    source = write(root.resolve("cli/src/main/A.java"), "one");
    write(root.resolve("pom.xml"), "<modules>\n  <module>cli</module>\n</modules>\n");
    write(root.resolve("afterimage"), Files.readString(Path.of("../afterimage")));
    write(root.resolve("cli/assemble"), Files.readString(Path.of("assemble")));
    write(
        folder.resolve("jdk/bin/mvn"),
        """
        #!/usr/bin/env bash
        echo build | tee -a builds
        grep -q broken cli/src/main/A.java && { echo "A.java is broken"; exit 1; }
        for word; do [[ $word == -Dapp=* ]] && mkdir -p "${word#-Dapp=}/lib"; done
        touch cli/target/afterimage.jar
        """);
    write(
        folder.resolve("jdk/bin/java"),
        """
        #!/usr/bin/env bash
        [[ $1 == -Xshare:dump ]] && echo classes >classes.jsa
        printf '%s\\n' "$@"
        """);
  }

  @Test
  void itBuildsOnceForEachChangeToTheSources() throws Exception {
    List<Process> racers =
        List.of(start(root.resolve("afterimage")), start(root.resolve("afterimage")));
    for (Process racer : racers) {
      assertThat(finish(racer).out()).startsWith("-Xmx512m\n").contains("-XX:SharedArchiveFile=");
    }
    write(root.resolve("cli/src/test/B.java"), "tests do not count");
    assertThat(run().err()).isEmpty();
    assertThat(root.resolve("builds")).hasContent("build");

    write(source, "two");
    assertThat(run().err()).startsWith("Building");
    Files.move(source, source.resolveSibling("Renamed.java"));
    assertThat(run().err()).startsWith("Building");
  }

  @Test
  void aFailedBuildIsShownAndRunsNothingStale() throws Exception {
    run();
    write(source, "broken");

    Shell.Result result = run();

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("A.java is broken");
  }

  @Test
  void throughLinksItPassesOnTheArgumentsAndTheUsersOptions() throws Exception {
    Files.createSymbolicLink(folder.resolve("jdk/near"), Path.of("../a project/afterimage"));
    Path link = Files.createSymbolicLink(folder.resolve("far"), folder.resolve("jdk/near"));

    Shell.Result result = finish(start(link, "show", "two words", "*", ""));

    assertThat(result.out())
        .containsSubsequence("-Xmx512m\n", "-Xmx2g\n-XX:+UseG1GC\n-jar\n")
        .doesNotContain("SerialGC")
        .endsWith("/afterimage.jar\nshow\ntwo words\n*\n\n");
  }

  private Shell.Result run() throws Exception {
    return finish(start(root.resolve("afterimage")));
  }

  private Process start(Path launcher, String... arguments) throws IOException {
    ProcessBuilder process = new ProcessBuilder(launcher.toString()).directory(folder.toFile());
    process.command().addAll(List.of(arguments));
    process.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
    process.environment().put("PATH", folder.resolve("jdk/bin") + ":" + System.getenv("PATH"));
    process.environment().put("AFTERIMAGE_JAVA_OPTS", "-Xmx2g -XX:+UseG1GC");
    return process.start();
  }

  private static Shell.Result finish(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Shell.Result(process.waitFor(), out, err);
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }
}

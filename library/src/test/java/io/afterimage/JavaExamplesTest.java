package io.afterimage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles and runs the {@code java} blocks of each page, in order, as the body of one method. It
 * has an empty {@code Path folder}, and the usual imports. What it prints must be the page's
 * comments that start with {@code // >}.
 */
class JavaExamplesTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```java\n(.*?)^```");
  private static final Pattern PRINTS = Pattern.compile("// > (.*)");
  private static final String PROGRAM =
      """
      import static io.afterimage.model.FieldType.*;
      import static io.afterimage.store.StoreBuilder.*;
      import io.afterimage.*;
      import io.afterimage.chain.*;
      import io.afterimage.error.*;
      import io.afterimage.export.*;
      import io.afterimage.model.*;
      import io.afterimage.store.*;
      import java.math.*;
      import java.nio.file.*;
      import java.time.*;
      import java.util.*;
      public class Example {
        public static void run(Path folder, java.io.PrintStream out) throws Exception {
      %s
        }
      }
      """;

  static Stream<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("..", "docs"))) {
      List<Path> all = Stream.concat(Stream.of(Path.of("..", "README.md")), docs.sorted()).toList();
      return all.stream().filter(page -> Files.isRegularFile(page) && !code(page).isEmpty());
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void thePagesJavaRunsAndPrintsWhatItSays(Path page, @TempDir Path classes, @TempDir Path folder)
      throws Exception {
    String code = code(page);
    Path source =
        Files.writeString(
            classes.resolve("Example.java"), PROGRAM.formatted(code.replace("System.out", "out")));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                errors,
                errors,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                source.toString());
    assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();

    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
      loader
          .loadClass("Example")
          .getMethod("run", Path.class, PrintStream.class)
          .invoke(null, folder, new PrintStream(printed, true, StandardCharsets.UTF_8));
    }

    assertThat(printed.toString(StandardCharsets.UTF_8).lines())
        .containsExactlyElementsOf(
            PRINTS.matcher(code).results().map(line -> line.group(1)).toList());
  }

  private static String code(Path page) {
    try {
      return BLOCK
          .matcher(Files.readString(page))
          .results()
          .map(block -> block.group(1))
          .collect(Collectors.joining());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}

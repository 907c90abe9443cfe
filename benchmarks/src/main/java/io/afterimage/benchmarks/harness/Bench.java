package io.afterimage.benchmarks.harness;

import io.afterimage.benchmarks.workload.Workload;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The settings of one call, and the means to carry them out.
 *
 * @param root the checkout
 * @param folder where the workload is
 * @param without the names of what to leave out, in lower case
 * @param javaOptions added for Afterimage's processes
 */
public record Bench(
    Path root,
    Path folder,
    BigDecimal scale,
    int runs,
    Set<String> without,
    List<String> javaOptions) {

  /** Whether this part is to run. */
  public boolean includes(String part) {
    return !without.contains(part);
  }

  /** Whether this contender is to run. */
  public boolean includes(Contender contender) {
    return includes(contender.name().toLowerCase(Locale.ROOT));
  }

  /** The workload at the chosen scale. */
  public Workload workload() throws IOException, SQLException {
    return Workload.in(folder, scale.doubleValue());
  }

  /** The workload at another scale, in a folder within the first one's. */
  public Workload workload(BigDecimal otherScale) throws IOException, SQLException {
    return Workload.in(
        folder.resolve("scale-" + otherScale.stripTrailingZeros().toPlainString()),
        otherScale.doubleValue());
  }

  /** An empty store for a contender. */
  public Trial trial(Contender contender, Workload workload, String... properties)
      throws IOException {
    return trial(contender, workload.folder(), properties);
  }

  /** The same for a workload that is just a folder. */
  public Trial trial(Contender contender, Path workload, String... properties) throws IOException {
    List<String> java = new ArrayList<>();
    java.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    java.addAll(List.of(contender.javaOptions.split(" ")));
    if (contender == Contender.AFTERIMAGE || contender == Contender.MOVER) {
      java.addAll(javaOptions);
    }
    java.addAll(List.of(properties));
    Path scratch = Files.createTempDirectory(target(), "trial");
    java.add("-Djava.io.tmpdir=" + scratch);
    java.addAll(
        List.of(
            "-cp",
            target().resolve("classes") + File.pathSeparator + classPath(contender),
            contender.mainClass));
    return new Trial(contender, java, workload, scratch);
  }

  /** The jars that a contender needs. */
  public String classPath(Contender contender) throws IOException {
    return Files.readString(target().resolve(contender.classPathFile));
  }

  Path target() {
    return root.resolve("benchmarks/target");
  }
}

package io.afterimage.benchmarks.harness;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.afterimage.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One contender's store for one run. Each call starts a fresh process on it, and closing deletes
 * it.
 */
public final class Trial implements AutoCloseable {
  private final Contender contender;
  private final List<String> java;
  private final Path workload;
  private final Path scratch;
  private final Path store;

  Trial(Contender contender, List<String> java, Path workload, Path scratch) throws IOException {
    this.contender = contender;
    this.java = java;
    this.workload = workload;
    this.scratch = scratch;
    store = Files.createDirectory(scratch.resolve("store"));
  }

  /** The folder of the store. */
  public Path store() {
    return store;
  }

  /** Runs steps in one process. */
  public Facts run(String... steps) throws IOException {
    return runAfter(List.of(), List.of(steps));
  }

  /** Runs steps in a process that has first run them on another workload and store. */
  public Facts runWarm(Workload warmUp, List<String> steps) throws IOException {
    List<String> first = new ArrayList<>();
    first.add(warmUp.folder().toString());
    first.add(Files.createDirectory(scratch.resolve("warm-up")).toString());
    first.addAll(steps);
    first.add("--");
    return runAfter(first, steps);
  }

  private Facts runAfter(List<String> first, List<String> steps) throws IOException {
    List<String> command = new ArrayList<>(java);
    command.addAll(first);
    command.addAll(List.of(workload.toString(), store.toString()));
    command.addAll(steps);
    String name = contender.title() + " (" + String.join(", ", steps) + ")";
    Facts facts = new Facts(name, execute(name, command));
    System.err.printf(
        Locale.ROOT, "%s: %.2f s%n", name, steps.stream().mapToDouble(facts::seconds).sum());
    return facts;
  }

  /** The words that run a command of the checkout's launcher on the store. */
  public List<String> command(Path root, List<String> arguments) {
    List<String> command =
        new ArrayList<>(List.of(root.resolve("afterimage").toString(), "-w", store.toString()));
    command.addAll(arguments);
    return command;
  }

  /** Runs such a command. Its seconds go by its name. */
  public Facts launch(Path root, List<String> arguments) throws IOException {
    List<String> command = command(root, arguments);
    String name = "afterimage " + arguments.get(0);
    AtomicLong peak = new AtomicLong();
    ExecutorService watcher = Executors.newSingleThreadExecutor();
    long start = System.nanoTime();
    try {
      execute(
          name, command, process -> watcher.execute(() -> PeakMemory.follow(process, peak::set)));
    } finally {
      watcher.shutdownNow();
    }
    String seconds = arguments.get(0) + "=" + (System.nanoTime() - start) / 1e9;
    return new Facts(name, peak.get() == 0 ? seconds : seconds + "\nrss=" + peak);
  }

  /** Runs any program to its end, and returns its standard output. */
  public String execute(String name, List<String> command) throws IOException {
    return execute(name, command, process -> {});
  }

  private String execute(String name, List<String> command, Consumer<ProcessHandle> started)
      throws IOException {
    Path errors = scratch.resolve("errors.txt");
    Process process =
        new ProcessBuilder(command)
            .directory(scratch.toFile())
            .redirectError(errors.toFile())
            .start();
    started.accept(process.toHandle());
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    int status = process.onExit().join().exitValue();
    if (status != 0) {
      throw new IllegalStateException(
          name + " ended with status " + status + ":\n" + output + Files.readString(errors));
    }
    return output;
  }

  /** The size of the store's files. */
  public double megabytes() throws IOException {
    try (Stream<Path> files = Files.walk(store)) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum()
          / 1e6;
    }
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}

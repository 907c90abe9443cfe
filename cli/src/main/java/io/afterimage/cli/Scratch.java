package io.afterimage.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A private temporary folder, made on first use and gone after closing or an interrupt. */
final class Scratch implements AutoCloseable {
  private final Path parent;
  private final Thread onInterrupt = new Thread(this::remove);
  private volatile @Nullable Path folder;

  Scratch(Invocation invocation) {
    parent =
        invocation
            .directory()
            .resolve(invocation.variable("TMPDIR").orElse(System.getProperty("java.io.tmpdir")));
  }

  Path folder() throws IOException {
    Path made = folder;
    if (made == null) {
      made = Files.createTempDirectory(parent, "afterimage-");
      folder = made;
      Runtime.getRuntime().addShutdownHook(onInterrupt);
    }
    return made;
  }

  @Override
  public void close() {
    if (folder != null) {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
      remove();
    }
  }

  /** Deletes a file, or a folder with all in it. Links are not followed. */
  static void deleteTree(Path root) {
    if (!Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void remove() {
    deleteTree(Objects.requireNonNull(folder));
  }
}

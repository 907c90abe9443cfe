package io.afterimage.internal.export;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.afterimage.internal.engine.Failures;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;

/** A file that is being written in a hidden folder beside its place. Closing removes the folder. */
public final class PendingFile implements AutoCloseable {
  private final Path target;
  private final Path folder;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();

  /** Makes the folder. */
  public PendingFile(Path target) throws IOException {
    this.target = target;
    this.folder = Files.createTempDirectory(target.resolveSibling("."), ".afterimage-");
  }

  /** Opens the file for UTF-8, which the caller must flush. */
  public Writer text() throws IOException {
    return closedWithThis(Files.newBufferedWriter(path()));
  }

  /** Puts the file in its place, so that a crash leaves either the old one or all of this one. */
  public void moveIntoPlace() throws IOException {
    release();
    force(path(), StandardOpenOption.WRITE);
    if (Files.exists(target)
        && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(path(), Files.getPosixFilePermissions(target));
    }
    Files.move(path(), target, StandardCopyOption.ATOMIC_MOVE);
    // Not every system lets a folder be opened.
    Failures.closeQuietly(() -> force(target.resolveSibling("."), StandardOpenOption.READ));
  }

  @Override
  public void close() {
    release();
    Failures.closeQuietly(
        () -> MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE));
  }

  Path path() {
    return folder.resolve("result");
  }

  <T extends AutoCloseable> T closedWithThis(T resource) {
    resources.push(resource);
    return resource;
  }

  private void release() {
    while (!resources.isEmpty()) {
      Failures.closeQuietly(resources.pop());
    }
  }

  private static void force(Path path, StandardOpenOption access) throws IOException {
    try (FileChannel channel = FileChannel.open(path, access)) {
      channel.force(true);
    }
  }
}

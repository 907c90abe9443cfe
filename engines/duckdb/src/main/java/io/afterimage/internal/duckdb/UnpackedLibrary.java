package io.afterimage.internal.duckdb;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The native library that DuckDB's driver unpacks for each process. The driver deletes it at exit,
 * so every killed process would leave a large file behind.
 */
final class UnpackedLibrary {
  private static final Path MAPPED_FILES = Path.of("/proc/self/maps");
  private static final AtomicBoolean UNLINKED = new AtomicBoolean();

  private UnpackedLibrary() {}

  /** Deletes this process's copy, once it is loaded. Linux names it, and keeps it while in use. */
  static void unlink() throws IOException {
    if (UNLINKED.getAndSet(true) || !Files.exists(MAPPED_FILES)) {
      return;
    }
    Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toRealPath();
    for (String mapping : Files.readAllLines(MAPPED_FILES, StandardCharsets.ISO_8859_1)) {
      String name = mapping.substring(mapping.lastIndexOf('/') + 1);
      if (name.matches("libduckdb_java\\d+\\.so")) {
        Files.deleteIfExists(temporary.resolve(name));
      }
    }
  }
}

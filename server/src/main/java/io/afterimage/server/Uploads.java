package io.afterimage.server;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bodies that wait on disk, since a load may read its file twice. */
final class Uploads {
  private static final String PREFIX = "upload-";

  private final Path folder;

  /** Removes what a killed server has left in the folder. */
  Uploads(Path folder) {
    this.folder = folder;
    try (DirectoryStream<Path> left = Files.newDirectoryStream(folder, PREFIX + "*")) {
      for (Path file : left) {
        Files.deleteIfExists(file);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  Upload begin() throws IOException {
    return new Upload(Files.createTempFile(folder, PREFIX, ""));
  }

  /** A file that is gone after closing. */
  record Upload(Path file) implements AutoCloseable {
    void receive(Call call, long limit) throws IOException {
      try (OutputStream out = Files.newOutputStream(file)) {
        call.copyBody(out, limit);
      }
    }

    @Override
    public void close() throws IOException {
      Files.deleteIfExists(file);
    }
  }
}

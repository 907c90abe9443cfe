package io.afterimage.cli;

import io.afterimage.error.StorageException;
import io.afterimage.store.FileInput.NamedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Turns arguments into files. What can be read only once is copied, as a load may read twice. */
final class InputFiles implements AutoCloseable {
  private static final String STANDARD_INPUT = "-";
  private static final Pattern DESCRIPTOR =
      Pattern.compile("/dev/(stdin|tty)|/(dev|proc/self)/fd/\\d+");

  private final Invocation invocation;
  private final Scratch scratch;

  InputFiles(Invocation invocation) {
    this.invocation = invocation;
    this.scratch = new Scratch(invocation);
  }

  List<NamedFile> all(List<String> names) {
    UsageException.throwIf(
        Collections.frequency(names, STANDARD_INPUT) > 1,
        "Standard input (-) can be read only once.");
    return names.stream().map(name -> one(name, Long.MAX_VALUE)).toList();
  }

  /** The copying of a pipe stops once it is past the limit, which the reader then refuses. */
  NamedFile one(String argument, long byteLimit) {
    String name = argument.equals(STANDARD_INPUT) ? "standard input" : argument;
    try {
      if (argument.equals(STANDARD_INPUT)) {
        return new NamedFile(copy(invocation.streams().in(), byteLimit), name);
      }
      Path path = invocation.directory().resolve(argument);
      boolean isDescriptor = DESCRIPTOR.matcher(path.toString()).matches();
      if (!isDescriptor
          && (!Files.exists(path) || Files.isRegularFile(path) || Files.isDirectory(path))) {
        return new NamedFile(path, name);
      }
      try (InputStream pipe =
          isDescriptor
              ? invocation.streams().descriptors().open(path)
              : Files.newInputStream(path)) {
        return new NamedFile(copy(pipe, byteLimit), name);
      }
    } catch (IOException failure) {
      throw new StorageException(
          "Could not copy "
              + name
              + " to a temporary file: "
              + failure
              + ".\nNothing was changed. Set TMPDIR to a folder with room, or name a file.",
          failure);
    }
  }

  private Path copy(InputStream in, long byteLimit) throws IOException {
    Path file = Files.createTempFile(scratch.folder(), "input", "");
    try (OutputStream out = Files.newOutputStream(file)) {
      byte[] buffer = new byte[1 << 16];
      long copied = 0;
      for (int read; copied <= byteLimit && (read = in.read(buffer)) >= 0; copied += read) {
        out.write(buffer, 0, read);
      }
    }
    return file;
  }

  @Override
  public void close() {
    scratch.close();
  }
}

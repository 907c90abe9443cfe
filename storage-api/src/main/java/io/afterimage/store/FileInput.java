package io.afterimage.store;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Files to load, and how to read them. Immutable: each step returns a new input. */
public final class FileInput {
  private final List<NamedFile> files;
  private Charset encoding = StandardCharsets.UTF_8;
  private List<String> ignoredColumns = List.of();

  /** A file, and what messages call it. */
  public record NamedFile(Path path, String name) {}

  private FileInput(List<NamedFile> files) {
    if (files.isEmpty()) {
      throw new RefusedException(ErrorCode.BAD_FILE, "No file was named. Name at least one.");
    }
    this.files = List.copyOf(files);
  }

  /** These files, in this order. */
  public static FileInput of(Path... paths) {
    return of(Stream.of(paths).map(path -> new NamedFile(path, path.toString())).toList());
  }

  /** These files, in this order, under names of the caller's choice. */
  public static FileInput of(List<NamedFile> files) {
    return new FileInput(files);
  }

  /** Reads text in this encoding, not UTF-8. */
  public FileInput encoding(Charset charset) {
    return with(next -> next.encoding = charset);
  }

  /** Skips these columns, which would otherwise be refused for matching no field. */
  public FileInput ignoring(String... columns) {
    return with(next -> next.ignoredColumns = List.of(columns));
  }

  /** The files, in order. */
  public List<NamedFile> files() {
    return files;
  }

  /** See {@link #encoding(Charset)}. */
  public Charset encoding() {
    return encoding;
  }

  /** See {@link #ignoring}. */
  public List<String> ignoredColumns() {
    return ignoredColumns;
  }

  private FileInput with(Consumer<FileInput> change) {
    FileInput next = new FileInput(files);
    next.encoding = encoding;
    next.ignoredColumns = ignoredColumns;
    change.accept(next);
    return next;
  }
}

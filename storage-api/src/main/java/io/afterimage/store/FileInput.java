package io.afterimage.store;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files to load, and how to read them. Immutable: each step returns a new input. */
public final class FileInput {
  private final List<NamedFile> files;
  private Charset encoding = StandardCharsets.UTF_8;
  private List<String> ignoredColumns = List.of();
  private @Nullable Character separator;
  private @Nullable Character decimalMark;
  private @Nullable DateOrder dateOrder;
  private @Nullable FileFormat format;
  private @Nullable String sheet;
  private @Nullable FixedLayout layout;
  private @Nullable String records;

  /** How to read a date whose year comes last, such as {@code 01/02/2024}. */
  public enum DateOrder {
    /** The day comes first. */
    DMY,
    /** The month comes first. */
    MDY
  }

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

  /** Splits lines at this character, whatever the header suggests. */
  public FileInput separator(char between) {
    if (between == '"' || between == '\n' || between == '\r' || Character.isSurrogate(between)) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "--separator cannot be a double quote or a line break. Name the character between cells.");
    }
    return with(next -> next.separator = between);
  }

  /** Says whether a point or a comma starts the decimal places, which settles {@code 1,234}. */
  public FileInput decimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE, "--decimal-mark is a point or a comma. Name one of the two.");
    }
    return with(next -> next.decimalMark = mark);
  }

  /** Says whether the day or the month comes first, which settles {@code 01/02/2024}. */
  public FileInput dateOrder(DateOrder order) {
    return with(next -> next.dateOrder = order);
  }

  /** Reads the files in this format, whatever their names show. */
  public FileInput format(FileFormat named) {
    return with(next -> next.format = named);
  }

  /** Reads the sheet of a workbook that has this name, or else this number, counted from 1. */
  public FileInput sheet(String nameOrNumber) {
    return with(next -> next.sheet = nameOrNumber);
  }

  /** Reads the files as fixed width, with these columns. */
  public FileInput layout(FixedLayout columns) {
    return with(next -> next.layout = columns);
  }

  /** Takes the records of JSON or XML from this path, such as {@code data/orders}. */
  public FileInput records(String path) {
    return with(next -> next.records = path);
  }

  /**
   * Sets options from their text.
   *
   * @throws RefusedException if an option does not take its value
   */
  public FileInput options(Map<FileOption, String> values) {
    FileInput input = this;
    for (Map.Entry<FileOption, String> option : values.entrySet()) {
      input = option.getKey().set(input, option.getValue());
    }
    return input;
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

  /** See {@link #separator(char)}. */
  public Optional<Character> separator() {
    return Optional.ofNullable(separator);
  }

  /** See {@link #decimalMark(char)}. */
  public Optional<Character> decimalMark() {
    return Optional.ofNullable(decimalMark);
  }

  /** See {@link #dateOrder(DateOrder)}. */
  public Optional<DateOrder> dateOrder() {
    return Optional.ofNullable(dateOrder);
  }

  /** See {@link #format(FileFormat)}. */
  public Optional<FileFormat> format() {
    return Optional.ofNullable(format);
  }

  /** See {@link #sheet(String)}. */
  public Optional<String> sheet() {
    return Optional.ofNullable(sheet);
  }

  /** See {@link #layout(FixedLayout)}. */
  public Optional<FixedLayout> layout() {
    return Optional.ofNullable(layout);
  }

  /** See {@link #records(String)}. */
  public Optional<String> records() {
    return Optional.ofNullable(records);
  }

  private FileInput with(Consumer<FileInput> change) {
    FileInput next = new FileInput(files);
    next.encoding = encoding;
    next.ignoredColumns = ignoredColumns;
    next.separator = separator;
    next.decimalMark = decimalMark;
    next.dateOrder = dateOrder;
    next.format = format;
    next.sheet = sheet;
    next.layout = layout;
    next.records = records;
    change.accept(next);
    return next;
  }
}

package io.afterimage.cli;

import io.afterimage.store.FileInput;
import io.afterimage.store.FileInput.NamedFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how files are read. */
final class FileOptions {
  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      converter = Converters.Encoding.class,
      description = "The files' encoding, such as windows-1252. Default: UTF-8.")
  private Charset encoding = StandardCharsets.UTF_8;

  @Option(
      names = "--ignore",
      paramLabel = "COLUMN",
      split = ",",
      description = "Skip these columns.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      converter = Converters.Separator.class,
      description = "What separates columns: a character, or the word tab.")
  private @Nullable Character separator;

  @Option(
      names = "--decimal-mark",
      paramLabel = "CHAR",
      description = "'.' or ',', where a number such as 1,234 leaves it open.")
  private @Nullable Character decimalMark;

  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy",
      description = "Day or month first, where a date such as 01/02/2024 leaves it open.")
  private FileInput.@Nullable DateOrder dateOrder;

  FileInput input(List<NamedFile> files) {
    FileInput input =
        FileInput.of(files).encoding(encoding).ignoring(ignored.toArray(String[]::new));
    if (separator != null) {
      input = input.separator(separator);
    }
    if (decimalMark != null) {
      input = input.decimalMark(decimalMark);
    }
    return dateOrder == null ? input : input.dateOrder(dateOrder);
  }
}

package io.afterimage.cli;

import io.afterimage.error.RefusedException;
import io.afterimage.store.FileInput;
import io.afterimage.store.FileInput.NamedFile;
import io.afterimage.store.FileOption;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say how files are read. */
final class FileOptions {
  private final Map<FileOption, String> given = new EnumMap<>(FileOption.class);

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init")
  private CommandSpec command;

  @Option(
      names = "--input-format",
      paramLabel = "NAME",
      description =
          "csv, tsv, fixed, xlsx, json, jsonl, xml or parquet. Default: what the file's name shows, else csv.")
  void format(String name) {
    set(FileOption.FORMAT, "--input-format", name);
  }

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The files' encoding, such as windows-1252. Default: UTF-8.")
  void encoding(String name) {
    set(FileOption.ENCODING, "--encoding", name);
  }

  @Option(
      names = "--ignore",
      paramLabel = "COLUMN",
      split = ",",
      description = "Skip these columns.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      description = "What separates columns: a character, or the word tab.")
  void separator(String character) {
    set(FileOption.SEPARATOR, "--separator", character);
  }

  @Option(
      names = "--decimal-mark",
      paramLabel = "CHAR",
      description = "'.' or ',', where a number such as 1,234 leaves it open.")
  void decimalMark(String character) {
    set(FileOption.DECIMAL_MARK, "--decimal-mark", character);
  }

  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy",
      description = "Day or month first, where a date such as 01/02/2024 leaves it open.")
  void dateOrder(String order) {
    set(FileOption.DATE_ORDER, "--date-order", order);
  }

  @Option(
      names = "--sheet",
      paramLabel = "NAME",
      description = "The sheet of a workbook, by name or number. Default: the one that fits.")
  void sheet(String name) {
    set(FileOption.SHEET, "--sheet", name);
  }

  @Option(
      names = "--layout",
      paramLabel = "COLUMNS",
      description = "The columns of a fixed-width file: id:6,name:20 or id:1-6,name:7-26.")
  void layout(String columns) {
    set(FileOption.LAYOUT, "--layout", columns);
  }

  @Option(
      names = "--records",
      paramLabel = "PATH",
      description = "Where the records of JSON or XML stand, such as data/orders.")
  void records(String path) {
    set(FileOption.RECORDS, "--records", path);
  }

  FileInput input(List<NamedFile> files) {
    return FileInput.of(files).options(given).ignoring(ignored.toArray(String[]::new));
  }

  private void set(FileOption option, String spelling, String value) {
    try {
      option.check(value);
    } catch (RefusedException refusal) {
      throw new ParameterException(
          command.commandLine(),
          "Invalid value for option '" + spelling + "': " + refusal.getMessage(),
          refusal);
    }
    given.put(option, value);
  }
}

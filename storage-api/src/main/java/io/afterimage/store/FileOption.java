package io.afterimage.store;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.Names;
import io.afterimage.store.FileInput.DateOrder;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options of a {@link FileInput} as text, which is how commands and model files give them. */
public enum FileOption {
  /** {@link FileInput#format(FileFormat)}. */
  FORMAT,
  /** {@link FileInput#encoding(Charset)}. */
  ENCODING,
  /** {@link FileInput#separator(char)}: a character, or the word tab. */
  SEPARATOR,
  /** {@link FileInput#decimalMark(char)}. */
  DECIMAL_MARK,
  /** {@link FileInput#dateOrder(DateOrder)}. */
  DATE_ORDER,
  /** {@link FileInput#sheet(String)}. */
  SHEET,
  /** {@link FileInput#layout(FixedLayout)}. */
  LAYOUT,
  /** {@link FileInput#records(String)}. */
  RECORDS,
  /** {@link FileInput#ignoring}: headings with commas between them. */
  IGNORE;

  /** Its key in a model file, such as {@code decimal_mark}. */
  public String key() {
    return Names.fold(name());
  }

  /** The option with this key. */
  public static Optional<FileOption> ofKey(String key) {
    return Stream.of(values()).filter(option -> option.key().equals(key)).findFirst();
  }

  /**
   * Tries a value before there is a file to read.
   *
   * @throws RefusedException if {@link FileInput#options(Map)} would refuse it
   */
  public void check(String value) {
    set(FileInput.of(Path.of("")), value);
  }

  FileInput set(FileInput input, String value) {
    return switch (this) {
      case FORMAT -> input.format(format(value));
      case ENCODING -> input.encoding(charset(value));
      case SEPARATOR -> input.separator(separator(value));
      case DECIMAL_MARK -> input.decimalMark(character(value, "a point or a comma"));
      case DATE_ORDER -> input.dateOrder(dateOrder(value));
      case SHEET -> input.sheet(value);
      case LAYOUT -> input.layout(FixedLayout.parse(value));
      case RECORDS -> input.records(value);
      case IGNORE -> input.ignoring(value.split(",", -1));
    };
  }

  private static FileFormat format(String value) {
    String all =
        Stream.of(FileFormat.values()).map(FileFormat::spelling).collect(Collectors.joining(", "));
    return FileFormat.named(value).orElseThrow(() -> refusal(value, "one of " + all));
  }

  private static Charset charset(String value) {
    try {
      return Charset.forName(value);
    } catch (IllegalArgumentException unknown) {
      throw refusal(value, "an encoding: give a name such as windows-1252 or UTF-16");
    }
  }

  private static char separator(String value) {
    return value.equalsIgnoreCase("tab") || value.equals("\\t")
        ? '\t'
        : character(value, "one character or the word tab");
  }

  private static char character(String value, String wanted) {
    if (value.length() != 1) {
      throw refusal(value, wanted);
    }
    return value.charAt(0);
  }

  private static DateOrder dateOrder(String value) {
    return Stream.of(DateOrder.values())
        .filter(order -> order.name().equalsIgnoreCase(value))
        .findFirst()
        .orElseThrow(() -> refusal(value, "DMY or MDY"));
  }

  private static RefusedException refusal(String value, String wanted) {
    return new RefusedException(ErrorCode.NOT_APPLICABLE, "'" + value + "' is not " + wanted + ".");
  }
}

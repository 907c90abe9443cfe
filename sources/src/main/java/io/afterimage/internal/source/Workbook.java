package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;

/**
 * An Excel workbook that is whole and within the limits.
 *
 * @param styled whether it has cell formats at all
 * @param uncomputed whether its writer left the formulas for Excel to compute
 */
record Workbook(InputFile file, boolean styled, boolean uncomputed) {
  /** The reader holds a workbook's shared texts, at up to three times their size in the file. */
  private static final int HEAP_SHARES = 4;

  private static final int SETTINGS_BYTES = 1 << 22;
  private static final Pattern UNCOMPUTED = Pattern.compile("fullCalcOnLoad=.(1|true)");

  /** Unpacks every part once, as the sizes that an archive states need not be true. */
  static Workbook of(InputFile file) {
    Expansion expansion = new Expansion(file.size());
    boolean styled = false;
    boolean uncomputed = false;
    try (ZipFile archive = new ZipFile(file.path().toFile())) {
      for (ZipEntry part : Collections.list(archive.entries())) {
        CRC32 sum = new CRC32();
        try (InputStream bytes =
            expansion.watch(new CheckedInputStream(archive.getInputStream(part), sum))) {
          if (part.getName().endsWith("workbook.xml")) {
            String settings = new String(bytes.readNBytes(SETTINGS_BYTES), StandardCharsets.UTF_8);
            uncomputed = UNCOMPUTED.matcher(settings).find();
          }
          long size = bytes.transferTo(OutputStream.nullOutputStream());
          if (part.getName().endsWith("sharedStrings.xml")) {
            checkRoom(file, size);
          }
        }
        if (sum.getValue() != part.getCrc()) {
          throw new ZipException(part.getName() + " is damaged");
        }
        styled |= Pattern.matches("(?i).*styles?\\d*\\.xml", part.getName());
      }
    } catch (IOException failure) {
      throw file.unreadable(failure);
    }
    return new Workbook(file, styled, uncomputed);
  }

  ReadableWorkbook open() {
    try {
      return new ReadableWorkbook(file.path().toFile(), new ReadingOptions(styled, true));
    } catch (IOException | RuntimeException failure) {
      throw unreadable(file.name(), failure);
    }
  }

  List<Sheet> sheets() {
    try (ReadableWorkbook workbook = open()) {
      return workbook.getSheets().toList();
    } catch (IOException failure) {
      throw file.unreadable(failure);
    }
  }

  /** The reader meets a damaged workbook with unchecked exceptions of many kinds. */
  static RefusedException unreadable(String place, Exception failure) {
    String complaint = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    return new Misfit(
            "this cannot be read as an .xlsx workbook: " + Misfit.shown(complaint),
            "Save it as an ordinary Excel workbook, not a strict, binary or OpenDocument one")
        .at(place, ErrorCode.BAD_FILE);
  }

  private static void checkRoom(InputFile file, long textBytes) {
    if (textBytes > Runtime.getRuntime().maxMemory() / HEAP_SHARES) {
      throw file.refusal(
          "its different texts take " + textBytes / 1_000_000 + " MB, over a quarter of the heap",
          "Save the sheet as CSV, or give Java more heap with -Xmx");
    }
  }
}

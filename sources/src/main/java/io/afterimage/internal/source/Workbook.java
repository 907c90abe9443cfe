package io.afterimage.internal.source;

import com.google.common.io.CountingInputStream;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;

/**
 * An Excel workbook that is whole and within the limits.
 *
 * @param content the file, or a temporary copy of it that the reader can take
 * @param styled whether it has cell formats at all
 * @param uncomputed whether its writer left the formulas for Excel to compute
 */
record Workbook(InputFile file, File content, boolean styled, boolean uncomputed) {
  /** The reader holds a workbook's shared texts, at up to three times their size in the file. */
  private static final int HEAP_SHARES = 4;

  private static final int SETTINGS_BYTES = 1 << 22;
  private static final Pattern UNCOMPUTED = Pattern.compile("fullCalcOnLoad=.(1|true)");

  /** Unpacks every part once, as the sizes that an archive states need not be true. */
  static Workbook of(InputFile file) {
    Expansion expansion = new Expansion(file.size());
    boolean styled = false;
    boolean uncomputed = false;
    Set<String> awkward = new HashSet<>();
    try (ZipFile archive = new ZipFile(file.path().toFile())) {
      for (ZipEntry part : Collections.list(archive.entries())) {
        String name = part.getName();
        if (scan(file, archive, part, expansion)) {
          awkward.add(name);
        }
        if (name.endsWith("workbook.xml")) {
          try (InputStream bytes = archive.getInputStream(part)) {
            String settings = new String(bytes.readNBytes(SETTINGS_BYTES), StandardCharsets.UTF_8);
            uncomputed = UNCOMPUTED.matcher(settings).find();
          }
        }
        styled |= Pattern.matches("(?i).*styles?\\d*\\.xml", name);
      }
      Workbook workbook = new Workbook(file, file.path().toFile(), styled, uncomputed);
      return awkward.isEmpty() ? workbook : workbook.repacked(archive, awkward);
    } catch (IOException failure) {
      throw file.unreadable(failure);
    }
  }

  /** Checks a part, and says whether it needs {@link Repacking}. */
  private static boolean scan(InputFile file, ZipFile archive, ZipEntry part, Expansion expansion)
      throws IOException {
    CRC32 sum = new CRC32();
    try (CountingInputStream bytes =
        new CountingInputStream(
            expansion.watch(new CheckedInputStream(archive.getInputStream(part), sum)))) {
      boolean awkward = Repacking.isNeeded(bytes);
      if (sum.getValue() != part.getCrc()) {
        throw new ZipException(part.getName() + " is damaged");
      }
      if (part.getName().endsWith("sharedStrings.xml")) {
        checkRoom(file, bytes.getCount());
      }
      return awkward && part.getName().endsWith(".xml");
    }
  }

  /** A file that may be read again at any time is never closed, so the copy goes with it. */
  private Workbook repacked(ZipFile archive, Set<String> parts) throws IOException {
    File copy = Files.createTempFile("afterimage-workbook", ".xlsx").toFile();
    copy.deleteOnExit();
    Workbook repacked = new Workbook(file, copy, styled, uncomputed);
    Copies.CLEANER.register(repacked, copy::delete);
    try {
      Repacking.copy(archive, parts, copy.toPath());
      return repacked;
    } catch (XMLStreamException failure) {
      throw unreadable(file.name(), failure);
    } finally {
      Reference.reachabilityFence(repacked);
    }
  }

  /** Starts its thread with the first copy. */
  private static final class Copies {
    static final Cleaner CLEANER = Cleaner.create();
  }

  ReadableWorkbook open() {
    try {
      return new ReadableWorkbook(content, new ReadingOptions(styled, true));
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
            "Save it as an ordinary Excel workbook, not a binary or OpenDocument one")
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

package io.afterimage.internal.migration;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import io.afterimage.internal.engine.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One Parquet file with some rows of a table.
 *
 * @param checksum of the rows as the sender held them; see {@link Tally}
 * @param crc32c of the file's bytes
 */
record Piece(String file, long rows, String checksum, String crc32c) {
  /** The names of such files, none of which leads out of its folder. */
  static final Pattern NAME = Pattern.compile("\\w+\\.\\d+\\.\\d+\\.parquet");

  Piece {
    if (!NAME.matcher(file).matches() || !checksum.matches("[0-9a-f]{16}")) {
      throw new IllegalArgumentException("a file's name or checksum is misspelt");
    }
  }

  static Piece of(Path file, Tally tally) {
    return new Piece(file.getFileName().toString(), tally.rows(), tally.hex(), crcOf(file));
  }

  static String crcOf(Path file) {
    try {
      return MoreFiles.asByteSource(file).hash(Hashing.crc32c()).toString();
    } catch (IOException failure) {
      throw Failures.of(failure);
    }
  }

  static Tally total(List<Piece> pieces) {
    return pieces.stream().map(Piece::tally).reduce(Tally.NONE, Tally::plus);
  }

  Tally tally() {
    return new Tally(rows, HexFormat.fromHexDigitsToLong(checksum));
  }
}

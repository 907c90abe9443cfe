package io.afterimage.internal.migration;

import java.util.HexFormat;

/**
 * The count and the checksum of some rows. The checksum is the sum of a hash of each row's values,
 * so it depends on neither their order nor the engine, and those of two parts add up.
 */
record Tally(long rows, long checksum) {
  static final Tally NONE = new Tally(0, 0);

  Tally plus(Tally other) {
    return new Tally(rows + other.rows, checksum + other.checksum);
  }

  String hex() {
    return HexFormat.of().toHexDigits(checksum);
  }

  @Override
  public String toString() {
    return rows + " rows with the checksum " + hex();
  }
}

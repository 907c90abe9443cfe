package io.afterimage.internal.migration;

import io.afterimage.internal.engine.Block;
import io.afterimage.internal.engine.Blocks;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;
import org.jooq.Select;

/**
 * Tallies blocks of rows. Manifests hold its checksums, so its hash is part of the stored format.
 */
final class Tallier {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
  private static final long EMPTY = 0x5851F42D4C957F2DL;

  private long rows;
  private long checksum;
  private long weight;
  private long largestRow;

  /** Tallies all rows of a query. */
  static Tallier over(Session session, Select<?> query, List<Column> columns) {
    Tallier all = new Tallier();
    try (Blocks blocks = session.dialect().bulk().read(session, query, Column.types(columns))) {
      for (Block block = blocks.next(); block != null; block = blocks.next()) {
        all.add(block);
      }
    }
    return all;
  }

  void add(Block block) {
    int size = block.size();
    for (int row = 0; row < size; row++) {
      long hash = 0;
      for (int column = 0; column < block.width(); column++) {
        if (block.isEmpty(row, column)) {
          hash = mix(~hash, EMPTY);
        } else if (block.isPacked(column)) {
          hash = mix(hash + 1, block.number(row, column));
        } else {
          hash = mix(hash, block.bytes(), block.start(row, column), block.length(row, column));
        }
      }
      checksum += mix(hash, 0);
    }
    rows += size;
    weight += block.weight();
    largestRow = Math.max(largestRow, block.weight() / size);
  }

  Tally tally() {
    return new Tally(rows, checksum);
  }

  /** See {@link Block#weight}. */
  long weight() {
    return weight;
  }

  /** The weight of a row in the block where rows weigh most. */
  long largestRow() {
    return largestRow;
  }

  private static long mix(long before, byte[] bytes, int start, int length) {
    long hash = mix(before + 1, length);
    for (int at = 0; at < length; at += Long.BYTES) {
      int beyond = Math.max(0, at + Long.BYTES - length);
      hash = mix(hash, (long) LONGS.get(bytes, start + at) << beyond * Byte.SIZE);
    }
    return hash;
  }

  private static long mix(long hash, long value) {
    long mixed = (hash * MULTIPLIER ^ value) * MULTIPLIER;
    return mixed ^ mixed >>> 32;
  }
}

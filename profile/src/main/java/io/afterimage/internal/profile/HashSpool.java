package io.afterimage.internal.profile;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * A temporary file with a hash for each row in each lane. A block of rows holds lane after lane, so
 * that a scan reads only the lanes that it needs.
 */
final class HashSpool implements AutoCloseable {
  /** The hash of no value. */
  static final long EMPTY = 0;

  private static final int BLOCK_ROWS = 2048;
  private static final int LANE_BYTES = BLOCK_ROWS * Long.BYTES;

  private final List<ByteBuffer> lanes = new ArrayList<>();
  private final FileChannel file;
  private long rows;

  HashSpool() {
    try {
      file =
          FileChannel.open(
              Files.createTempFile("afterimage-profile", ""), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Spreads bits evenly, one to one: the finalizer of SplitMix64. */
  static long spread(long bits) {
    long z = bits + 0x9e3779b97f4a7c15L;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    z ^= z >>> 31;
    return z == EMPTY ? 1 : z;
  }

  /** Adds a lane, before the first row. */
  int newLane() {
    lanes.add(ByteBuffer.allocate(LANE_BYTES).order(ByteOrder.nativeOrder()));
    return lanes.size() - 1;
  }

  void put(int lane, long hash) {
    lanes.get(lane).putLong(hash);
  }

  void endRow() {
    if (++rows % BLOCK_ROWS == 0) {
      writeBlock();
    }
  }

  /** Ends the writing. */
  void finish() {
    writeBlock();
  }

  long rows() {
    return rows;
  }

  /**
   * Gives the hash of each of the first rows, combined if there are several lanes, for as long as
   * the visitor answers true.
   *
   * @return whether it always did
   */
  boolean scan(List<Integer> chosen, long firstRows, LongPredicate visitor) {
    long[] hashes = new long[BLOCK_ROWS];
    for (long start = 0; start < firstRows; start += BLOCK_ROWS) {
      for (int n = 0; n < chosen.size(); n++) {
        ByteBuffer lane = read(start / BLOCK_ROWS, chosen.get(n));
        for (int i = 0; i < BLOCK_ROWS; i++) {
          hashes[i] = n == 0 ? lane.getLong() : spread(spread(hashes[i]) ^ lane.getLong());
        }
      }
      for (int i = 0; i < Math.min(BLOCK_ROWS, firstRows - start); i++) {
        if (!visitor.test(hashes[i])) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void writeBlock() {
    try {
      for (ByteBuffer lane : lanes) {
        lane.clear();
        while (lane.hasRemaining()) {
          file.write(lane);
        }
        lane.clear();
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private ByteBuffer read(long block, int lane) {
    ByteBuffer bytes = lanes.get(lane).clear();
    long start = (block * lanes.size() + lane) * LANE_BYTES;
    try {
      while (bytes.hasRemaining()) {
        if (file.read(bytes, start + bytes.position()) < 0) {
          throw new EOFException();
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return bytes.flip();
  }
}

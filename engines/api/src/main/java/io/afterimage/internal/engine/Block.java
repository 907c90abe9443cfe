package io.afterimage.internal.engine;

import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some rows between two engines, with no object for any value. A value is a number by {@link
 * Packing}, or else bytes: a text's UTF-8, or a wide decimal's plain spelling. It is refilled.
 */
public final class Block implements Rows {
  private static final int MOST_VALUES = 1 << 16;
  private static final int MOST_BYTES = 4 << 20;

  private final FieldType[] types;
  private final boolean[] packed;

  /** Row after row. For bytes, where they start and how many they are. */
  private final long[] values = new long[MOST_VALUES];

  private final boolean[] empty = new boolean[MOST_VALUES];
  private byte[] bytes = new byte[1 << 12];
  private int filled;
  private int used;

  /** No rows yet. */
  public Block(List<FieldType> types) {
    this.types = types.toArray(FieldType[]::new);
    this.packed = new boolean[this.types.length];
    for (int column = 0; column < packed.length; column++) {
      packed[column] = Packing.fits(this.types[column]);
    }
  }

  /** Makes it empty. */
  public void clear() {
    filled = 0;
    used = 0;
  }

  /** Whether another row should follow. Its values are added in the order of the columns. */
  public boolean hasRoom() {
    return filled + types.length <= MOST_VALUES && used < MOST_BYTES;
  }

  /** Adds a NULL. */
  public void addEmpty() {
    empty[filled++] = true;
  }

  /** Adds a packed value. */
  public void add(long number) {
    empty[filled] = false;
    values[filled++] = number;
  }

  /** Adds bytes from a buffer, whose position stays. */
  public void add(ByteBuffer from, int start, int length) {
    if (used + length + Long.BYTES > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (used + length + Long.BYTES));
    }
    from.get(start, bytes, used, length);
    add((long) used << Integer.SIZE | length);
    used += length;
  }

  /** Adds a value in the class of its column's type. */
  public void addObject(@Nullable Object value) {
    int column = filled % types.length;
    if (value == null) {
      addEmpty();
    } else if (packed[column]) {
      add(Packing.pack(value, types[column]));
    } else {
      byte[] spelt = Dialect.spell(value).getBytes(StandardCharsets.UTF_8);
      add(ByteBuffer.wrap(spelt), 0, spelt.length);
    }
  }

  /** How many columns there are. */
  public int width() {
    return types.length;
  }

  /** The type of a column. */
  public FieldType type(int column) {
    return types[column];
  }

  /** Whether a column holds numbers, and not bytes. */
  public boolean isPacked(int column) {
    return packed[column];
  }

  /** Whether a value is NULL. */
  public boolean isEmpty(int row, int column) {
    return empty[row * types.length + column];
  }

  /** A packed value. */
  public long number(int row, int column) {
    return values[row * types.length + column];
  }

  /** Where a value starts in {@link #bytes}. */
  public int start(int row, int column) {
    return (int) (number(row, column) >>> Integer.SIZE);
  }

  /** How many bytes a value has. */
  public int length(int row, int column) {
    return (int) number(row, column);
  }

  /** The bytes of all values. A long's worth can be read past the end of any. */
  public byte[] bytes() {
    return bytes;
  }

  /** About how much memory the rows take in an engine. */
  public long weight() {
    return used + 16L * filled;
  }

  @Override
  public int size() {
    return filled / types.length;
  }

  @Override
  public @Nullable Object get(int row, int column) {
    if (isEmpty(row, column)) {
      return null;
    }
    if (packed[column]) {
      return Packing.unpack(number(row, column), types[column]);
    }
    String text =
        new String(bytes, start(row, column), length(row, column), StandardCharsets.UTF_8);
    return types[column].isText() ? text : new BigDecimal(text);
  }
}

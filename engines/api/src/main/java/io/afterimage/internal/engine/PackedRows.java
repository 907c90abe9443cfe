package io.afterimage.internal.engine;

import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows held by column, numbers and dates as plain longs. Packing a row while it is in the
 * processor's cache lets its objects die young, and leaves a columnar engine little to do but copy.
 */
public final class PackedRows implements Rows {
  /** The rows of a full page, which is what DuckDB takes at once. */
  public static final int PAGE_ROWS = 2048;

  private static final int FIRST_CAPACITY = 16;
  private static final int OBJECT_BYTES = 16;

  private final FieldType[] types;
  private final List<Values[]> pages = new ArrayList<>();
  private Values[] page = new Values[0];
  private int capacity;
  private int filled;
  private int size;
  private long bytes;

  /** One column of one page. */
  public static final class Values {
    private final FieldType type;
    private final boolean numeric;
    private final BitSet nulls = new BitSet(0);
    private long[] numbers = new long[0];
    private @Nullable Object[] objects = new Object[0];

    private Values(FieldType type) {
      this.type = type;
      this.numeric = Packing.fits(type);
    }

    /** Whether the values are {@link #numbers}, and not {@link #objects}. */
    public boolean isNumeric() {
      return numeric;
    }

    /** The values by {@link Packing}. */
    public long[] numbers() {
      return numbers;
    }

    /** Texts, and decimals too wide for a long. */
    public @Nullable Object[] objects() {
      return objects;
    }

    /** The rows that are empty. */
    public BitSet nulls() {
      return nulls;
    }

    private void resize(int rows) {
      if (numeric) {
        numbers = Arrays.copyOf(numbers, rows);
      } else {
        objects = Arrays.copyOf(objects, rows);
      }
    }
  }

  /** No rows yet. */
  public PackedRows(List<Column> columns) {
    this.types = columns.stream().map(Column::type).toArray(FieldType[]::new);
  }

  /** These rows, packed unless they are already. */
  public static PackedRows of(List<Column> columns, Rows rows) {
    if (rows instanceof PackedRows packed) {
      return packed;
    }
    PackedRows packed = new PackedRows(columns);
    for (int row = 0; row < rows.size(); row++) {
      packed.beginRow();
      for (int column = 0; column < columns.size(); column++) {
        packed.set(column, rows.get(row, column));
      }
    }
    return packed;
  }

  /** Adds a row, each of whose columns must then be set once. */
  public void beginRow() {
    if (filled == capacity) {
      grow();
    }
    filled++;
    size++;
    bytes += (long) Long.BYTES * types.length;
  }

  /** Sets a value of the last row, given in the class of its column's type. */
  public void set(int column, @Nullable Object value) {
    Values values = page[column];
    if (value == null) {
      values.nulls.set(filled - 1);
    } else if (values.numeric) {
      values.numbers[filled - 1] = Packing.pack(value, values.type);
    } else {
      values.objects[filled - 1] = value;
      bytes += value instanceof String text ? 2L * text.length() + OBJECT_BYTES : 4 * OBJECT_BYTES;
    }
  }

  /** Sets a whole number of the last row. */
  public void setWhole(int column, long value) {
    page[column].numbers[filled - 1] = value;
  }

  /** Roughly the heap that the rows hold. */
  public long bytes() {
    return bytes;
  }

  /** One column of the {@link #PAGE_ROWS} rows from a multiple of that number on. */
  public Values values(int firstRow, int column) {
    return pages.get(firstRow / PAGE_ROWS)[column];
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public @Nullable Object get(int row, int column) {
    Values values = values(row, column);
    int at = row % PAGE_ROWS;
    if (!values.numeric) {
      return values.objects[at];
    }
    return values.nulls.get(at) ? null : Packing.unpack(values.numbers[at], values.type);
  }

  /** The first page starts small, since most loads are. */
  private void grow() {
    if (filled % PAGE_ROWS == 0) {
      page = Stream.of(types).map(Values::new).toArray(Values[]::new);
      pages.add(page);
      filled = 0;
    }
    capacity = Math.min(PAGE_ROWS, Math.max(FIRST_CAPACITY, 4 * size));
    for (Values values : page) {
      values.resize(capacity);
    }
  }
}

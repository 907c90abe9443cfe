package io.afterimage.internal.postgresql;

import io.afterimage.internal.engine.Block;
import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Objects;
import org.postgresql.util.ByteConverter;

/** The values of a binary COPY: each one's length, or -1 for NULL, and then its bytes. */
final class CopyFormat {
  /** The signature, no flags and no extension. */
  static final byte[] HEADER =
      Arrays.copyOf("PGCOPY\n\377\r\n".getBytes(StandardCharsets.ISO_8859_1), 19);

  /** In place of a row's number of columns. */
  static final short END = -1;

  /** The most that a value takes besides its text. */
  static final int VALUE_BYTES = 40;

  private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
  private static final long EPOCH_MICROS = EPOCH_DAY * 86_400_000_000L;
  private static final int BASE = 10_000;
  private static final int BASE_DIGITS = 4;
  private static final int[] POWERS = {1, 10, 100, 1_000};
  private static final short NEGATIVE = 0x4000;

  /** A number of so many digits still fits a long when it is padded to whole groups. */
  private static final int SHORT_NUMBER = 15;

  private CopyFormat() {}

  static void put(ByteBuffer out, Block rows, int row, int column) {
    if (rows.isEmpty(row, column)) {
      out.putInt(-1);
      return;
    }
    FieldType type = rows.type(column);
    long value = rows.number(row, column);
    switch (type.kind()) {
      case CODE, TEXT ->
          out.putInt(rows.length(row, column))
              .put(rows.bytes(), rows.start(row, column), rows.length(row, column));
      case INTEGER -> out.putInt(Integer.BYTES).putInt((int) value);
      case BIGINT, DOUBLE -> out.putInt(Long.BYTES).putLong(value);
      case BOOLEAN -> out.putInt(1).put((byte) value);
      case DATE -> out.putInt(Integer.BYTES).putInt((int) (value - EPOCH_DAY));
      case TIMESTAMP -> out.putInt(Long.BYTES).putLong(value - EPOCH_MICROS);
      case DECIMAL -> {
        if (type.size() <= SHORT_NUMBER) {
          putDecimal(out, value, type.scale());
        } else {
          byte[] number =
              ByteConverter.numeric((BigDecimal) Objects.requireNonNull(rows.get(row, column)));
          out.putInt(number.length).put(number);
        }
      }
    }
  }

  static void take(ByteBuffer in, Block to, FieldType type) {
    int length = in.getInt();
    if (length < 0) {
      to.addEmpty();
      return;
    }
    int at = in.position();
    in.position(at + length);
    switch (type.kind()) {
      case CODE, TEXT -> to.add(in, at, length);
      case INTEGER -> to.add(in.getInt(at));
      case BIGINT, DOUBLE -> to.add(in.getLong(at));
      case BOOLEAN -> to.add(in.get(at));
      case DATE -> to.add(in.getInt(at) + EPOCH_DAY);
      case TIMESTAMP -> to.add(in.getLong(at) + EPOCH_MICROS);
      case DECIMAL -> {
        if (type.size() <= SHORT_NUMBER) {
          to.add(decimal(in, at, type.scale()));
        } else {
          BigDecimal number = (BigDecimal) ByteConverter.numeric(in.array(), at, length);
          to.addObject(number.setScale(type.scale(), RoundingMode.UNNECESSARY));
        }
      }
    }
  }

  /**
   * A number is groups of four digits: how many, the weight of the first, the sign, the scale, the
   * groups. The driver's own conversion goes through BigInteger, which short ones can spare.
   */
  private static void putDecimal(ByteBuffer out, long units, int scale) {
    int padding = -scale & (BASE_DIGITS - 1);
    long digits = Math.abs(units) * POWERS[padding];
    int groups = 0;
    for (long rest = digits; rest > 0; rest /= BASE) {
      groups++;
    }
    out.putInt((4 + groups) * Short.BYTES)
        .putShort((short) groups)
        .putShort((short) (groups - 1 - (scale + padding) / BASE_DIGITS))
        .putShort(units < 0 ? NEGATIVE : 0)
        .putShort((short) scale);
    int end = out.position() + groups * Short.BYTES;
    for (int at = end - Short.BYTES; digits > 0; digits /= BASE, at -= Short.BYTES) {
      out.putShort(at, (short) (digits % BASE));
    }
    out.position(end);
  }

  /** The server leaves out the groups of zeros at either end. */
  private static long decimal(ByteBuffer in, int at, int scale) {
    int padding = -scale & (BASE_DIGITS - 1);
    int sent = in.getShort(at);
    int groups = in.getShort(at + Short.BYTES) + 1 + (scale + padding) / BASE_DIGITS;
    long digits = 0;
    for (int group = 0; group < groups; group++) {
      digits = digits * BASE + (group < sent ? in.getShort(at + (4 + group) * Short.BYTES) : 0);
    }
    return (in.getShort(at + 2 * Short.BYTES) == NEGATIVE ? -digits : digits) / POWERS[padding];
  }
}

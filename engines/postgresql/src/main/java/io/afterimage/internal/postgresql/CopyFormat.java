package io.afterimage.internal.postgresql;

import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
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
  private static final long EPOCH_SECOND = EPOCH_DAY * 86_400;
  private static final long MICROS = 1_000_000;
  private static final int BASE = 10_000;
  private static final int BASE_DIGITS = 4;
  private static final int[] POWERS = {1, 10, 100, 1_000};
  private static final short NEGATIVE = 0x4000;

  /** A number of so many digits still fits a long when it is padded to whole groups. */
  private static final int SHORT_NUMBER = 15;

  private CopyFormat() {}

  static void put(ByteBuffer out, @Nullable Object value, FieldType type) {
    if (value == null) {
      out.putInt(-1);
      return;
    }
    switch (type.kind()) {
      case CODE, TEXT -> putBytes(out, ((String) value).getBytes(StandardCharsets.UTF_8));
      case INTEGER -> out.putInt(Integer.BYTES).putInt((Integer) value);
      case BIGINT -> out.putInt(Long.BYTES).putLong((Long) value);
      case DOUBLE -> out.putInt(Double.BYTES).putDouble((Double) value);
      case BOOLEAN -> out.putInt(1).put((byte) ((Boolean) value ? 1 : 0));
      case DATE ->
          out.putInt(Integer.BYTES).putInt((int) (((LocalDate) value).toEpochDay() - EPOCH_DAY));
      case TIMESTAMP -> {
        Instant time = (Instant) value;
        out.putInt(Long.BYTES)
            .putLong((time.getEpochSecond() - EPOCH_SECOND) * MICROS + time.getNano() / 1_000);
      }
      case DECIMAL -> putDecimal(out, (BigDecimal) value, type.scale());
    }
  }

  static @Nullable Object get(ByteBuffer in, FieldType type) {
    int length = in.getInt();
    if (length < 0) {
      return null;
    }
    int at = in.position();
    in.position(at + length);
    return switch (type.kind()) {
      case CODE, TEXT -> new String(in.array(), at, length, StandardCharsets.UTF_8);
      case INTEGER -> in.getInt(at);
      case BIGINT -> in.getLong(at);
      case DOUBLE -> in.getDouble(at);
      case BOOLEAN -> in.get(at) != 0;
      case DATE -> LocalDate.ofEpochDay(in.getInt(at) + EPOCH_DAY);
      case TIMESTAMP -> Instant.ofEpochSecond(EPOCH_SECOND).plus(in.getLong(at), ChronoUnit.MICROS);
      case DECIMAL -> getDecimal(in, at, length).setScale(type.scale(), RoundingMode.UNNECESSARY);
    };
  }

  private static void putBytes(ByteBuffer out, byte[] bytes) {
    out.putInt(bytes.length).put(bytes);
  }

  /**
   * A number is groups of four digits: how many, the weight of the first, the sign, the scale, the
   * groups. The driver's own conversion goes through BigInteger, which short ones can spare.
   */
  private static void putDecimal(ByteBuffer out, BigDecimal number, int scale) {
    if (number.precision() > SHORT_NUMBER) {
      putBytes(out, ByteConverter.numeric(number));
      return;
    }
    long units = number.scaleByPowerOfTen(scale).longValueExact();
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

  private static BigDecimal getDecimal(ByteBuffer in, int at, int length) {
    int groups = in.getShort(at);
    if (groups * BASE_DIGITS > SHORT_NUMBER + 1) {
      return (BigDecimal) ByteConverter.numeric(in.array(), at, length);
    }
    long digits = 0;
    for (int group = 0; group < groups; group++) {
      digits = digits * BASE + in.getShort(at + (4 + group) * Short.BYTES);
    }
    int weight = in.getShort(at + Short.BYTES);
    boolean negative = in.getShort(at + 2 * Short.BYTES) == NEGATIVE;
    return BigDecimal.valueOf(negative ? -digits : digits, (groups - 1 - weight) * BASE_DIGITS);
  }
}

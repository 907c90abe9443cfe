package io.afterimage.internal.source;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;

/**
 * Recognises values in the one spelling that every parser reads alike, without making them.
 *
 * <p>Each method takes the position of a value's first byte and returns the position after its
 * last, or {@link #DOUBT}. A line feed must follow somewhere, and {@link #OVERREAD} bytes after it.
 */
final class CleanCells {
  static final int DOUBT = -1;
  static final int OVERREAD = 32;

  /** A one in each of a word's eight bytes. */
  static final long EACH = 0x0101010101010101L;

  static final long HIGH_BITS = EACH << 7;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ZEROS = '0' * EACH;
  private static final long ABOVE_NINE = 0x76 * EACH;
  private static final long YEAR_AND_MONTH = pattern("0000-00-");
  private static final long YEAR_AND_MONTH_GAPS = 0xff0000ff00000000L;
  private static final long CLOCK = pattern("00:00:00");
  private static final long CLOCK_GAPS = 0x0000ff0000ff0000L;
  private static final long TRUE = pattern("true\0\0\0\0");
  private static final long FALSE = pattern("false\0\0\0");

  private CleanCells() {}

  /** Eight bytes, the first of them lowest. */
  static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  /** Any number of digits, none included. */
  static int digits(byte[] bytes, int start) {
    for (int at = start; ; at += Long.BYTES) {
      long others = notDigits(word(bytes, at) ^ ZEROS);
      if (others != 0) {
        return at + (Long.numberOfTrailingZeros(others) >>> 3);
      }
    }
  }

  /** Digits that do not exceed those of {@code largest}, with or without a minus. */
  static int whole(byte[] bytes, int start, byte[] largest) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int end = digits(bytes, first);
    int length = end - first;
    boolean fits =
        length < largest.length
            || (length == largest.length
                && Arrays.compare(bytes, first, end, largest, 0, length) <= 0);
    return length > 0 && fits ? end : DOUBT;
  }

  static int decimal(byte[] bytes, int start, int mostWholeDigits, int mostPlaces) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int point = digits(bytes, first);
    int length = point - first;
    if (length == 0 || (length > mostWholeDigits && (length > 1 || bytes[first] != '0'))) {
      return DOUBT;
    }
    if (bytes[point] != '.') {
      return point;
    }
    int end = digits(bytes, point + 1);
    return end > point + 1 && end - point - 1 <= mostPlaces ? end : DOUBT;
  }

  static int truth(byte[] bytes, int start) {
    long word = word(bytes, start);
    if ((word & 0xffffffffL) == TRUE) {
      return start + 4;
    }
    return (word & 0xffffffffffL) == FALSE ? start + 5 : DOUBT;
  }

  /** yyyy-mm-dd. */
  static int date(byte[] bytes, int start) {
    long head = word(bytes, start) ^ YEAR_AND_MONTH;
    long tail = (word(bytes, start + Long.BYTES) ^ ZEROS) & 0xffff;
    if ((notDigits(head) | notDigits(tail) | (head & YEAR_AND_MONTH_GAPS)) != 0
        || (int) head == 0) {
      return DOUBT;
    }
    int month = pair(head, 5);
    int day = pair(tail, 0);
    if (month < 1 || month > 12 || day < 1) {
      return DOUBT;
    }
    boolean exists =
        day <= 28
            || day <= Month.of(month).length(Year.isLeap(pair(head, 0) * 100L + pair(head, 2)));
    return exists ? start + 10 : DOUBT;
  }

  /** A date, T or a space, hh:mm:ss, up to six places, and a Z unless the load's zone is UTC. */
  static int timestamp(byte[] bytes, int start, boolean inUtc) {
    int gap = date(bytes, start);
    if (gap == DOUBT || (bytes[gap] != 'T' && bytes[gap] != ' ')) {
      return DOUBT;
    }
    long clock = word(bytes, gap + 1) ^ CLOCK;
    if ((notDigits(clock) | (clock & CLOCK_GAPS)) != 0
        || pair(clock, 0) > 23
        || pair(clock, 3) > 59
        || pair(clock, 6) > 59) {
      return DOUBT;
    }
    int end = gap + 1 + Long.BYTES;
    if (bytes[end] == '.') {
      int first = end + 1;
      end = digits(bytes, first);
      if (end == first || end - first > 6) {
        return DOUBT;
      }
    }
    if (bytes[end] == 'Z') {
      return end + 1;
    }
    return inUtc ? end : DOUBT;
  }

  /** One character beyond ASCII, in its shortest UTF-8 form, and no surrogate. */
  static int wideCharacter(byte[] bytes, int start) {
    int lead = bytes[start] & 0xff;
    int second = bytes[start + 1] & 0xff;
    int lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    int highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    if (lead < 0xc2 || lead > 0xf4 || second < lowest || second > highest) {
      return DOUBT;
    }
    int end = start + (lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);
    for (int at = start + 2; at < end; at++) {
      if ((bytes[at] & 0xc0) != 0x80) {
        return DOUBT;
      }
    }
    return end;
  }

  /** Marks bytes above 9. A carry can mark others too, but only after a true mark. */
  private static long notDigits(long values) {
    return ((values + ABOVE_NINE) | values) & HIGH_BITS;
  }

  private static int pair(long digits, int at) {
    int two = (int) (digits >>> (at * Byte.SIZE));
    return (two & 0xff) * 10 + (two >>> Byte.SIZE & 0xff);
  }

  private static long pattern(String eightCharacters) {
    return word(eightCharacters.getBytes(StandardCharsets.US_ASCII), 0);
  }
}

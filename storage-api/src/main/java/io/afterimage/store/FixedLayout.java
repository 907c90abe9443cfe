package io.afterimage.store;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Where the columns of a fixed-width file stand.
 *
 * @param columns from left to right; what lies between them is not read
 * @param inBytes whether positions count the bytes of the file's encoding, and not characters
 */
public record FixedLayout(List<Column> columns, boolean inBytes) {
  private static final String BYTES = "bytes,";
  private static final Pattern ITEM =
      Pattern.compile("([^:]+):\\s*(\\d{1,9})(?:\\s*-\\s*(\\d{1,9}))?");

  /** A heading, and its first and last character in a line, counted from 1. */
  public record Column(String heading, int first, int last) {
    @Override
    public String toString() {
      return heading + ":" + first + "-" + last;
    }
  }

  /** Refuses columns that overlap or hold nothing. */
  public FixedLayout {
    columns = List.copyOf(columns);
    if (columns.isEmpty()) {
      throw refusal("names no column");
    }
    int end = 0;
    for (Column column : columns) {
      if (column.first() <= end || column.last() < column.first()) {
        throw refusal("has " + column + ", which is empty or does not lie after position " + end);
      }
      end = column.last();
    }
    if (end > Limits.FIXED_LINE_CHARACTERS) {
      throw refusal("is wider than " + Limits.FIXED_LINE_CHARACTERS + ", which is the limit");
    }
  }

  /**
   * Reads widths, as in {@code id:6,name:20}, positions, as in {@code id:1-6}, or a mix. They count
   * bytes if the text starts with {@code bytes,}.
   */
  public static FixedLayout parse(String text) {
    List<Column> columns = new ArrayList<>();
    int end = 0;
    boolean inBytes = text.startsWith(BYTES);
    for (String item : text.substring(inBytes ? BYTES.length() : 0).split(",", -1)) {
      Matcher parts = ITEM.matcher(item.strip());
      if (!parts.matches()) {
        throw refusal("has '" + item.strip() + "', which is no name with a width or positions");
      }
      int number = Integer.parseInt(parts.group(2));
      int first = parts.group(3) == null ? end + 1 : number;
      end = parts.group(3) == null ? end + number : Integer.parseInt(parts.group(3));
      columns.add(new Column(parts.group(1).strip(), first, end));
    }
    return new FixedLayout(columns, inBytes);
  }

  /** As {@link #parse} reads it. */
  @Override
  public String toString() {
    return columns.stream()
        .map(Column::toString)
        .collect(Collectors.joining(",", inBytes ? BYTES : "", ""));
  }

  private static RefusedException refusal(String cause) {
    return new RefusedException(
        ErrorCode.NOT_APPLICABLE,
        "--layout "
            + cause
            + ". List the columns from left to right, as id:6,name:20 or as id:1-6,name:7-26.");
  }
}

package io.afterimage.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;

/** Spells out characters that a terminal would obey instead of showing. */
final class Controls {
  private Controls() {}

  /** For a table's cell: line breaks and tabs are spelt out too. */
  static String oneLine(String text) {
    return escape(text).replace("\n", "\\n").replace("\t", "\\t");
  }

  /** Leaves line breaks and tabs. The escapes are also valid inside a JSON string. */
  static String escape(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\r') {
        safe.append("\\r");
      } else if (Character.isISOControl(c) && c != '\n' && c != '\t' || reordersText(c)) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /** A writer that escapes all that passes through it. */
  static Writer escaping(Writer terminal) {
    return new Writer() {
      @Override
      public void write(char[] text, int offset, int length) throws IOException {
        terminal.write(escape(new String(text, offset, length)));
      }

      @Override
      public void flush() throws IOException {
        terminal.flush();
      }

      @Override
      public void close() throws IOException {
        terminal.close();
      }
    };
  }

  /** Unicode's line separators and its overrides of the writing direction. */
  private static boolean reordersText(char c) {
    return c >= 0x2028 && c <= 0x202e || c >= 0x2066 && c <= 0x2069;
  }
}

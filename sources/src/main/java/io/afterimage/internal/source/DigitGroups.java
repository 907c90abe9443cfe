package io.afterimage.internal.source;

import java.util.BitSet;

/**
 * How the numbers of a column group their digits. Phone numbers and network addresses come in
 * threes too, but amounts differ in their count of groups.
 */
final class DigitGroups {
  private final BitSet separatorCounts = new BitSet();
  private boolean grouped;
  private boolean spaced;
  private boolean pointed;

  void add(String text, NumberSpelling number) {
    int separators = 0;
    for (int i = 1; i < text.length() - 1; i++) {
      char c = text.charAt(i);
      if (!Character.isLetterOrDigit(c)
          && Character.isDigit(text.charAt(i - 1))
          && Character.isDigit(text.charAt(i + 1))
          && (c != number.mark() || number.ambiguous())) {
        separators++;
        spaced |= Character.isSpaceChar(c);
        pointed |= c == '.';
      }
    }
    separatorCounts.set(separators);
    // The file's decimal mark settles a value like 1,234.
    grouped |= separators > 0 && !number.ambiguous();
  }

  /** Whether there are groups, and nothing in them shows that they are thousands. */
  boolean couldBeCodes() {
    // A 0 among addresses stands for a missing one.
    int counts = separatorCounts.cardinality() - (pointed && separatorCounts.get(0) ? 1 : 0);
    return grouped && (spaced || counts < 2);
  }
}

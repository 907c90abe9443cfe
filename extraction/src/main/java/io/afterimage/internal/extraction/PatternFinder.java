package io.afterimage.internal.extraction;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.afterimage.error.ModelException;
import java.util.function.Consumer;
import java.util.regex.MatchResult;

/**
 * A user's regular expression. RE2 never backtracks, which leaves two ways to hang a run: counts
 * that multiply into a huge automaton, and searches that each read on to the end of the text.
 */
final class PatternFinder implements Finder {
  private static final int MOST_CHARACTERS = 1_000;
  private static final int MOST_STATES = 1_000;
  private static final int MOST_UNROLLED = 200_000;
  private static final int READS_OF_A_CHARACTER = 30;
  private static final java.util.regex.Pattern COUNT =
      java.util.regex.Pattern.compile("(\\)?)\\{(?:\\d*,)?(\\d{1,9}),?}");

  private final String kind;
  private final Pattern pattern;

  PatternFinder(String kind, String regex) {
    this.kind = kind;
    if (regex.length() > MOST_CHARACTERS || unrolled(regex) > MOST_UNROLLED) {
      throw tooLarge(kind);
    }
    try {
      this.pattern = Pattern.compile(regex);
    } catch (PatternSyntaxException wrong) {
      throw new ModelException(
          "pattern %s is not valid: %s. Write it in the syntax of RE2, which has no look-around and no back-references"
              .formatted(kind, wrong.getDescription()));
    }
    if (pattern.programSize() > MOST_STATES) {
      throw tooLarge(kind);
    }
    if (pattern.matches("")) {
      throw new ModelException(
          "pattern " + kind + " matches where there is no text. Use + in place of *");
    }
  }

  @Override
  public void find(String text, Consumer<Entity> found) {
    Matcher matcher = pattern.matcher(new Metered(text));
    int group = Math.min(1, pattern.groupCount());
    while (matcher.find()) {
      if (matcher.end() > matcher.start()) {
        int start = matcher.start(group);
        int end = matcher.end(group);
        found.accept(
            new Entity(
                matcher.start(), matcher.end(), start < end ? text.substring(start, end) : null));
      }
    }
  }

  /** A bound on the length with all counts written out, which RE2/J does without any limit. */
  private static double unrolled(String regex) {
    double ofGroups = 1;
    double ofAtoms = 1;
    for (MatchResult count : COUNT.matcher(regex).results().toList()) {
      int times = Math.max(1, Integer.parseInt(count.group(2)));
      if (count.group(1).isEmpty()) {
        ofAtoms += times;
      } else {
        ofGroups *= times;
      }
    }
    return (regex.length() + ofAtoms) * ofGroups;
  }

  private static ModelException tooLarge(String kind) {
    return new ModelException(
        "pattern " + kind + " is too large. Use + in place of high counts, or a dictionary");
  }

  /** A text that may be read only so often. The limit is no time, so every run agrees on it. */
  private final class Metered implements CharSequence {
    private final String text;
    private long reads;

    Metered(String text) {
      this.text = text;
      this.reads = (long) READS_OF_A_CHARACTER * text.length() + 10 * MOST_CHARACTERS;
    }

    @Override
    public char charAt(int index) {
      if (reads-- == 0) {
        throw new TooCostly(
            "pattern %s reads the text more than %s times over"
                .formatted(kind, READS_OF_A_CHARACTER));
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}

package io.afterimage.internal.extraction;

import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** E-mail addresses as people write them, without quotes or comments. The value is lower case. */
record EmailFinder() implements Finder {
  private static final int LONGEST_NAME = 64;
  private static final String NAME_SIGNS = "._%+-'";
  private static final Pattern DOMAIN =
      Pattern.compile("(?:[\\p{L}\\d-]{1,63}+\\.){1,10}\\p{L}{2,24}+(?![\\p{L}\\d])");

  @Override
  public void find(String text, Consumer<Entity> found) {
    int free = 0;
    for (int at = text.indexOf('@'); at >= 0; at = text.indexOf('@', at + 1)) {
      int start = at;
      while (start > free && isInName(text, start - 1)) {
        start--;
      }
      while (start < at && !Words.isInWord(text, start) && text.charAt(start) != '_') {
        start++;
      }
      Matcher domain = DOMAIN.matcher(text).region(at + 1, text.length());
      if (start < at && at - start <= LONGEST_NAME && domain.lookingAt()) {
        free = domain.end();
        found.accept(new Entity(start, free, text.substring(start, free).toLowerCase(Locale.ROOT)));
      }
    }
  }

  /** No name has two points in a row, so those end a sentence. */
  private static boolean isInName(String text, int index) {
    return Words.isInWord(text, index)
        || (NAME_SIGNS.indexOf(text.charAt(index)) >= 0 && !text.startsWith("..", index));
  }
}

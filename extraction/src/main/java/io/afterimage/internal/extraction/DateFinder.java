package io.afterimage.internal.extraction;

import io.afterimage.internal.source.WrittenValues;
import io.afterimage.store.FileInput.DateOrder;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Days of the calendar with a year of four digits, in digits or with an English month. */
record DateFinder(@Nullable DateOrder order) implements Finder {
  private static final String MONTH =
      "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
  private static final String DAY = "\\d{1,2}(?:st|nd|rd|th)?";

  /** Not within a word, nor within a longer row of numbers such as an address or a version. */
  private static final Pattern SHAPE =
      Pattern.compile(
          "(?=[\\djfmasond])(?<![\\p{L}\\d])(?<!\\d[./])(?:"
              + String.join(
                  "|",
                  "\\d{4}([-/.])\\d{1,2}\\1\\d{1,2}",
                  "\\d{1,2}([-/.])\\d{1,2}\\2\\d{4}",
                  DAY + "\\.?[- ]?" + MONTH + ",?[- ]?\\d{4}",
                  MONTH + " " + DAY + ",? \\d{4}")
              + ")(?![./]?\\d)(?=T\\d|\\P{L}|$)",
          Pattern.CASE_INSENSITIVE);

  @Override
  public void find(String text, Consumer<Entity> found) {
    Matcher shape = SHAPE.matcher(text);
    while (shape.find()) {
      List<LocalDate> readings = WrittenValues.dates(shape.group(), order);
      if (readings.size() == 1) {
        LocalDate date = readings.get(0);
        found.accept(new Entity(shape.start(), shape.end(), date.toString(), date, null, null));
      } else if (!readings.isEmpty()) {
        found.accept(new Entity(shape.start(), shape.end(), null));
      }
    }
  }
}

package io.afterimage.internal.extraction;

import io.afterimage.internal.source.WrittenValues;
import io.afterimage.model.Extraction;
import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers with a currency before or after them. One whose value is in doubt has no amount. */
record AmountFinder(@Nullable Character decimalMark) implements Finder {
  private static final FieldType TYPE = Extraction.AMOUNT;

  /** A fixed list: the JDK's changes with its version, and holds words such as ALL and TOP. */
  private static final Set<String> CODES =
      Set.of(
          ("AED ARS AUD BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR ISK JPY KRW KWD"
                  + " MXN MYR NGN NOK NZD PHP PKR PLN QAR RON RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR")
              .split(" "));

  /** Several currencies share the dollar and the yen sign, so those stand for themselves. */
  private static final Map<Character, String> SIGNS =
      Map.of('\u20ac', "EUR", '\u00a3', "GBP", '\u20b9', "INR", '$', "$", '\u00a5', "\u00a5");

  private static final String GAPS = " \u00a0\u202f";
  private static final String MINUSES = "-\u2212";

  /** Digits with marks between them, and perhaps a word that multiplies them. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<number>[.,]?\\d(?:\\d|[.,'\u2019\u00a0\u202f](?=\\d)|(?<!\\d{4}|[.,]\\d{1,3}) (?=\\d{3}(?!\\d))){0,60}+)"
              + "(?<times> ?(?i:k|m|b|mm|[bmt]n|[bm]ln|mil|mio|mrd|tsd|cr|(?:hundred|thousand|lakh|crore)s?"
              + "|(?:m|b|tr)illi(?:on|ard)\\p{L}{0,3})\\b)?");

  private static final int CODE_LENGTH = 3;

  @Override
  public void find(String text, Consumer<Entity> found) {
    Matcher number = NUMBER.matcher(text);
    int free = 0;
    while (number.find()) {
      Entity entity = number.start() < free ? null : around(text, number, free);
      if (entity != null) {
        found.accept(entity);
        free = entity.end();
      }
    }
  }

  /**
   * The amount of which a number is part, if it is.
   *
   * @param free where the last amount ended, whose currency cannot serve again
   */
  private @Nullable Entity around(String text, Matcher number, int free) {
    String digits = number.group("number");
    int start = number.start();
    // After a word, a mark is punctuation.
    if (!Character.isDigit(digits.charAt(0)) && Words.isInWord(text, start - 1)) {
      digits = digits.substring(1);
      start++;
    }
    int end = number.end();
    boolean negative = isAmong(MINUSES, text, start - 1);
    int before = negative ? start - 1 : start;
    int leading = currencyEndingAt(text, isAmong(GAPS, text, before - 1) ? before - 1 : before);
    String currency = leading >= free ? currencyAt(text, leading) : null;
    if (currency != null && !Words.isInWord(text, end)) {
      start = leading;
    } else {
      int trailing = pastGap(text, end);
      currency = currencyAt(text, trailing);
      if (currency == null || Words.isInWord(text, start - 1)) {
        return null;
      }
      boolean isApart = trailing > end;
      negative = false;
      end = trailing + (SIGNS.containsKey(text.charAt(trailing)) ? 1 : CODE_LENGTH);
      Matcher rival = NUMBER.matcher(text).region(pastGap(text, end), text.length());
      if (isApart && rival.lookingAt() && currencyAt(text, pastGap(text, rival.end())) == null) {
        // Between two numbers a currency belongs to the one that it touches, or to either.
        return rival.start() == end
            ? null
            : new Entity(start, rival.end(), null, null, currency, null);
      }
    }
    // Right after a word or another amount, a dash joins the two.
    boolean isJoined = (free > 0 && start - 1 <= free) || Words.isInWord(text, start - 2);
    if (isAmong(MINUSES, text, start - 1) && !isJoined) {
      negative = true;
      start--;
    }
    BigDecimal amount = number.group("times") == null ? valueOf(digits) : null;
    if (amount == null) {
      return new Entity(start, end, null, null, currency, null);
    }
    BigDecimal signed = negative ? amount.negate() : amount;
    String value = signed.stripTrailingZeros().toPlainString() + " " + currency;
    return new Entity(start, end, value, null, currency, signed.setScale(TYPE.scale()));
  }

  /** A plain space may part two numbers as well as the thousands of one. */
  private @Nullable BigDecimal valueOf(String digits) {
    List<BigDecimal> readings = WrittenValues.numbers(digits, decimalMark);
    if (readings.size() != 1 || digits.contains(" ")) {
      return null;
    }
    BigDecimal value = readings.get(0);
    boolean fits =
        value.stripTrailingZeros().scale() <= TYPE.scale() && value.compareTo(TYPE.largest()) <= 0;
    return fits ? value : null;
  }

  /** Where a currency would start that ends before this index; -1 if none can. */
  private static int currencyEndingAt(String text, int end) {
    if (end > 0 && SIGNS.containsKey(text.charAt(end - 1))) {
      return end - 1;
    }
    return end >= CODE_LENGTH && isLetter(text, end - CODE_LENGTH) ? end - CODE_LENGTH : -1;
  }

  private static @Nullable String currencyAt(String text, int start) {
    if (start >= text.length()) {
      return null;
    }
    String sign = SIGNS.get(text.charAt(start));
    int end = start + CODE_LENGTH;
    if (sign != null || end > text.length() || isLetter(text, start - 1) || isLetter(text, end)) {
      return sign;
    }
    String code = text.substring(start, end);
    return CODES.contains(code) ? code : null;
  }

  private static int pastGap(String text, int index) {
    return isAmong(GAPS, text, index) ? index + 1 : index;
  }

  private static boolean isLetter(String text, int index) {
    return Words.isInWord(text, index) && !Character.isDigit(text.charAt(index));
  }

  private static boolean isAmong(String chars, String text, int index) {
    return index >= 0 && index < text.length() && chars.indexOf(text.charAt(index)) >= 0;
  }
}

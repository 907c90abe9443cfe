package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.record.SentRecord;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Why input cannot be taken. Whoever knows where it stands turns this into a refusal. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int SHOWN_CHARACTERS = 80;

  private final String reason;
  private final String wayOut;
  private final @Nullable String field;
  private final boolean ofFile;

  /** Both are sentences without their full stop. */
  Misfit(String reason, String wayOut) {
    this(reason, wayOut, null, false);
  }

  private Misfit(String reason, String wayOut, @Nullable String field, boolean ofFile) {
    super(reason, null, false, false);
    this.reason = reason;
    this.wayOut = wayOut;
    this.field = field;
    this.ofFile = ofFile;
  }

  Misfit in(String fieldName) {
    return new Misfit(reason, wayOut, fieldName, ofFile);
  }

  /** The same, as a fault that setting its record aside would not cure. */
  Misfit ofFile() {
    return new Misfit(reason, wayOut, field, true);
  }

  boolean isOfFile() {
    return ofFile;
  }

  SentRecord.Fault fault() {
    return new SentRecord.Fault(field, reason, wayOut);
  }

  RefusedException at(String place, ErrorCode code) {
    return at(place, code, "Nothing was loaded. ");
  }

  RefusedException at(String place, ErrorCode code, String outcome) {
    String where = field == null ? place : place + ", field " + field;
    return new RefusedException(code, where + ": " + reason + ".\n" + outcome + wayOut + ".");
  }

  static String quoted(String text) {
    return "'" + shown(text) + "'";
  }

  /** A user's text, cut short, and with nothing left in it that a terminal would act on. */
  static String shown(String text) {
    StringBuilder shown = new StringBuilder();
    for (int c : text.codePoints().limit(SHOWN_CHARACTERS).toArray()) {
      switch (Character.getType(c)) {
        case Character.CONTROL, Character.FORMAT, Character.SURROGATE ->
            shown.append(String.format(Locale.ROOT, "\\u%04x", c));
        default -> shown.appendCodePoint(c);
      }
    }
    return text.codePointCount(0, text.length()) > SHOWN_CHARACTERS
        ? shown + "..."
        : shown.toString();
  }
}

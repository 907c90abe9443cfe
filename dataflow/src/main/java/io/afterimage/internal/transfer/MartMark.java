package io.afterimage.internal.transfer;

import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a load ends in another warehouse. Every warehouse counts its positions and requests from 1,
 * so the moment of a commit tells whose they are. A migration keeps all three.
 *
 * @param request that of the last image
 */
record MartMark(long position, long request, Instant committed) {
  private static final Pattern FORM = Pattern.compile("position (\\d+), request (\\d+) of (\\d+)");

  /** Empty for the mark of another kind of source. */
  static Optional<MartMark> parse(String text) {
    Matcher parts = FORM.matcher(text);
    return parts.matches()
        ? Optional.of(
            new MartMark(
                Long.parseLong(parts.group(1)),
                Long.parseLong(parts.group(2)),
                Instant.ofEpochMilli(Long.parseLong(parts.group(3)))))
        : Optional.empty();
  }

  String text() {
    return "position " + position + ", request " + request + " of " + committed.toEpochMilli();
  }
}

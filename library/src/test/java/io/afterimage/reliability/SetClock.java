package io.afterimage.reliability;

import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** A time that stands until a test moves it. */
final class SetClock implements InstantSource {
  private volatile Instant now;

  SetClock(String time) {
    set(time);
  }

  /** Takes a time with an offset, such as {@code 2030-03-31T02:00+01:00}. */
  void set(String time) {
    now = OffsetDateTime.parse(time).toInstant();
  }

  void set(Instant time) {
    now = time;
  }

  Clock clock() {
    return withZone(ZoneOffset.UTC);
  }

  @Override
  public Instant instant() {
    return now;
  }
}

package io.afterimage.internal.console.view;

import static j2html.TagCreator.time;

import j2html.tags.DomContent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Instants for people, in the zone of a clock. */
public record Moments(Clock clock) {
  /** In a pattern of {@link DateTimeFormatter}. */
  public String format(Instant moment, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
        .format(moment.atZone(clock.getZone()));
  }

  /** As {@code Today 02:00} or {@code 3 Mar 02:00}, and to the second under the pointer. */
  public DomContent at(Instant moment) {
    LocalDate today = LocalDate.now(clock);
    LocalDate day = LocalDate.ofInstant(moment, clock.getZone());
    long ahead = ChronoUnit.DAYS.between(today, day);
    String date =
        Math.abs(ahead) <= 1
            ? List.of("'Yesterday'", "'Today'", "'Tomorrow'").get((int) ahead + 1)
            : day.getYear() == today.getYear() ? "d MMM" : "d MMM uuuu";
    return time(format(moment, date + " HH:mm"))
        .attr("datetime", moment.truncatedTo(ChronoUnit.MILLIS))
        .withTitle(format(moment, "uuuu-MM-dd HH:mm:ss VV"));
  }

  /** How long ago, in one unit. */
  public String age(Instant moment) {
    Duration age = Duration.between(moment, clock.instant());
    return age.toMinutes() < 1
        ? "under a minute"
        : Wording.duration(
            age.truncatedTo(age.toHours() == 0 ? ChronoUnit.MINUTES : ChronoUnit.HOURS));
  }
}

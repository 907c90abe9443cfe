package io.afterimage.internal.schedule;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.afterimage.error.ModelException;
import io.afterimage.model.ChainDefinition.Schedule;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Optional;

/**
 * The times of a schedule. The library matches times on the wall, with no zone. A time that a clock
 * change skips is due at the change; one that it repeats is due the first time only, unless the
 * schedule is for every hour.
 */
public final class Cron {
  private static final LocalDateTime ANY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final ExecutionTime times;
  private final ZoneRules zone;
  private final boolean everyHour;

  /** Refuses an expression that is not valid, or never due. */
  public Cron(Schedule schedule) {
    try {
      times =
          ExecutionTime.forCron(
              new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX))
                  // The library counts SUN as 7, so that SUN-THU would run backwards.
                  .parse(schedule.cron().replaceAll("(?i)\\bSUN-(?!SUN)", "0-"))
                  .validate());
    } catch (IllegalArgumentException invalid) {
      throw new ModelException(
          "'%s' is no schedule (%s). Give minute, hour, day of the month, month and day of the week, as in \"0 2 * * *\""
              .formatted(schedule.cron(), invalid.getMessage()));
    }
    zone = schedule.zone().getRules();
    everyHour = schedule.cron().split(" ", -1)[1].matches("\\*(/1)?|0-23");
    if (onTheWallAfter(ANY_TIME).isEmpty()) {
      throw new ModelException("'" + schedule.cron() + "' is never due. Name a day that exists");
    }
  }

  /** Returns a schedule, if the constructor takes it. */
  public static Schedule valid(Schedule schedule) {
    new Cron(schedule).next(Instant.EPOCH);
    return schedule;
  }

  /** The first time after this one at which it is due. */
  public Instant next(Instant after) {
    Instant from = after;
    ZoneOffset offset = zone.getOffset(after);
    ZoneOffsetTransition change = zone.nextTransition(after);
    while (true) {
      LocalDateTime wall = onTheWallAfter(LocalDateTime.ofInstant(from, offset)).orElseThrow();
      Instant due = wall.toInstant(offset);
      if (change == null || due.isBefore(change.getInstant())) {
        if (everyHour || zone.getValidOffsets(wall).get(0).equals(offset)) {
          return due;
        }
        from = due;
      } else if (change.isGap() && wall.isBefore(change.getDateTimeAfter())) {
        return change.getInstant();
      } else {
        from = change.getInstant().minusSeconds(1);
        offset = change.getOffsetAfter();
        change = zone.nextTransition(change.getInstant());
      }
    }
  }

  private Optional<LocalDateTime> onTheWallAfter(LocalDateTime time) {
    return times
        .nextExecution(time.truncatedTo(ChronoUnit.MINUTES).atZone(ZoneOffset.UTC))
        .map(ZonedDateTime::toLocalDateTime);
  }
}

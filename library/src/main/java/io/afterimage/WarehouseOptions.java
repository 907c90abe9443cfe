package io.afterimage;

import java.time.Clock;
import java.time.Duration;
import java.util.Map;

/**
 * How a warehouse is opened.
 *
 * @param environment where a password is looked for, as {@code PGPASSWORD}, or a secret webhook
 * @param lockWait how long to wait for another process, an open read or an open delivery
 * @param clock the time by which chains are scheduled and their runs recorded
 */
public record WarehouseOptions(Map<String, String> environment, Duration lockWait, Clock clock) {

  /** Copies the map. */
  public WarehouseOptions {
    environment = Map.copyOf(environment);
  }

  /** The process's environment, and a wait of 30 seconds. */
  public static WarehouseOptions defaults() {
    return new WarehouseOptions(System.getenv(), Duration.ofSeconds(30), Clock.systemUTC());
  }

  /** These options with another environment. */
  public WarehouseOptions environment(Map<String, String> variables) {
    return new WarehouseOptions(variables, lockWait, clock);
  }

  /** These options with another wait. */
  public WarehouseOptions lockWait(Duration wait) {
    return new WarehouseOptions(environment, wait, clock);
  }

  /** These options with another clock. */
  public WarehouseOptions clock(Clock other) {
    return new WarehouseOptions(environment, lockWait, other);
  }

  /** Leaves out the environment, which may hold a password. */
  @Override
  public String toString() {
    return "WarehouseOptions[lockWait=" + lockWait + "]";
  }
}

package io.afterimage;

import java.time.Duration;
import java.util.Map;

/**
 * How a warehouse is opened.
 *
 * @param environment where a password is looked for, as {@code PGPASSWORD}
 * @param lockWait how long to wait for another process, an open read or an open delivery
 */
public record WarehouseOptions(Map<String, String> environment, Duration lockWait) {

  /** Copies the map. */
  public WarehouseOptions {
    environment = Map.copyOf(environment);
  }

  /** The process's environment, and a wait of 30 seconds. */
  public static WarehouseOptions defaults() {
    return new WarehouseOptions(System.getenv(), Duration.ofSeconds(30));
  }

  /** These options with another environment. */
  public WarehouseOptions environment(Map<String, String> variables) {
    return new WarehouseOptions(variables, lockWait);
  }

  /** These options with another wait. */
  public WarehouseOptions lockWait(Duration wait) {
    return new WarehouseOptions(environment, wait);
  }

  /** Leaves out the environment, which may hold a password. */
  @Override
  public String toString() {
    return "WarehouseOptions[lockWait=" + lockWait + "]";
  }
}

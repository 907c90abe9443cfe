package io.afterimage.store;

import java.util.List;

/**
 * What a check found, and what it could not look at.
 *
 * @param problems what is wrong with the stored data
 * @param omissions the comparisons that were not made, each with its cause; they are no damage
 */
public record CheckResult(List<String> problems, List<String> omissions) {
  /** Copies the lists. */
  public CheckResult {
    problems = List.copyOf(problems);
    omissions = List.copyOf(omissions);
  }
}

package io.afterimage.store;

import org.jspecify.annotations.Nullable;

/**
 * The code of a rule that no formula can express. It is called from many threads while its transfer
 * holds the target, so it must not use the warehouse. It must give the same result for the same
 * inputs, since it is called again when a row is taken back.
 */
@FunctionalInterface
public interface RuleFunction {
  /**
   * The value of the target's field, in any class that a load of Java records takes; null if empty.
   *
   * @param inputs the fields that the rule names, with figures as they were stored
   */
  @Nullable Object apply(Row inputs);
}

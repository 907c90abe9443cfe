package io.afterimage.model;

import io.afterimage.error.ModelException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a transfer cleanses and checks its records, and what becomes of the bad ones.
 *
 * @param cleansing steps, in order, by field of the source
 * @param errors how many bad records of one request may go to the error stack; one more fails it
 */
public record Quality(Map<String, List<Cleansing>> cleansing, List<Check> checks, int errors) {
  /** No cleansing and no checks, and one bad record fails the request. */
  public static final Quality NONE = new Quality(Map.of(), List.of(), 0);

  /** Folds the names, and puts fields and checks in the order of their names. */
  public Quality {
    Map<String, List<Cleansing>> steps = new HashMap<>();
    cleansing.forEach((field, given) -> steps.put(field, List.copyOf(given)));
    steps.values().removeIf(List::isEmpty);
    cleansing = TransferDefinition.byField(steps);
    checks = checks.stream().sorted(Comparator.comparing(Check::name)).toList();
    for (int i = 1; i < checks.size(); i++) {
      if (checks.get(i).name().equals(checks.get(i - 1).name())) {
        throw new ModelException("two checks are named " + checks.get(i).name() + ". Rename one");
      }
    }
    if (checks.size() > Limits.CHECKS
        || steps.values().stream().anyMatch(given -> given.size() > Limits.CLEANSING_STEPS)) {
      throw new ModelException(
          "a transfer has at most %d checks, and %d cleansing steps for a field. Join some"
              .formatted(Limits.CHECKS, Limits.CLEANSING_STEPS));
    }
    if (errors < 0) {
      throw new ModelException("errors cannot be " + errors + ". Count from 0");
    }
  }

  /** A value of a check or a step; null if it is empty. */
  static @Nullable String valueOf(@Nullable String text) {
    return text == null || text.isEmpty() ? null : TransferDefinition.formula(text);
  }
}

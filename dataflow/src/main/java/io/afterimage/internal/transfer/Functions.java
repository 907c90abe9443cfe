package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Derivation;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.model.Names;
import io.afterimage.model.Rule;
import io.afterimage.store.RuleFunction;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The Java functions that the program has registered, by name. */
final class Functions {
  private final Map<String, RuleFunction> byName = new ConcurrentHashMap<>();

  void register(String name, RuleFunction function) {
    byName.put(Names.valid(name), function);
  }

  /** Whether a rule calls a function that is not there. */
  boolean lacks(Assignment assignment) {
    return assignment.value() instanceof Derivation.Called called
        && !byName.containsKey(called.function().name());
  }

  RuleFunction of(Mapping mapping, Rule.JavaFunction rule) {
    RuleFunction function = byName.get(rule.name());
    if (function == null) {
      throw new RefusedException(
          ErrorCode.NOT_FOUND,
          "transfer "
              + mapping.name()
              + " calls the Java function "
              + rule.name()
              + ", which has not been registered.\n"
              + new Origin(mapping).outcome()
              + " Run the transfer from a program that registers it on the open warehouse.");
    }
    return function;
  }
}

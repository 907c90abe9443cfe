package io.afterimage.internal.modelling;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.mapping.Mapping;
import java.util.ArrayList;
import java.util.List;

/** What stands in the way of dropping an object. */
final class Dependents {
  private Dependents() {}

  /** Refuses, naming each transfer that reads or writes the object. */
  static void refuseIfAny(Definitions definitions, long object, String name) {
    List<String> uses = new ArrayList<>();
    for (Mapping mapping : Mapping.all(definitions)) {
      if (mapping.source().id() == object) {
        uses.add(mapping.name() + " reads it into " + mapping.target().name());
      } else if (mapping.target().id() == object) {
        uses.add(mapping.name() + " fills it from " + mapping.source().name());
      } else if (mapping.consulted().stream().anyMatch(one -> one.id() == object)) {
        uses.add(mapping.name() + " looks values up in it");
      }
    }
    definitions.sources().all().stream()
        .filter(source -> name.equals(source.definition().staging()))
        .forEach(source -> uses.add(source.name() + " keeps what it receives in it"));
    refuseIfAny(definitions, name, uses);
  }

  /** Refuses to drop a transfer or a chain that a chain runs. */
  static void refuseIfRun(Definitions definitions, String name) {
    refuseIfAny(definitions, name, new ArrayList<>());
  }

  private static void refuseIfAny(Definitions definitions, String name, List<String> uses) {
    definitions.chains().all().stream()
        .filter(chain -> chain.definition().uses().contains(name))
        .forEach(chain -> uses.add("chain " + chain.name() + " names it"));
    if (!uses.isEmpty()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "%s is in use: %s.\nNothing was dropped. Drop or change %s first."
              .formatted(name, String.join(", ", uses), uses.size() == 1 ? "that" : "those"));
    }
  }
}

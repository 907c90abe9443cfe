package io.afterimage.internal.modelling;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.mapping.Mapping;
import java.util.ArrayList;
import java.util.List;

/** What stands in the way of dropping an object. */
final class Dependents {
  private Dependents() {}

  /** Refuses, naming each transfer that reads or writes the object. */
  static void refuseIfAny(Definitions definitions, StoredObject object) {
    List<String> uses = new ArrayList<>();
    for (Mapping mapping : Mapping.all(definitions)) {
      if (mapping.source().id() == object.id()) {
        uses.add(mapping.name() + " reads it into " + mapping.target().name());
      } else if (mapping.target().id() == object.id()) {
        uses.add(mapping.name() + " fills it from " + mapping.source().name());
      } else if (mapping.consulted().contains(object)) {
        uses.add(mapping.name() + " looks values up in it");
      }
    }
    if (!uses.isEmpty()) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "%s is in use: %s.\nNothing was dropped. Drop or change %s first."
              .formatted(
                  object.name(),
                  String.join(", ", uses),
                  uses.size() == 1 ? "that transfer" : "those transfers"));
    }
  }
}

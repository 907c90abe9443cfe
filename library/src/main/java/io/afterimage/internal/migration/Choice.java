package io.afterimage.internal.migration;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.modelling.Modelling;
import io.afterimage.model.MasterData;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The objects that a migration takes, and what becomes of the others in the receiver. */
final class Choice {
  private Choice() {}

  /** The named objects with all that fills them or that their queries read; with no name, all. */
  static List<StoredObject> of(Definitions definitions, List<String> names) {
    List<StoredObject> all = definitions.current();
    if (names.isEmpty()) {
      return all;
    }
    List<Mapping> mappings = Mapping.all(definitions);
    Set<StoredObject> chosen =
        Sets.newHashSet(
            Traverser.<StoredObject>forGraph(
                    object ->
                        Stream.concat(
                                upstream(object, mappings),
                                all.stream().filter(other -> describes(other, object)))
                            .toList())
                .breadthFirst(
                    names.stream().map(name -> Modelling.named(definitions, name)).toList()));
    return all.stream().filter(chosen::contains).toList();
  }

  /**
   * Drops all but these from a model that came whole, as a version of its own. So earlier versions
   * stay true, and no id is used twice.
   */
  static void keepOnly(Definitions definitions, List<String> names) {
    List<StoredObject> others =
        definitions.current().stream().filter(object -> !names.contains(object.name())).toList();
    if (others.isEmpty()) {
      return;
    }
    int version =
        definitions.newVersion(
            "migrated without "
                + others.stream().map(StoredObject::name).collect(Collectors.joining(", ")));
    for (StoredObject object : others) {
      definitions
          .transfers()
          .into(object.id())
          .forEach(transfer -> definitions.transfers().drop(transfer.id(), version));
      definitions.drop(object.id(), version);
    }
  }

  private static Stream<StoredObject> upstream(StoredObject object, List<Mapping> mappings) {
    return mappings.stream()
        .filter(mapping -> mapping.target().id() == object.id())
        .flatMap(
            mapping -> Stream.concat(Stream.of(mapping.source()), mapping.consulted().stream()));
  }

  /** Whether one object holds master data or rates for the fields of another. */
  private static boolean describes(StoredObject masterData, StoredObject object) {
    MasterData held = masterData.definition().masterData();
    if (held == null) {
      return false;
    }
    MasterData own = object.definition().masterData();
    return held.aspect() == MasterData.Aspect.RATES
        ? object.definition().fields().stream().anyMatch(field -> field.unit() != null)
        : object.fields().stream().anyMatch(field -> field.name().equals(held.characteristic()))
            || (own != null && own.characteristic().equals(held.characteristic()));
  }
}

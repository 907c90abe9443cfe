package io.afterimage.internal.migration;

import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StoredChain;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredSource;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.internal.journal.Page;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.modelling.Modelling;
import io.afterimage.model.MasterData;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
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
                                upstream(object, mappings, all),
                                all.stream().filter(other -> describes(other, object)))
                            .toList())
                .breadthFirst(
                    names.stream().map(name -> Modelling.named(definitions, name)).toList()));
    return all.stream().filter(chosen::contains).toList();
  }

  /**
   * Drops all but these objects from a model that came whole, as a version of its own. So earlier
   * versions stay true, and no id is used twice.
   */
  static void keepOnly(Page page, List<String> names) {
    Definitions definitions = page.definitions();
    List<StoredObject> others =
        definitions.current().stream().filter(object -> !names.contains(object.name())).toList();
    if (others.isEmpty()) {
      return;
    }
    Set<String> gone =
        others.stream().map(StoredObject::name).collect(Collectors.toCollection(TreeSet::new));
    int version = definitions.newVersion("migrated without " + String.join(", ", gone));
    for (StoredObject object : others) {
      for (StoredTransfer transfer : definitions.transfers().into(object.id())) {
        definitions.transfers().drop(transfer.id(), version);
        gone.add(transfer.name());
      }
      definitions.drop(object.id(), version);
    }
    for (StoredSource source : definitions.sources().all()) {
      if (definitions.transfers().from(source.id()).isEmpty()) {
        definitions.sources().drop(source.id(), version);
        gone.add(source.name());
      }
    }
    // A chain may run one that has just gone.
    for (int known = 0; known < gone.size(); ) {
      known = gone.size();
      for (StoredChain chain : page.chains().all()) {
        if (!Collections.disjoint(chain.definition().uses(), gone)) {
          page.drop(chain, version);
          gone.add(chain.name());
        }
      }
    }
  }

  /** What the transfers into an object read, and where their sources stage it. */
  private static Stream<StoredObject> upstream(
      StoredObject object, List<Mapping> mappings, List<StoredObject> all) {
    return mappings.stream()
        .filter(mapping -> mapping.target().id() == object.id())
        .flatMap(
            mapping -> {
              StoredObject source = mapping.beforeStep().source();
              StoredSource outside = source.external();
              return Stream.concat(
                  outside == null ? Stream.of(source) : outside.staging(all).stream(),
                  mapping.consulted().stream());
            });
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

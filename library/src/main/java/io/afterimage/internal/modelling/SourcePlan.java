package io.afterimage.internal.modelling;

import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StoredSource;
import io.afterimage.internal.mapping.SourceRules;
import io.afterimage.model.Plan;
import java.util.ArrayList;
import java.util.List;

/** What a model does to the sources. */
final class SourcePlan implements PlanPart {
  private final Definitions definitions;
  private final List<RevisedSource> all;

  /** Plans the sources that the model names, and adds all sources to the outlook. */
  SourcePlan(Definitions definitions, Outlook outlook, List<RevisedSource> named) {
    this.definitions = definitions;
    all = new ArrayList<>(named);
    for (StoredSource old : definitions.sources().all()) {
      if (named.stream().noneMatch(one -> old.equals(one.old()))) {
        String staging = old.definition().staging();
        all.add(
            new RevisedSource(
                old, old.definition().staging(staging == null ? null : outlook.renamed(staging))));
      }
    }
    all.forEach(outlook::add);
    outlook.sources().forEach(source -> SourceRules.checkStaging(source, outlook.objects()));
  }

  @Override
  public List<Plan.Change> changes() {
    return all.stream().flatMap(one -> one.changes().stream()).toList();
  }

  @Override
  public void make(int version) {
    for (RevisedSource one : all) {
      if (!one.changes().isEmpty()) {
        StoredSource old = one.old();
        long id = old == null ? definitions.newObjectId() : old.id();
        definitions.sources().save(new StoredSource(id, version, one.wanted()));
      }
    }
  }
}

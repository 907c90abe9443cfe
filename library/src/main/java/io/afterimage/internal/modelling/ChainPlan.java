package io.afterimage.internal.modelling;

import io.afterimage.error.BusyException;
import io.afterimage.error.ModelException;
import io.afterimage.internal.catalog.StoredChain;
import io.afterimage.internal.chain.Cycles;
import io.afterimage.internal.journal.Journal;
import io.afterimage.internal.journal.Page;
import io.afterimage.internal.mapping.FlowRules;
import io.afterimage.internal.schedule.Cron;
import io.afterimage.model.ChainDefinition;
import io.afterimage.model.ChainStep;
import io.afterimage.model.FolderOrigin;
import io.afterimage.model.Plan;
import io.afterimage.model.StoreType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What a model does to the chains, checked against all else as it will then be. */
final class ChainPlan implements PlanPart {
  private final Journal journal;
  private final Page page;
  private final Outlook outlook;
  private final List<RevisedChain> all;

  /** Plans the chains that the model names; the others follow renames. */
  ChainPlan(Journal journal, Page page, Outlook outlook, List<RevisedChain> named) {
    this.journal = journal;
    this.page = page;
    this.outlook = outlook;
    all = new ArrayList<>(named);
    named.forEach(
        one -> outlook.claim("chain", one.old() == null ? null : one.old().name(), nameOf(one)));
    for (StoredChain old : page.chains().all()) {
      if (named.stream().noneMatch(one -> old.equals(one.old()))) {
        outlook.claim("chain", old.name());
        all.add(RevisedChain.following(old, outlook::renamed));
      }
    }
    try {
      all.stream()
          .filter(one -> outlook.hasChanged() || !one.changes().isEmpty())
          .forEach(one -> check(one.wanted()));
      Cycles.refuseBetween(all.stream().map(RevisedChain::wanted).toList());
    } catch (ModelException refused) {
      throw FlowRules.refusal(String.valueOf(refused.getMessage()));
    }
  }

  /** Removes a chain with the record of its runs. The model must be held alone. */
  static void drop(Journal journal, Page page, StoredChain chain, int version) {
    refuseIfRunning(journal, page, chain);
    page.drop(chain, version);
  }

  @Override
  public List<Plan.Change> changes() {
    return all.stream().flatMap(one -> one.changes().stream()).toList();
  }

  @Override
  public void make(int version) {
    for (RevisedChain one : all) {
      if (one.changes().isEmpty()) {
        continue;
      }
      StoredChain old = one.old();
      if (old != null) {
        refuseIfRunning(journal, page, old);
      }
      long id = old == null ? page.chains().newId() : old.id();
      page.chains().save(new StoredChain(id, one.wanted()), version);
      if (old == null || !Objects.equals(old.definition().schedule(), one.wanted().schedule())) {
        page.marks().serve(id, journal.clock().instant());
      }
    }
  }

  /** A run goes by the names that it began with, so those must last until it ends. */
  private static void refuseIfRunning(Journal journal, Page page, StoredChain chain) {
    journal
        .tryOwn(page, chain.id())
        .orElseThrow(
            () ->
                new BusyException(
                    "Chain "
                        + chain.name()
                        + " is running, and this would change it or rename what it uses. Nothing was changed. Try again once it has ended."))
        .close();
  }

  private static String nameOf(RevisedChain chain) {
    return chain.wanted().name();
  }

  private void check(ChainDefinition chain) {
    Cycles.refuseWithin(chain);
    if (chain.schedule() != null) {
      Cron.valid(chain.schedule());
    }
    chain.steps().forEach(step -> check("chain " + chain.name() + ", step " + step.name(), step));
    for (String name : chain.arrivals()) {
      if (outlook.sources().stream()
          .noneMatch(
              source ->
                  source.name().equals(name)
                      && source.definition().origin() instanceof FolderOrigin)) {
        throw new ModelException(
            "chain %s: on_arrival names %s, which is no source of files. Name one"
                .formatted(chain.name(), name));
      }
    }
  }

  private void check(String place, ChainStep step) {
    String target = step.target();
    if (target == null) {
      return;
    }
    switch (step.kind()) {
      case TRANSFER, CHAIN -> {
        if (!outlook.has(step.kind().toString(), target)) {
          throw missing(place, step.kind().toString(), target);
        }
      }
      case ACTIVATE -> checkObject(place, step, EnumSet.of(StoreType.STANDARD));
      case COMPRESS -> checkObject(place, step, EnumSet.of(StoreType.CUBE));
      case PURGE ->
          checkObject(place, step, EnumSet.of(StoreType.STANDARD, StoreType.WRITE_OPTIMIZED));
      case REFRESH, CHECK -> checkObject(place, step, EnumSet.allOf(StoreType.class));
      case JAVA -> {}
    }
  }

  private void checkObject(String place, ChainStep step, Set<StoreType> suited) {
    String name = Objects.requireNonNull(step.target());
    StoreType type =
        outlook.objects().stream()
            .filter(object -> object.name().equals(name))
            .findFirst()
            .orElseThrow(() -> missing(place, "object", name))
            .definition()
            .type();
    if (!suited.contains(type)) {
      throw new ModelException(
          "%s: %s is a %s, which has nothing to %s. Name a %s, or remove the step"
              .formatted(place, name, type.noun(), step.kind(), suited.iterator().next().noun()));
    }
  }

  private static ModelException missing(String place, String kind, String name) {
    return new ModelException(
        "%s: there is no %s %s. Define it, or name another".formatted(place, kind, name));
  }
}

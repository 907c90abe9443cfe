package io.afterimage.internal.modelling;

import com.google.common.collect.Streams;
import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.ModelException;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.StoredChain;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredSource;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.internal.catalog.Subscriber;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.journal.Journal;
import io.afterimage.internal.transfer.Dataflow;
import io.afterimage.model.ApplyOption;
import io.afterimage.model.Model;
import io.afterimage.model.Names;
import io.afterimage.model.Plan;
import io.afterimage.store.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans and applies changes to the model, and keeps its versions. */
public record Modelling(Catalog catalog, Journal journal) {

  /** One store's part of a plan. */
  private record Step(Revised revised, boolean holdsData, List<Plan.Change> changes) {}

  /** A model, matched to what exists. */
  private record Wanted(
      List<Revised> stores,
      List<RevisedSource> sources,
      List<RevisedTransfer> transfers,
      List<RevisedChain> chains) {}

  /** A plan, with what it takes to make it. */
  private record Steps(List<Step> stores, List<PlanPart> parts) {
    Plan plan() {
      return new Plan(
          Stream.concat(
                  stores.stream().flatMap(step -> step.changes().stream()),
                  parts.stream().flatMap(part -> part.changes().stream()))
              .toList());
    }

    /** Even a new transfer changes what its target may be asked to do. */
    boolean altersAny() {
      return parts.stream().anyMatch(part -> !part.changes().isEmpty())
          || stores.stream().anyMatch(step -> step.revised().old() != null);
    }
  }

  /** The object of a name; refused if there is none. */
  public static StoredObject named(Definitions definitions, String name) {
    return definitions
        .named(name)
        .orElseThrow(
            () -> {
              if (definitions.sources().named(name).isPresent()) {
                return new RefusedException(
                    ErrorCode.NOT_APPLICABLE,
                    name + " is a source, which holds no rows. Name an object that it fills.");
              }
              List<String> names =
                  definitions.current().stream().map(StoredObject::name).limit(20).toList();
              return new RefusedException(
                  ErrorCode.NOT_FOUND,
                  "There is no object "
                      + name
                      + ". "
                      + (names.isEmpty()
                          ? "Apply a model, or load a file with --key."
                          : "There are: " + String.join(", ", names) + "."));
            });
  }

  /** See {@link Storage#apply}. */
  public Plan apply(Model model, List<ApplyOption> options) {
    return apply(
        definitions ->
            new Wanted(
                Revised.byName(model, definitions.current()),
                RevisedSource.byName(model.sources(), definitions.sources().all()),
                RevisedTransfer.byName(model.transfers(), definitions.transfers().all()),
                RevisedChain.byName(model.chains(), definitions.chains().all())),
        options);
  }

  /** See {@link Storage#applyVersion}. */
  public Plan applyVersion(int version, List<ApplyOption> options) {
    return apply(
        definitions ->
            new Wanted(
                Revised.byId(at(definitions, version), definitions.current()),
                RevisedSource.byId(definitions.sources().at(version), definitions.sources().all()),
                RevisedTransfer.byId(
                    definitions.transfers().at(version), definitions.transfers().all()),
                RevisedChain.byId(definitions.chains().at(version), definitions.chains().all())),
        options);
  }

  /** See {@link Storage#model()}. */
  public Model model() {
    return catalog.readModel((session, definitions) -> modelAt(definitions, definitions.version()));
  }

  /** See {@link Storage#model(int)}. */
  public Model model(int version) {
    return catalog.readModel(
        (session, definitions) -> {
          at(definitions, version);
          return modelAt(definitions, version);
        });
  }

  /** See {@link Storage#diff}. */
  public Plan diff(int fromVersion, int toVersion) {
    return catalog.readModel(
        (session, definitions) -> {
          List<StoredObject> from = at(definitions, fromVersion);
          List<Revised> all = Revised.byId(at(definitions, toVersion), from);
          Stream<Plan.Change> drops =
              from.stream()
                  .filter(old -> all.stream().noneMatch(revised -> old.equals(revised.old())))
                  .map(Modelling::dropOf);
          List<StoredTransfer> before = definitions.transfers().at(fromVersion);
          List<RevisedTransfer> transfers =
              RevisedTransfer.byId(definitions.transfers().at(toVersion), before);
          List<StoredSource> read = definitions.sources().at(fromVersion);
          List<RevisedSource> sources =
              RevisedSource.byId(definitions.sources().at(toVersion), read);
          return new Plan(
              Streams.concat(
                      all.stream().flatMap(revised -> Differences.of(revised, true).stream()),
                      sources.stream().flatMap(revised -> revised.changes().stream()),
                      transfers.stream().flatMap(revised -> revised.changes().stream()),
                      RevisedChain.between(
                          definitions.chains().at(fromVersion), definitions.chains().at(toVersion)),
                      before.stream()
                          .filter(old -> transfers.stream().noneMatch(one -> old.equals(one.old())))
                          .map(RevisedTransfer::dropOf),
                      read.stream()
                          .filter(old -> sources.stream().noneMatch(one -> old.equals(one.old())))
                          .map(RevisedSource::dropOf),
                      drops)
                  .toList());
        });
  }

  /** See {@link Storage#drop}. */
  public void drop(String name) {
    catalog.changeModel(
        true,
        (session, definitions) -> {
          StoredChain chain = definitions.chains().named(name).orElse(null);
          if (chain != null) {
            Dependents.refuseIfRun(definitions, chain.name());
            int version = definitions.newVersion(summary(List.of(RevisedChain.dropOf(chain))));
            ChainPlan.drop(journal, journal.page(session, definitions), chain, version);
            return chain;
          }
          StoredTransfer transfer = definitions.transfers().named(name).orElse(null);
          if (transfer != null) {
            Dependents.refuseIfRun(definitions, transfer.name());
            int version =
                definitions.newVersion(summary(List.of(RevisedTransfer.dropOf(transfer))));
            definitions.transfers().drop(transfer.id(), version);
            Dataflow.emptyAbandoned(session, definitions);
            return transfer;
          }
          StoredSource source = definitions.sources().named(name).orElse(null);
          if (source != null) {
            Dependents.refuseIfAny(definitions, source.id(), source.name());
            definitions
                .sources()
                .drop(
                    source.id(),
                    definitions.newVersion(summary(List.of(RevisedSource.dropOf(source)))));
            return source;
          }
          StoredObject store = named(definitions, name);
          Characteristics.checkDrop(store, definitions.current());
          Dependents.refuseIfAny(definitions, store.id(), store.name());
          Reshaping.drop(new Work(session, store, definitions));
          definitions.drop(store.id(), definitions.newVersion(summary(List.of(dropOf(store)))));
          return store;
        });
  }

  /** Plans first beside other work, which most often finds nothing to do and then stops no one. */
  private Plan apply(Function<Definitions, Wanted> matching, List<ApplyOption> options) {
    Steps foreseen =
        catalog.readModel((session, definitions) -> plan(session, definitions, matching));
    if (foreseen.plan().changes().isEmpty() || options.contains(ApplyOption.DRY_RUN)) {
      return foreseen.plan();
    }
    refuseLoss(foreseen.plan(), options);
    boolean alone = foreseen.altersAny();
    return catalog.changeModel(
        alone,
        (session, definitions) -> {
          Steps steps = plan(session, definitions, matching);
          if (steps.altersAny() && !alone) {
            throw new BusyException(
                "The model changed meanwhile. Nothing was changed. Apply it again.");
          }
          Plan plan = steps.plan();
          refuseLoss(plan, options);
          if (!plan.changes().isEmpty()) {
            int version = definitions.newVersion(summary(plan.changes()));
            steps.stores().forEach(step -> make(session, definitions, step, version));
            steps.parts().forEach(part -> part.make(version));
          }
          return plan;
        });
  }

  private Steps plan(
      Session session, Definitions definitions, Function<Definitions, Wanted> matching) {
    Wanted wanted = matching.apply(definitions);
    List<Step> steps = new ArrayList<>();
    for (Revised revised : Characteristics.align(wanted.stores(), definitions.current())) {
      if (Differences.of(revised, false).isEmpty()) {
        continue;
      }
      StoredObject old = revised.old();
      boolean holdsData = false;
      if (old != null) {
        Work work = new Work(session, old, definitions);
        holdsData =
            work.requests().lastThrough(Long.MAX_VALUE).isPresent()
                || (old.definition().type() != revised.wanted().type()
                    && !Subscriber.all(work).isEmpty());
        if (holdsData) {
          new Feasibility(work, revised).check();
        }
      }
      steps.add(new Step(revised, holdsData, Differences.of(revised, holdsData)));
    }
    List<Step> ordered = withNamesFree(steps, definitions);
    Outlook outlook = new Outlook(definitions, steps.stream().map(Step::revised).toList());
    return new Steps(
        ordered,
        List.of(
            new SourcePlan(definitions, outlook, wanted.sources()),
            new TransferPlan(session, definitions, outlook, wanted.transfers()),
            new ChainPlan(journal, journal.page(session, definitions), outlook, wanted.chains())));
  }

  /** Orders the steps so that each finds its name given up by then. */
  private static List<Step> withNamesFree(List<Step> steps, Definitions definitions) {
    Set<String> taken =
        definitions.current().stream().map(StoredObject::name).collect(Collectors.toSet());
    List<Step> left = new ArrayList<>(steps);
    List<Step> ordered = new ArrayList<>();
    while (!left.isEmpty()) {
      Step next =
          left.stream()
              .filter(
                  step ->
                      !taken.contains(step.revised().wanted().name())
                          || step.revised().wanted().name().equals(oldName(step)))
              .findFirst()
              .orElseThrow(
                  () ->
                      new ModelException(
                          "another store has the name "
                              + left.get(0).revised().wanted().name()
                              + " now. Rename or drop that one first"));
      taken.remove(oldName(next));
      taken.add(next.revised().wanted().name());
      left.remove(next);
      ordered.add(next);
    }
    return ordered;
  }

  private static void make(Session session, Definitions definitions, Step step, int version) {
    StoredObject old = step.revised().old();
    Work next = new Work(session, step.revised().stored(definitions, version), definitions);
    definitions.save(next.store());
    if (old != null && step.holdsData()) {
      Reshaping.alter(new Work(session, old, definitions), next);
      return;
    }
    if (old != null) {
      Reshaping.drop(new Work(session, old, definitions));
    }
    Reshaping.create(next);
  }

  private static void refuseLoss(Plan plan, List<ApplyOption> options) {
    if (plan.losesData() && !options.contains(ApplyOption.ALLOW_DROP)) {
      String lost =
          plan.changes().stream()
              .filter(Plan.Change::losesData)
              .map(change -> change.object() + "." + change.field())
              .collect(Collectors.joining(", "));
      throw new RefusedException(
          ErrorCode.WOULD_LOSE_DATA,
          "The model drops "
              + lost
              + ", with all stored values and their history.\nNothing was changed. If a field was renamed, say so with was; to drop it, say --allow-drop.");
    }
  }

  private static List<StoredObject> at(Definitions definitions, int version) {
    int newest = definitions.history().size();
    if (version < 1 || version > newest) {
      throw new RefusedException(
          ErrorCode.NOT_FOUND,
          "The model has no version "
              + version
              + ". "
              + (newest == 0 ? "None has been applied." : "Choose one from 1 to " + newest + "."));
    }
    return definitions.at(version);
  }

  private static String oldName(Step step) {
    StoredObject old = step.revised().old();
    return old == null ? "" : old.name();
  }

  private static Model modelAt(Definitions definitions, int version) {
    return new Model(
        definitions.at(version).stream().map(StoredObject::definition).toList(),
        definitions.sources().at(version).stream().map(StoredSource::definition).toList(),
        definitions.transfers().at(version).stream().map(StoredTransfer::definition).toList(),
        definitions.chains().at(version).stream().map(StoredChain::definition).toList());
  }

  private static Plan.Change dropOf(StoredObject store) {
    return new Plan.Change(
        store.name(), Plan.Action.DROP, null, store.definition().type().noun(), true);
  }

  private static String summary(List<Plan.Change> changes) {
    return changes.stream()
        .map(
            change ->
                Names.fold(change.action().name())
                    + " "
                    + change.object()
                    + (change.field() == null ? "" : "." + change.field()))
        .distinct()
        .collect(Collectors.joining(", "));
  }
}

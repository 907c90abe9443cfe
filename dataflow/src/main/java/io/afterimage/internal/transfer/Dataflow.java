package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.PassRates;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.internal.catalog.TransferPosition;
import io.afterimage.internal.catalog.Transfers;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.layout.StoreKind;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.standard.StandardKind;
import io.afterimage.model.StoreType;
import io.afterimage.store.CheckResult;
import io.afterimage.store.ErrorStack;
import io.afterimage.store.PassRate;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import io.afterimage.store.RuleFunction;
import io.afterimage.store.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs transfers. Each object is filled in one transaction, which also moves the positions. */
public final class Dataflow {
  private final Catalog catalog;
  private final Function<StoredObject, StoreKind> kinds;
  private final Functions functions = new Functions();

  /** Transfers between the objects of a catalog, each of which is of a kind. */
  public Dataflow(Catalog catalog, Function<StoredObject, StoreKind> kinds) {
    this.catalog = catalog;
    this.kinds = kinds;
  }

  /** Empties each derived object that a change to the model has left without a source. */
  public static void emptyAbandoned(Session session, Definitions definitions) {
    List<Mapping> all = Mapping.all(definitions);
    Map<Long, List<TransferPosition>> byTarget = TransferPosition.byTarget(session.sql());
    for (StoredObject object : definitions.current()) {
      if (all.stream().anyMatch(one -> one.derives() && one.target().id() == object.id())) {
        continue;
      }
      Work work = new Work(session, object, definitions);
      List<TransferPosition> positions = byTarget.getOrDefault(object.id(), List.of());
      if (!positions.isEmpty() && work.requests().lastThrough(Long.MAX_VALUE).isPresent()) {
        new Derivations(work, List.of(), new Functions()).rebuild();
      } else {
        positions.forEach(position -> position.forget(work.sql()));
      }
    }
  }

  /** See {@link Storage#register}. */
  public void register(String name, RuleFunction function) {
    functions.register(name, function);
  }

  /** See {@link Storage#transfer}. */
  public Receipt transfer(String name) {
    StoredTransfer transfer =
        catalog.readModel((session, definitions) -> named(definitions.transfers(), name));
    return fill(
        transfer.targetId(),
        (work, inflow) ->
            run(
                work,
                inflow,
                inflow.stream()
                    .filter(mapping -> mapping.transfer().id() == transfer.id())
                    .toList(),
                true));
  }

  /** See {@link Storage#errors}. */
  public ErrorStack errors(String transfer) {
    return new StackHandle(
        catalog,
        this,
        catalog.readModel((session, definitions) -> named(definitions.transfers(), transfer)).id());
  }

  /** See {@link Storage#passRates}. */
  public List<PassRate> passRates(String name) {
    return catalog.readModel(
        (session, definitions) -> {
          StoredTransfer transfer = named(definitions.transfers(), name);
          return new PassRates(catalog.work(session, transfer.targetId()), transfer.id()).all();
        });
  }

  /** See {@link ErrorStack#retry}. */
  Receipt retry(StoredTransfer transfer) {
    return fill(
        transfer.targetId(),
        (work, inflow) ->
            inflow.stream()
                .filter(mapping -> mapping.transfer().id() == transfer.id())
                .flatMap(
                    mapping ->
                        new Retry(
                                catalog,
                                work,
                                kinds.apply(work.store()).loads(catalog),
                                mapping,
                                functions)
                            .run().stream())
                .toList());
  }

  /** See {@link Storage#rebuild}. */
  public Receipt rebuild(long object) {
    return fill(
        object,
        (work, inflow) ->
            List.of(
                new Derivations(work, inflow, functions).rebuild().toRequest(work.store().name())));
  }

  /** See {@link Storage#refresh(String, boolean, Consumer)}. */
  public Receipt refresh(
      @Nullable Long object, boolean allowMassDelete, Consumer<Request> onRequest) {
    List<Long> wanted = new ArrayList<>();
    Refresh refresh =
        catalog.readModel(
            (session, definitions) -> {
              List<StoredObject> objects = definitions.current();
              objects.stream()
                  .map(StoredObject::id)
                  .filter(id -> object == null || id.equals(object))
                  .forEach(wanted::add);
              return new Refresh(objects, Mapping.all(definitions));
            });
    List<Request> made = Collections.synchronizedList(new ArrayList<>());
    try {
      refresh.run(
          wanted,
          next ->
              made.addAll(
                  fill(next, (work, inflow) -> refresh(work, inflow, allowMassDelete)).requests()));
    } finally {
      made.sort(Comparator.comparingLong(Request::id));
      made.forEach(onRequest);
    }
    return new Receipt(made, false);
  }

  /** How a derived object differs from a fresh rebuild: not at all, if law 2 holds. */
  public CheckResult check(long object) {
    if (catalog.read(object, work -> TransferPosition.into(work.sql(), object).isEmpty())) {
      return new CheckResult(List.of(), List.of());
    }
    return holding(
        object,
        (work, inflow) -> {
          // It needs scratch tables, which only a writer may have. Closing the session takes all
          // back.
          work.session().begin(true);
          return new Derivations(work, inflow, functions).differences();
        });
  }

  private List<Request> refresh(Work work, List<Mapping> inflow, boolean allowMassDelete) {
    List<Request> made = run(work, inflow, inflow, false);
    if (work.store().definition().type() != StoreType.STANDARD) {
      return made;
    }
    List<Entry> activations =
        StandardKind.activate(
            work, allowMassDelete, "Nothing changed in " + work.store().name() + ".");
    // Read again, since the loads no longer wait.
    return Stream.concat(
            made.stream().map(request -> work.requests().get(request.id())), activations.stream())
        .map(entry -> entry.toRequest(work.store().name()))
        .toList();
  }

  private List<Request> run(Work work, List<Mapping> inflow, List<Mapping> chosen, boolean again) {
    String target = work.store().name();
    Derivations derivations = new Derivations(work, inflow, functions);
    List<Request> made = new ArrayList<>();
    boolean rebuilds = derivations.needRebuild();
    if (rebuilds) {
      made.add(derivations.rebuild().toRequest(target));
    }
    for (Mapping mapping : chosen) {
      if (!mapping.derives()) {
        made.addAll(
            new LoadRun(catalog, work, kinds.apply(work.store()).loads(catalog), mapping, functions)
                .run(again));
      } else if (!rebuilds) {
        derivations.runDelta(mapping).ifPresent(load -> made.add(load.toRequest(target)));
      }
    }
    return made;
  }

  private Receipt fill(long object, BiFunction<Work, List<Mapping>, List<Request>> filling) {
    Map.Entry<StoredObject, List<Request>> done =
        holding(
            object,
            (work, inflow) ->
                Map.entry(work.store(), work.session().write(() -> filling.apply(work, inflow))));
    if (!done.getValue().isEmpty()) {
      kinds.apply(done.getKey()).loads(catalog).committed(done.getKey());
    }
    return new Receipt(done.getValue(), false);
  }

  /** Runs work while nothing else changes an object, its transfers or what those read. */
  private <T> T holding(long object, BiFunction<Work, List<Mapping>, T> working) {
    try (Session session = catalog.openSession()) {
      catalog.shareModel(session);
      List<Mapping> inflow = new ArrayList<>();
      Work work =
          session.read(
              () -> {
                Work target = catalog.work(session, object);
                inflow.addAll(
                    Mapping.of(
                        target.definitions().transfers().into(object), target.definitions()));
                return target;
              });
      catalog.holdStore(
          session,
          work.store(),
          inflow.stream()
              .flatMap(
                  mapping ->
                      Stream.concat(Stream.of(mapping.source()), mapping.consulted().stream()))
              .toList());
      return working.apply(work, inflow);
    }
  }

  private static StoredTransfer named(Transfers transfers, String name) {
    return transfers
        .named(name)
        .orElseThrow(
            () -> {
              List<String> names =
                  transfers.all().stream().map(StoredTransfer::name).limit(20).toList();
              return new RefusedException(
                  ErrorCode.NOT_FOUND,
                  "There is no transfer "
                      + name
                      + ". "
                      + (names.isEmpty()
                          ? "Apply a model that has one."
                          : "There are: " + String.join(", ", names) + "."));
            });
  }
}

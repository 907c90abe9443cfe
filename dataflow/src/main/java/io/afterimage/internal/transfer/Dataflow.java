package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.PassRates;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.internal.catalog.TransferPosition;
import io.afterimage.internal.catalog.Transfers;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.layout.StoreKind;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.store.CheckResult;
import io.afterimage.store.ErrorStack;
import io.afterimage.store.PassRate;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import io.afterimage.store.RuleFunction;
import io.afterimage.store.SourceFile;
import io.afterimage.store.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs transfers. A request of a target commits together with the position in its source. */
public final class Dataflow {
  private final Catalog catalog;
  private final Means means;

  /** What every run needs. */
  record Means(
      Catalog catalog,
      Function<StoredObject, StoreKind> kinds,
      Functions functions,
      Map<String, String> environment,
      RemoteStore.Opener remotes) {}

  /**
   * Transfers between the objects of a catalog, each of which is of a kind.
   *
   * @param environment where sources find their credentials
   */
  public Dataflow(
      Catalog catalog,
      Function<StoredObject, StoreKind> kinds,
      Map<String, String> environment,
      RemoteStore.Opener remotes) {
    this.catalog = catalog;
    this.means = new Means(catalog, kinds, new Functions(), environment, remotes);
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
    means.functions().register(name, function);
  }

  /** See {@link Storage#transfer}. */
  public Receipt transfer(String name, Consumer<Request> onRequest) {
    return run(named(name), onRequest, Filling::transfer);
  }

  /** See {@link Storage#reread}. */
  public Receipt reread(String name, String file) {
    return run(
        named(name),
        request -> {},
        (filling, mapping) ->
            filling.reread(new FolderFeed(mapping, Folders.originOf(mapping)), file));
  }

  /** See {@link Storage#files}. */
  public List<SourceFile> files(String source) {
    return Folders.views(catalog, source).stream()
        .flatMap(view -> view.listing().stream())
        .toList();
  }

  /**
   * A line for each file of a source that a run would read or refuse. It changes if the file does.
   */
  public Set<String> pendingFiles(String source) {
    return Folders.views(catalog, source).stream()
        .flatMap(view -> view.pending().stream())
        .map(one -> one.file().name() + " " + one.file().stamp())
        .collect(Collectors.toSet());
  }

  /** Whether the next run rebuilds an object that has requests. It only reads the catalog. */
  public boolean isRebuildDue(Work work) {
    Definitions definitions = work.definitions();
    List<Mapping> inflow = Mapping.of(definitions.transfers().into(work.store().id()), definitions);
    return new Derivations(work, inflow, means.functions()).needRebuild()
        || Reload.isDue(work, means.kinds().apply(work.store()), inflow);
  }

  /** See {@link Storage#errors}. */
  public ErrorStack errors(String transfer) {
    return new StackHandle(catalog, this, named(transfer).id());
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
    return run(transfer, request -> {}, Filling::retry);
  }

  /** See {@link Storage#rebuild}. */
  public Receipt rebuild(long object, boolean allowDrop) {
    return fill(object, false, request -> {}, filling -> filling.rebuild(allowDrop));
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
      refresh.run(wanted, next -> fill(next, allowMassDelete, made::add, Filling::refresh));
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
    try (Inflow inflow = new Inflow(means, object)) {
      return inflow.holding(
          work -> {
            // It needs scratch tables, which only a writer may have. Closing the session undoes
            // all.
            work.session().begin(true);
            return new Derivations(work, inflow.mappings(), means.functions()).differences();
          });
    }
  }

  private Receipt run(
      StoredTransfer transfer, Consumer<Request> onRequest, BiConsumer<Filling, Mapping> running) {
    return fill(
        transfer.targetId(),
        false,
        onRequest,
        filling ->
            filling.inflow().mappings().stream()
                .filter(mapping -> mapping.transfer().id() == transfer.id())
                .forEach(mapping -> running.accept(filling, mapping)));
  }

  /** The listener hears of what has committed once all locks are free, even after a failure. */
  private Receipt fill(
      long object,
      boolean allowMassDelete,
      Consumer<Request> onRequest,
      Consumer<Filling> filling) {
    Inflow inflow = new Inflow(means, object);
    try (inflow) {
      filling.accept(new Filling(inflow, allowMassDelete));
    } finally {
      inflow.requests().forEach(onRequest);
    }
    if (!inflow.requests().isEmpty()) {
      inflow.loads(inflow.target()).committed(inflow.target());
    }
    return new Receipt(inflow.requests(), false);
  }

  private StoredTransfer named(String name) {
    return catalog.readModel((session, definitions) -> named(definitions.transfers(), name));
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

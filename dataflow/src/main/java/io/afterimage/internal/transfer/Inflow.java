package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.StoreKind;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.NativeScan;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The transfers into one object, for the length of one call. They cannot change meanwhile. If any
 * reads a source outside the warehouse, the call takes several transactions, and other such calls
 * on the object wait for it.
 */
final class Inflow implements AutoCloseable {
  private final Dataflow.Means means;
  private final Session session;
  private final Work target;
  private final List<Mapping> mappings = new ArrayList<>();
  private final List<StoredObject> stagings = new ArrayList<>();
  private final List<Request> uncommitted = new ArrayList<>();
  private final Map<Long, Request> committed = new LinkedHashMap<>();
  private boolean mayScan;

  Inflow(Dataflow.Means means, long object) {
    this.means = means;
    this.session = means.catalog().openSession();
    try {
      catalog().shareModel(session);
      this.target = session.read(() -> resolve(object));
      if (readsOutside()) {
        session.locks().hold("inflow " + object);
      }
    } catch (RuntimeException failure) {
      session.close();
      throw failure;
    }
  }

  Catalog catalog() {
    return means.catalog();
  }

  Dataflow.Means means() {
    return means;
  }

  StoredObject target() {
    return target.store();
  }

  List<Mapping> mappings() {
    return mappings;
  }

  private boolean readsOutside() {
    return mappings.stream().anyMatch(mapping -> mapping.external().isPresent());
  }

  StoreKind kind() {
    return means.kinds().apply(target());
  }

  LoadTarget loads(StoredObject store) {
    return means.kinds().apply(store).loads(catalog());
  }

  LoadRun loadRun(Work work, Mapping mapping) {
    return new LoadRun(catalog(), work, loads(work.store()), mapping, means.functions());
  }

  /** Reads the target at one moment. */
  <T> T read(Function<Work, T> reading) {
    return session.read(() -> reading.apply(target));
  }

  /** Runs work while nothing else changes the object or what its transfers read. */
  <T> T holding(Function<Work, T> working) {
    if (!readsOutside()) {
      return hold(target, working);
    }
    try (Session own = catalog().openSession()) {
      return hold(new Work(own, target.store(), catalog().definitions(own)), working);
    }
  }

  /**
   * Commits work under those locks. If the engine doubts a file that it was scanning, the work runs
   * a second time. Without sources outside, a call has only one such transaction.
   */
  void commit(Consumer<Work> writing) {
    holding(
        work -> {
          try {
            return attempt(work, writing, true);
          } catch (NativeScan.Doubt doubt) {
            return attempt(work, writing, false);
          }
        });
    committed(new Receipt(uncommitted, false));
    uncommitted.clear();
  }

  /** Whether the open transaction may let the engine scan files. */
  boolean mayScan() {
    return mayScan;
  }

  /** Notes requests of the open transaction. */
  void made(Receipt receipt) {
    uncommitted.addAll(receipt.requests());
  }

  /** Notes requests that have committed, or their newer state. */
  void committed(Receipt receipt) {
    receipt.requests().forEach(request -> committed.put(request.id(), request));
  }

  /** The ids of this call's loads that waited when it last saw them, committed or not. */
  List<Long> waiting() {
    return Stream.concat(committed.values().stream(), uncommitted.stream())
        .filter(request -> request.state() == Request.State.WAITING)
        .map(Request::id)
        .distinct()
        .toList();
  }

  /** The requests of this call that have committed so far. */
  List<Request> requests() {
    return List.copyOf(committed.values());
  }

  @Override
  public void close() {
    session.close();
  }

  private Work resolve(long object) {
    Work work = catalog().work(session, object);
    mappings.addAll(Mapping.of(work.definitions().transfers().into(object), work.definitions()));
    mappings.forEach(
        mapping -> StagingStore.of(work, mapping).map(Work::store).ifPresent(stagings::add));
    return work;
  }

  private <T> T hold(Work work, Function<Work, T> working) {
    catalog()
        .holdStores(
            work.session(),
            Sql.concat(List.of(work.store()), stagings),
            mappings.stream()
                .flatMap(one -> Stream.concat(Stream.of(one.source()), one.consulted().stream()))
                .toList());
    return working.apply(work);
  }

  private boolean attempt(Work work, Consumer<Work> writing, boolean scanning) {
    mayScan = scanning;
    try {
      return work.session()
          .write(
              () -> {
                writing.accept(work);
                return true;
              });
    } catch (RuntimeException failure) {
      uncommitted.clear();
      throw failure;
    }
  }
}

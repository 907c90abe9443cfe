package io.afterimage.internal.store;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.Loader;
import io.afterimage.internal.read.RowRead;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import io.afterimage.store.Load;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import io.afterimage.store.RowQuery;
import io.afterimage.store.Store;
import io.afterimage.store.StoreStatus;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Loading, reading and listing requests, for any kind of store. */
public abstract class BaseStore implements Store {
  private final Catalog catalog;
  private final long object;
  private final Loader loader;
  private final RowRead.Source rows;

  /** A handle on the object of this id. */
  protected BaseStore(Catalog catalog, long object, LoadTarget target, RowRead.Source rows) {
    this.catalog = catalog;
    this.object = object;
    this.loader = new Loader(catalog, object, target);
    this.rows = rows;
  }

  @Override
  public final StoreDefinition definition() {
    return catalog.read(object, work -> work.store().definition());
  }

  @Override
  public final Load beginLoad(LoadOptions options) {
    return loader.begin(options);
  }

  @Override
  public final Receipt load(FileInput files, LoadOptions options) {
    return loader.load(files, options);
  }

  @Override
  public final RowQuery rows() {
    return RowRead.of(catalog, object, rows);
  }

  @Override
  public final List<Request> requests() {
    return catalog.read(
        object,
        work ->
            work.requests().all().stream()
                .map(entry -> entry.toRequest(work.store().name()))
                .toList());
  }

  @Override
  public final StoreStatus status() {
    return catalog.read(
        object,
        work -> {
          List<Entry> waiting = work.requests().waiting();
          return new StoreStatus(
              work.store().name(),
              work.store().definition().type(),
              work.session().count(rows.rows(work, null).table(), DSL.noCondition()),
              waiting.size(),
              waiting.stream().mapToLong(Entry::records).sum(),
              work.requests().lastThrough(Long.MAX_VALUE).map(Entry::id).orElse(null),
              subscribers(work));
        });
  }

  /** How far each subscriber lags. */
  protected List<StoreStatus.Subscriber> subscribers(Work work) {
    return List.of();
  }

  /** Changes the store in one transaction, then lets the engine reclaim space in these tables. */
  protected final <T> T change(Function<Work, T> changing, Part... tidied) {
    Map.Entry<StoredObject, T> done =
        catalog.write(object, work -> Map.entry(work.store(), changing.apply(work)));
    catalog.tidy(Stream.of(tidied).<Table<?>>map(done.getKey()::table).toList());
    return done.getValue();
  }

  /** The way to transactions. */
  protected final Catalog catalog() {
    return catalog;
  }

  /** The object's id. */
  protected final long object() {
    return object;
  }
}

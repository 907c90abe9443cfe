package io.afterimage.store;

import io.afterimage.model.StoreDefinition;
import java.util.List;

/** What every kind of store does. A handle follows its store through model changes. */
public interface Store {

  /** The definition as it is now. */
  StoreDefinition definition();

  /** The name as it is now. */
  default String name() {
    return definition().name();
  }

  /** Begins a load of Java records or maps. */
  Load beginLoad(LoadOptions options);

  /** Begins a load with no options. */
  default Load beginLoad() {
    return beginLoad(LoadOptions.defaults());
  }

  /** Loads Java records or maps, as one request. */
  default Receipt load(Iterable<?> records, LoadOptions options) {
    try (Load load = beginLoad(options)) {
      records.forEach(load::add);
      return load.commit();
    }
  }

  /** Loads files, as one request. Those with a header must all send the same fields. */
  Receipt load(FileInput files, LoadOptions options);

  /** The rows in key order; a write-optimized store's in request, package and record order. */
  RowQuery rows();

  /** The committed requests, in the order of their commits. */
  List<Request> requests();

  /** What the store holds, what waits and who lags. */
  StoreStatus status();

  /** Verifies the stored data, and returns what is wrong with it: nothing, if all is well. */
  List<String> check();
}

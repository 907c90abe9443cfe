package io.afterimage.store;

import io.afterimage.chain.Chains;
import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.OutcomeUnknownException;
import io.afterimage.error.RefusedException;
import io.afterimage.error.StorageException;
import io.afterimage.model.ApplyOption;
import io.afterimage.model.Lineage;
import io.afterimage.model.Model;
import io.afterimage.model.ModelVersion;
import io.afterimage.model.Plan;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Everything that an open warehouse does. It and its stores are safe for many threads.
 *
 * <p>Any method here or on a store may throw {@link RefusedException}, {@link BusyException} or
 * {@link StorageException}, and one that writes also {@link OutcomeUnknownException}.
 */
public interface Storage extends AutoCloseable {

  /** Applies one store's definition, and returns the store. It refuses to lose data. */
  default <S extends Store> S define(StoreBuilder<S> builder) {
    StoreDefinition definition = builder.build();
    apply(Model.of(definition));
    return store(definition.name(), builder.storeClass());
  }

  /** Makes the changes that lead to the model, all or none, and returns them. */
  Plan apply(Model model, ApplyOption... options);

  /**
   * Compares a source that reads another warehouse with its store there, takes over the key and the
   * fields that this has now, and returns the differences.
   */
  Plan replicate(String source, ApplyOption... options);

  /** Returns the objects of an earlier version to that version, following renames since. */
  Plan applyVersion(int version, ApplyOption... options);

  /** The definitions of all objects and transfers, by name. */
  Model model();

  /** The definitions as they were in a version. */
  Model model(int version);

  /** Every applied version, oldest first. */
  List<ModelVersion> modelHistory();

  /** The changes that lead from one version to another. */
  Plan diff(int fromVersion, int toVersion);

  /** Where an object or a field, as in {@code sales.revenue}, comes from and what it reaches. */
  Lineage lineage(String objectOrField);

  /** The store of this name, in any letter case. */
  Store store(String name);

  /** The store of this name, refused if it is of another kind. */
  default <S extends Store> S store(String name, Class<S> kind) {
    Store store = store(name);
    if (!kind.isInstance(store)) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          store.name()
              + " is a "
              + store.definition().type().noun()
              + ", which cannot do this. A "
              + (kind == Cube.class ? StoreType.CUBE : StoreType.STANDARD).noun()
              + " can.");
    }
    return kind.cast(store);
  }

  /** The standard store of this name. */
  default StandardStore standardStore(String name) {
    return store(name, StandardStore.class);
  }

  /** The cube of this name. */
  default Cube cube(String name) {
    return store(name, Cube.class);
  }

  /** A query on the cube or store of this name. As it stands, it sums every figure. */
  Query query(String object);

  /**
   * Starts one read-only SELECT. A store's or a cube's name stands for its current rows, and {@code
   * STORE_changelog} for its images; nothing else can be reached.
   */
  SqlResult sql(String select);

  /** What the rows of the store or cube of this name look like. It reads them all. */
  default Profile profile(String object) {
    return profile(store(object).rows());
  }

  /** The same for some rows, such as those that meet a condition. */
  Profile profile(RowQuery rows);

  /** All stores and cubes, by name. */
  List<Store> stores();

  /**
   * Runs one transfer. A standard store that it fills still needs {@link StandardStore#activate}.
   * If the rules of a derived target have changed, it is rebuilt instead. With no delta, the
   * receipt is empty.
   */
  default Receipt transfer(String name) {
    return transfer(name, request -> {});
  }

  /**
   * The same. Each file of a folder commits on its own, so a call that throws may have made
   * requests.
   *
   * @param onRequest hears at the end of each request that was made, even if the call then throws
   */
  Receipt transfer(String name, Consumer<Request> onRequest);

  /**
   * Has a transfer read one file of its folder source, even one that has changed, was rolled back,
   * or repeats another. If the file's load stands, the new one replaces it.
   */
  Receipt reread(String transfer, String file);

  /** The files that a folder source has or had, by transfer and name. */
  List<SourceFile> files(String source);

  /**
   * Whether a transfer from a folder source would read or refuse a file. It lists the folder, and
   * opens only a known file that has been written to.
   */
  boolean hasNewFiles(String source);

  /** The records that a transfer holds back. */
  ErrorStack errors(String transfer);

  /** How a transfer's standing requests fared in its checks, by request and check. */
  List<PassRate> passRates(String transfer);

  /**
   * Fills an object afresh from its transfers: from change logs, write-optimized stores and
   * sources. Readers see the old rows until it is whole.
   */
  default Receipt rebuild(String object) {
    return rebuild(object, false);
  }

  /**
   * The same.
   *
   * @param allowDrop whether it may do without records that are gone; if not, it is refused
   */
  Receipt rebuild(String object, boolean allowDrop);

  /**
   * As {@link Store#check}, and also says where a derived object was not compared with a rebuild.
   */
  CheckResult check(String object);

  /** Runs all transfers and activations, each after those that it depends on. */
  default Receipt refresh() {
    return refresh(null, false, request -> {});
  }

  /** Runs the transfers and activations of an object, and first those of all that it reads. */
  default Receipt refresh(String object) {
    return refresh(object, false, request -> {});
  }

  /**
   * Refreshes an object, or with null all of them. Each object's transfers and activation are one
   * unit. If one fails, what lies downstream of it is left out, the rest is finished, and the
   * failure is thrown.
   *
   * @param allowMassDelete lifts the guard on snapshots
   * @param onRequest hears at the end of each request that was made, even if the call then throws
   */
  Receipt refresh(@Nullable String object, boolean allowMassDelete, Consumer<Request> onRequest);

  /** Gives the rules that name a Java function its code, until the warehouse is closed. */
  void register(String name, RuleFunction function);

  /** Runs process chains, and tells what became of their runs. */
  Chains chains();

  /** The committed requests of all objects, in the order of their commits. */
  List<Request> requests();

  /** The latest requests, volumes and backlogs, for those who watch the warehouse. */
  Monitor monitor();

  /**
   * Removes a transfer, a source, or an object with its rows, history and subscribers, which {@link
   * Store#status} names. An object that a transfer reads or writes is refused. The rows that a
   * transfer derived go with its target's next run, or at once if no other transfer fills that.
   */
  void drop(String name);

  /** Releases the warehouse. Running chains are stopped, and open loads leave no trace. */
  @Override
  void close();
}

package io.afterimage;

import io.afterimage.chain.Chains;
import io.afterimage.error.BusyException;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.CatalogMonitor;
import io.afterimage.internal.catalog.Requests;
import io.afterimage.internal.catalog.Sponsor;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.journal.Journal;
import io.afterimage.internal.lineage.LineageGraph;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.mart.Remotes;
import io.afterimage.internal.mart.Replicas;
import io.afterimage.internal.migration.Migration;
import io.afterimage.internal.modelling.Modelling;
import io.afterimage.internal.modelling.StoreKinds;
import io.afterimage.internal.opening.ChainInflow;
import io.afterimage.internal.opening.Connected;
import io.afterimage.internal.opening.WarehouseFolder;
import io.afterimage.internal.profile.Profiler;
import io.afterimage.internal.query.Queries;
import io.afterimage.internal.schedule.ProcessChains;
import io.afterimage.internal.source.ModelInference;
import io.afterimage.internal.sql.OpenSelect;
import io.afterimage.internal.transfer.Dataflow;
import io.afterimage.model.ApplyOption;
import io.afterimage.model.Lineage;
import io.afterimage.model.Model;
import io.afterimage.model.ModelVersion;
import io.afterimage.model.Plan;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.CheckResult;
import io.afterimage.store.ErrorStack;
import io.afterimage.store.FileInput;
import io.afterimage.store.Monitor;
import io.afterimage.store.PassRate;
import io.afterimage.store.Profile;
import io.afterimage.store.Query;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import io.afterimage.store.RowQuery;
import io.afterimage.store.RuleFunction;
import io.afterimage.store.SourceFile;
import io.afterimage.store.SqlResult;
import io.afterimage.store.Storage;
import io.afterimage.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * An open warehouse: the one entry point of the library.
 *
 * <pre>{@code
 * try (Warehouse warehouse = Warehouse.open(Path.of("warehouse"))) {
 *   StandardStore orders = warehouse.define(standardStore("orders").key("id", BIGINT).field("status", text(10)));
 *   orders.load(List.of(Map.of("id", 1, "status", "open")), LoadOptions.activating());
 * }
 * }</pre>
 */
public final class Warehouse implements Storage {
  private final Connected connected;
  private final Catalog catalog;
  private final Modelling modelling;
  private final Queries queries;
  private final Dataflow dataflow;
  private final Replicas replicas;
  private final ProcessChains chains;

  private Warehouse(Connected connected, WarehouseOptions options) {
    this.connected = connected;
    this.catalog = connected.catalog();
    Map<String, String> environment = Sponsor.environmentOr(options.environment());
    Journal journal = new Journal(catalog, options.clock());
    this.modelling = new Modelling(catalog, journal);
    Remotes remotes =
        new Remotes(environment, options.lockWait(), other -> new Warehouse(other, options));
    this.replicas = new Replicas(remotes, modelling::model);
    this.dataflow = new Dataflow(catalog, StoreKinds::of, environment, remotes);
    this.chains = new ProcessChains(journal, this, new ChainInflow(catalog, dataflow), environment);
    this.queries = new Queries(catalog, Modelling::named);
  }

  /** Opens the warehouse in a folder, and makes one on DuckDB if there is none. */
  public static Warehouse open(Path folder) {
    return open(folder, WarehouseOptions.defaults());
  }

  /**
   * Opens the warehouse in a folder, and makes one on DuckDB if there is none.
   *
   * @throws BusyException if another process holds an embedded warehouse for too long
   */
  public static Warehouse open(Path folder, WarehouseOptions options) {
    return new Warehouse(
        new WarehouseFolder(folder, options.environment(), options.lockWait()).openOrCreate(),
        options);
  }

  /** Opens the warehouse in a database, and makes one if there is none. */
  public static Warehouse open(String jdbcUrl) {
    return open(jdbcUrl, WarehouseOptions.defaults());
  }

  /** Opens the warehouse in a database, and makes one if there is none. */
  public static Warehouse open(String jdbcUrl, WarehouseOptions options) {
    return new Warehouse(Connected.to(jdbcUrl, options.environment(), options.lockWait()), options);
  }

  /** Opens the warehouse behind some connections, and makes one if there is none. */
  public static Warehouse open(DataSource connections) {
    return open(connections, WarehouseOptions.defaults());
  }

  /**
   * Opens the warehouse behind some connections, and makes one if there is none. A load uses up to
   * two more than it has writers.
   */
  public static Warehouse open(DataSource connections, WarehouseOptions options) {
    return new Warehouse(Connected.to(connections, options.lockWait()), options);
  }

  /** Makes a warehouse on {@code duckdb}, on {@code derby}, or at a PostgreSQL JDBC URL. */
  public static Warehouse create(Path folder, String engine) {
    return create(folder, engine, WarehouseOptions.defaults());
  }

  /**
   * Makes a warehouse on {@code duckdb}, on {@code derby}, or at a PostgreSQL JDBC URL. There the
   * folder only points to the warehouse, which other folders may share.
   *
   * @throws RefusedException if the folder has one already
   */
  public static Warehouse create(Path folder, String engine, WarehouseOptions options) {
    return new Warehouse(
        new WarehouseFolder(folder, options.environment(), options.lockWait()).create(engine),
        options);
  }

  /**
   * Makes a new warehouse from a {@link #backup}, on an engine as {@link #create} names it. The
   * same call resumes a run that was interrupted.
   *
   * @throws RefusedException if the backup is damaged, or the folder has a warehouse
   */
  public static MigrationReport restore(
      Path backup, Path folder, String engine, MigrationOptions options) {
    return new Migration(options).restore(backup, folder, engine);
  }

  /** Whether a folder has a warehouse. */
  public static boolean exists(Path folder) {
    return WarehouseFolder.holdsWarehouse(folder);
  }

  /** Defines a standard store whose types hold every value of some files, with room to grow. */
  public static StoreDefinition infer(String store, FileInput files, List<String> keyColumns) {
    return ModelInference.infer(store, files, keyColumns);
  }

  /** What the records of some files look like, taken as one table. It needs no warehouse. */
  public static Profile profile(FileInput files) {
    return Profiler.of(files);
  }

  /**
   * Starts work on a thread of its own, for a caller who may go away. In it, sources and webhooks
   * read these variables, and not those that the warehouse was opened with.
   */
  public Job startJob(Map<String, String> environment, Runnable work) {
    return new Job(catalog.overseers(), environment, work);
  }

  /** The name of the engine: {@code duckdb}, {@code derby} or {@code postgresql}. */
  public String engine() {
    return connected.engine();
  }

  /**
   * Copies this warehouse as it is at one moment, with its history and all that waits, to a new one
   * on an engine as {@link #create} names it. That cannot be opened until each table is verified.
   * The same call resumes a run that was interrupted. This warehouse is not changed.
   *
   * @throws RefusedException if the folder or the database has a warehouse
   */
  public MigrationReport migrate(Path folder, String engine, MigrationOptions options) {
    return new Migration(options).migrate(connected, folder, engine);
  }

  /**
   * Saves all that {@link #migrate} would copy in an empty folder, as Parquet files and a manifest.
   */
  public MigrationReport backup(Path folder, MigrationOptions options) {
    return new Migration(options).backup(connected, folder);
  }

  @Override
  public Plan apply(Model model, ApplyOption... options) {
    return modelling.apply(replicas.complete(model), List.of(options));
  }

  @Override
  public Plan replicate(String source, ApplyOption... options) {
    return modelling.apply(replicas.renewed(source), List.of(options));
  }

  @Override
  public Plan applyVersion(int version, ApplyOption... options) {
    return modelling.applyVersion(version, List.of(options));
  }

  @Override
  public Model model() {
    return modelling.model();
  }

  @Override
  public Model model(int version) {
    return modelling.model(version);
  }

  @Override
  public List<ModelVersion> modelHistory() {
    return catalog.readModel((session, definitions) -> definitions.history());
  }

  @Override
  public Plan diff(int fromVersion, int toVersion) {
    return modelling.diff(fromVersion, toVersion);
  }

  @Override
  public Lineage lineage(String objectOrField) {
    String[] names = objectOrField.split("\\.", 2);
    return catalog.readModel(
        (session, definitions) -> {
          List<Mapping> all = Mapping.all(definitions);
          String field = names.length == 1 ? null : names[1];
          return definitions
              .sources()
              .named(names[0])
              .map(source -> LineageGraph.of(all, source, field))
              .orElseGet(() -> LineageGraph.of(all, Modelling.named(definitions, names[0]), field));
        });
  }

  @Override
  public Store store(String name) {
    return handle(named(name));
  }

  @Override
  public Query query(String object) {
    return queries.on(object);
  }

  @Override
  public SqlResult sql(String select) {
    return new OpenSelect(catalog, select);
  }

  @Override
  public Profile profile(RowQuery rows) {
    return Profiler.of(rows);
  }

  @Override
  public List<Store> stores() {
    return catalog.readModel((session, definitions) -> definitions.current()).stream()
        .map(this::handle)
        .toList();
  }

  @Override
  public Receipt transfer(String name, Consumer<Request> onRequest) {
    return dataflow.transfer(name, onRequest);
  }

  @Override
  public Receipt reread(String transfer, String file) {
    return dataflow.reread(transfer, file);
  }

  @Override
  public List<SourceFile> files(String source) {
    return dataflow.files(source);
  }

  @Override
  public boolean hasNewFiles(String source) {
    return !dataflow.pendingFiles(source).isEmpty();
  }

  @Override
  public ErrorStack errors(String transfer) {
    return dataflow.errors(transfer);
  }

  @Override
  public List<PassRate> passRates(String transfer) {
    return dataflow.passRates(transfer);
  }

  @Override
  public Receipt rebuild(String object, boolean allowDrop) {
    return dataflow.rebuild(named(object).id(), allowDrop);
  }

  @Override
  public CheckResult check(String object) {
    StoredObject store = named(object);
    List<String> own = StoreKinds.of(store).open(catalog, store.id(), List::of).check();
    CheckResult drift = dataflow.check(store.id());
    return new CheckResult(Sql.concat(own, drift.problems()), drift.omissions());
  }

  @Override
  public Receipt refresh(
      @Nullable String object, boolean allowMassDelete, Consumer<Request> onRequest) {
    return dataflow.refresh(object == null ? null : named(object).id(), allowMassDelete, onRequest);
  }

  @Override
  public void register(String name, RuleFunction function) {
    dataflow.register(name, function);
  }

  @Override
  public Chains chains() {
    return chains;
  }

  @Override
  public List<Request> requests() {
    return catalog.readModel(
        (session, definitions) -> Requests.ofAll(session.sql(), definitions.current()));
  }

  @Override
  public Monitor monitor() {
    return new CatalogMonitor(catalog, Modelling::named, dataflow::isRebuildDue);
  }

  @Override
  public void drop(String name) {
    modelling.drop(name);
  }

  @Override
  public void close() {
    chains.stop();
    connected.close();
  }

  private Store handle(StoredObject store) {
    return StoreKinds.of(store)
        .open(catalog, store.id(), () -> dataflow.check(store.id()).problems());
  }

  private StoredObject named(String object) {
    return catalog.readModel((session, definitions) -> Modelling.named(definitions, object));
  }
}

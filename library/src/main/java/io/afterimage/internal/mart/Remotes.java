package io.afterimage.internal.mart;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.opening.Connected;
import io.afterimage.internal.opening.WarehouseFolder;
import io.afterimage.internal.transfer.RemoteStore;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.WarehouseOrigin;
import io.afterimage.store.Monitor;
import io.afterimage.store.Request;
import io.afterimage.store.StandardStore;
import io.afterimage.store.Storage;
import io.afterimage.store.Subscription;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reaches the stores of other warehouses. It makes none, and gives each only the secret that its
 * source names.
 */
public final class Remotes implements RemoteStore.Opener {
  private final Map<String, String> environment;
  private final Duration lockWait;
  private final Function<Connected, Storage> wrapping;

  /** Transfers that run at once share a warehouse, as an embedded one has one holder at a time. */
  private final Map<List<?>, Storage> open = new HashMap<>();

  private final Multiset<List<?>> readers = HashMultiset.create();

  /** The last argument makes a warehouse of an open catalog. */
  public Remotes(
      Map<String, String> environment, Duration lockWait, Function<Connected, Storage> wrapping) {
    this.environment = environment;
    this.lockWait = lockWait;
    this.wrapping = wrapping;
  }

  @Override
  public RemoteStore open(WarehouseOrigin origin) {
    if (origin.route() == WarehouseOrigin.Route.SERVER) {
      return new ServedStore(new ApiClient(origin, secret(origin).orElseThrow()), origin.store());
    }
    Map<String, String> password =
        secret(origin).map(value -> Map.of("PGPASSWORD", value)).orElse(Map.of());
    List<?> login = List.of(origin.address(), password);
    Storage other = borrow(login, () -> connect(origin, password));
    try {
      StoreDefinition store = other.store(origin.store()).definition();
      refuseUnlessStandard(store.name(), store.type());
      return new OpenStore(
          other.standardStore(origin.store()), other.monitor(), () -> giveBack(login));
    } catch (RuntimeException failure) {
      giveBack(login);
      throw failure;
    }
  }

  static void refuseUnlessStandard(String store, StoreType type) {
    if (type != StoreType.STANDARD) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          store + " is a " + type.noun() + ", which has no change log. Name a standard store.");
    }
  }

  private Connected connect(WarehouseOrigin origin, Map<String, String> password) {
    return origin.route() == WarehouseOrigin.Route.DATABASE
        ? Connected.toExisting(origin.address(), password, lockWait)
        : new WarehouseFolder(Path.of(origin.address()), password, lockWait).openExisting();
  }

  private synchronized Storage borrow(List<?> login, Supplier<Connected> connecting) {
    Storage other = open.computeIfAbsent(login, absent -> wrapping.apply(connecting.get()));
    readers.add(login);
    return other;
  }

  private synchronized void giveBack(List<?> login) {
    if (readers.remove(login, 1) == 1) {
      Objects.requireNonNull(open.remove(login)).close();
    }
  }

  private Optional<String> secret(WarehouseOrigin origin) {
    String variable = origin.secretVariable();
    if (variable != null && !environment.containsKey(variable)) {
      throw new RefusedException(
          ErrorCode.SOURCE_FAILED,
          "The environment has no variable " + variable + ". Set it, and try again.");
    }
    return Optional.ofNullable(variable).map(environment::get);
  }

  private record OpenStore(StandardStore store, Monitor monitor, Runnable release)
      implements RemoteStore {
    @Override
    public List<FieldDefinition> fields() {
      return store.definition().fields();
    }

    @Override
    public Optional<Instant> committed(long request) {
      return monitor.requestsBefore(store.name(), request + 1, 1).stream()
          .filter(found -> found.id() == request)
          .map(Request::committed)
          .findFirst();
    }

    @Override
    public Subscription subscription(String name) {
      return store.subscription(name);
    }

    @Override
    public void close() {
      release.run();
    }
  }
}

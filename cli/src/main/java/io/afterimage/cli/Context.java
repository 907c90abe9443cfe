package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.cli.output.Format;
import io.afterimage.cli.output.Messages;
import io.afterimage.cli.output.Results;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a subcommand works with. The warehouse is borrowed on first use. */
final class Context implements AutoCloseable {
  private final Invocation invocation;
  private final GlobalOptions options;
  private final Results results;
  private final Messages messages;
  private @Nullable Warehouse borrowed;

  Context(Invocation invocation, GlobalOptions options, Messages messages) {
    this.invocation = invocation;
    this.options = options;
    this.messages = messages;
    Streams streams = invocation.streams();
    UsageException.throwIf(
        options.spreadsheet && options.format != Format.CSV, "--spreadsheet needs --format csv.");
    results =
        new Results(streams.out(), streams.outIsTerminal(), options.format, options.spreadsheet);
  }

  Invocation invocation() {
    return invocation;
  }

  Results results() {
    return results;
  }

  boolean isForSpreadsheet() {
    return options.spreadsheet;
  }

  Messages messages() {
    return messages;
  }

  /** The warehouse's folder as the user spelt it. */
  String warehouseName() {
    String name = invocation.warehouseName(options.warehouse);
    UsageException.throwIf(name.isEmpty(), "-w needs the name of a folder.");
    UsageException.throwIf(
        name.startsWith("jdbc:"),
        "A warehouse is named by its folder. Give the URL once, to 'afterimage init --engine URL'.");
    return name;
  }

  Path warehouseFolder() {
    return invocation.directory().resolve(warehouseName()).toAbsolutePath();
  }

  WarehouseOptions warehouseOptions() {
    return WarehouseOptions.defaults().environment(invocation.environment());
  }

  boolean hasWarehouse() {
    return borrowed != null || Warehouse.exists(warehouseFolder());
  }

  /** The warehouse, which must be there. */
  Warehouse warehouse() {
    if (!hasWarehouse()) {
      throw new RefusedException(
          ErrorCode.NOT_FOUND,
          "There is no warehouse in "
              + warehouseName()
              + ".\nName its folder with -w, or make one with 'init', 'apply MODEL.yaml' or 'load STORE FILE --key COLUMN'.");
    }
    if (borrowed == null) {
      borrowed = invocation.warehouses().borrow(warehouseFolder(), warehouseOptions());
    }
    return borrowed;
  }

  /** Works on the warehouse. If there is none, one is made, and stays only if the work succeeds. */
  <T> T inAnyWarehouse(Function<Warehouse, T> work) {
    return hasWarehouse()
        ? work.apply(warehouse())
        : NewWarehouse.keptUnlessRefused(warehouseFolder(), warehouseOptions(), work);
  }

  /** The named store, or else all. */
  List<Store> stores(@Nullable String name) {
    return name == null ? warehouse().stores() : List.of(warehouse().store(name));
  }

  @Override
  public void close() {
    if (borrowed != null) {
      invocation.warehouses().giveBack(borrowed);
      borrowed = null;
    }
  }
}

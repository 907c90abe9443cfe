package io.afterimage.cli.handover;

import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.cli.WarehouseSupplier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Lends the server's warehouse, and opens any other that a command names. */
record Lender(Path folder, Warehouse served) implements WarehouseSupplier {
  @Override
  public Warehouse borrow(Path wanted, WarehouseOptions options) {
    try {
      return Files.isSameFile(wanted, folder) ? served : OPEN_AND_CLOSE.borrow(wanted, options);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void giveBack(Warehouse warehouse) {
    if (warehouse != served) {
      OPEN_AND_CLOSE.giveBack(warehouse);
    }
  }
}

package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import java.nio.file.Path;

/** Lends a command a warehouse that exists. A server keeps it open between commands. */
public interface WarehouseSupplier {
  /** Opens the warehouse for each command, and closes it afterwards. */
  WarehouseSupplier OPEN_AND_CLOSE =
      new WarehouseSupplier() {
        @Override
        public Warehouse borrow(Path folder, WarehouseOptions options) {
          return Warehouse.open(folder, options);
        }

        @Override
        public void giveBack(Warehouse warehouse) {
          warehouse.close();
        }
      };

  /** The warehouse in this folder. */
  Warehouse borrow(Path folder, WarehouseOptions options);

  /** Called once for each warehouse that was borrowed, also after a failure. */
  default void giveBack(Warehouse warehouse) {}
}

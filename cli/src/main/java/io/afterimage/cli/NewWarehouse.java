package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.WarehouseOptions;
import io.afterimage.error.RefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A warehouse that a command makes on its way, and takes back if it is then refused. */
final class NewWarehouse {
  static final String DEFAULT_ENGINE = "duckdb";

  private NewWarehouse() {}

  static <T> T keptUnlessRefused(
      Path folder, WarehouseOptions options, Function<Warehouse, T> work) {
    List<Path> newFolders =
        Stream.iterate(folder, path -> path != null && Files.notExists(path), Path::getParent)
            .toList();
    Set<Path> theirs = entries(folder);
    boolean takenBack = false;
    try (Warehouse warehouse = Warehouse.open(folder, options)) {
      Set<Path> ours = entries(folder);
      ours.removeAll(theirs);
      boolean unused = warehouse.modelHistory().isEmpty(); // another process may have been quicker
      try {
        return work.apply(warehouse);
      } catch (RefusedException refused) {
        if (unused) {
          // While it is still held, so that no waiting process can have written to it.
          ours.forEach(Scratch::deleteTree);
          takenBack = true;
        }
        throw refused;
      }
    } finally {
      if (takenBack) {
        newFolders.forEach(path -> path.toFile().delete()); // only if empty
      }
    }
  }

  private static Set<Path> entries(Path folder) {
    if (!Files.isDirectory(folder)) {
      return new HashSet<>();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.collect(Collectors.toCollection(HashSet::new));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}

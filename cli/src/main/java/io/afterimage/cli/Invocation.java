package io.afterimage.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that a command sees of the world.
 *
 * @param directory what relative paths start from
 */
public record Invocation(
    List<String> arguments,
    Path directory,
    Map<String, String> environment,
    Streams streams,
    WarehouseSupplier warehouses) {
  /** Copies the collections. */
  public Invocation {
    arguments = List.copyOf(arguments);
    environment = Map.copyOf(environment);
  }

  /** The warehouse's folder as the user spelt it, given the value of {@code -w}. */
  String warehouseName(@Nullable String option) {
    return option != null ? option : variable("AFTERIMAGE_WAREHOUSE").orElse("warehouse");
  }

  /** A variable that is set and not empty. */
  Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }
}

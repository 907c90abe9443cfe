package io.afterimage.conformance;

import io.afterimage.Warehouse;
import io.afterimage.fixtures.PostgresServer;
import io.afterimage.fixtures.conformance.ConformanceSuite;
import io.afterimage.store.Storage;
import java.nio.file.Path;

class PostgresConformanceTest extends ConformanceSuite {
  @Override
  protected Storage open(Path folder) {
    return Warehouse.exists(folder)
        ? Warehouse.open(folder)
        : Warehouse.create(folder, PostgresServer.freshUrl());
  }
}

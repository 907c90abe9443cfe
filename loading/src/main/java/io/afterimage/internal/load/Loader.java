package io.afterimage.internal.load;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.engine.Columnar;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.internal.source.RecordFiles;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Runs loads into one store: of Java records, of files read in Java, and of files scanned natively.
 */
public record Loader(Catalog catalog, long object, LoadTarget target) {

  /** Begins a load of Java records. */
  public ObjectLoad begin(LoadOptions options) {
    return new ObjectLoad(catalog, Arrival.begin(catalog, object, target, options), target);
  }

  /** Loads files as one request. */
  public Receipt load(FileInput input, LoadOptions options) {
    return load(Arrival.begin(catalog, object, target, options), input);
  }

  /** Loads files as a request that has begun. */
  public Receipt load(Arrival arrival, FileInput input) {
    StoreDefinition store = arrival.store().definition();
    arrival.reads(RecordFiles.open(input, store, arrival.options().zone()));
    // Asked again at the commit; asking now spares a retry the reading.
    return catalog
        .read(object, arrival::repeatIn)
        .or(() -> arrival.columnar().flatMap(engine -> scanNatively(arrival, engine)))
        .orElseGet(() -> readInJava(arrival));
  }

  private Optional<Receipt> scanNatively(Arrival arrival, Columnar engine) {
    try (NativeScan scan = NativeScan.start(arrival, engine)) {
      return Optional.of(target.loadScanned(arrival, scan));
    } catch (NativeScan.Doubt doubt) {
      return Optional.empty();
    }
  }

  private Receipt readInJava(Arrival arrival) {
    try (Intake intake = new Intake(catalog, arrival, target.numbering(arrival.store()))) {
      List<Long> records = new ArrayList<>();
      for (RecordFile file : arrival.files()) {
        long before = intake.records();
        file.read(
            intake,
            bytes ->
                arrival.options().progress().update("reading " + file.name(), bytes, file.size()));
        records.add(intake.records() - before);
      }
      arrival.counted(records);
      return intake.commit(work -> target.commit(work, arrival));
    }
  }
}

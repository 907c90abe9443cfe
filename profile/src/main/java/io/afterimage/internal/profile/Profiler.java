package io.afterimage.internal.profile;

import io.afterimage.error.StorageException;
import io.afterimage.internal.source.ModelInference;
import io.afterimage.internal.source.RecordFiles;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import io.afterimage.store.Profile;
import io.afterimage.store.Row;
import io.afterimage.store.Selection;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Profiles typed rows in one read, so that an object is seen at one moment. What needs a second
 * look is worked out from the hashes of the values, which wait on disk.
 */
public final class Profiler {
  private Profiler() {}

  /** The rows that a read yields. */
  public static Profile of(Selection<Row> rows) {
    return of(
        rows.fields(),
        sink -> rows.forEach(row -> sink.accept(row::get)),
        Distinct.HASHES_IN_A_SCAN);
  }

  /** Files as one table, whose types are found by a first read. */
  public static Profile of(FileInput files) {
    return of(files, Distinct.HASHES_IN_A_SCAN);
  }

  /** The same, telling only so many hashes apart in one scan. */
  static Profile of(FileInput files, int hashesInAScan) {
    StoreDefinition table = ModelInference.table(files);
    return of(
        table.fields(),
        sink ->
            RecordFiles.open(files, table, ZoneOffset.UTC)
                .forEach(
                    file -> file.read((mode, values) -> sink.accept(i -> values[i]), bytes -> {})),
        hashesInAScan);
  }

  private static Profile of(
      List<FieldDefinition> fields, Consumer<Consumer<IntFunction<?>>> read, int hashesInAScan) {
    try (HashSpool spool = new HashSpool()) {
      List<ColumnTally> tallies =
          fields.stream().map(field -> new ColumnTally(field, spool)).toList();
      read.accept(
          row -> {
            for (int i = 0; i < tallies.size(); i++) {
              tallies.get(i).add(row.apply(i));
            }
            spool.endRow();
          });
      spool.finish();
      Distinct distinct = new Distinct(spool, hashesInAScan);
      List<Profile.Column> columns = tallies.stream().map(tally -> tally.result(distinct)).toList();
      KeySearch search =
          new KeySearch(
              columns, tallies.stream().map(ColumnTally::lane).toList(), spool.rows(), distinct);
      List<List<String>> keys = search.run();
      return new Profile(spool.rows(), columns, keys, search.wasWhole());
    } catch (UncheckedIOException failure) {
      throw new StorageException(
          "The profile's temporary file failed: "
              + failure.getCause()
              + ".\nNothing was changed. Set java.io.tmpdir to a folder with 16 bytes of room for each value.",
          failure);
    }
  }
}

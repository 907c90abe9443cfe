package io.afterimage.internal.load;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.source.ObjectRecords;
import io.afterimage.store.Image;
import io.afterimage.store.Load;
import io.afterimage.store.Receipt;
import io.afterimage.store.RecordMode;
import java.util.List;

/** A load of Java records, maps, rows and images. */
public final class ObjectLoad implements Load {
  private final Arrival arrival;
  private final LoadTarget target;
  private final ObjectRecords converter;
  private final Intake intake;

  ObjectLoad(Catalog catalog, Arrival arrival, LoadTarget target) {
    this.arrival = arrival;
    this.target = target;
    this.converter = new ObjectRecords(arrival.store().definition(), arrival.options());
    this.intake = new Intake(catalog, arrival, target.numbering(arrival.store()));
  }

  @Override
  public void add(Object record) {
    add(record instanceof Image image ? image.mode() : RecordMode.AFTER, record);
  }

  @Override
  public void add(RecordMode mode, Object record) {
    add(mode, mode, record);
  }

  /** Adds a record that is checked as one mode, and reaches the target marked with another. */
  public void add(RecordMode mode, RecordMode mark, Object record) {
    try {
      intake.accept(
          mark, converter.convert(mode, record instanceof Image image ? image.row() : record));
    } catch (RuntimeException failure) {
      throw ended(failure);
    }
  }

  @Override
  public void delete(Object... key) {
    try {
      intake.accept(RecordMode.DELETE, converter.key(key));
    } catch (RuntimeException failure) {
      throw ended(failure);
    }
  }

  @Override
  public Receipt commit() {
    try (intake) {
      return intake.commit(
          work -> {
            arrival.sends(converter.sent());
            arrival.counted(List.of(intake.records()));
            return target.commit(work, arrival);
          });
    }
  }

  @Override
  public void close() {
    intake.close();
  }

  /** A load that has lost a record must not commit the rest. */
  private RuntimeException ended(RuntimeException failure) {
    intake.close();
    return failure;
  }
}

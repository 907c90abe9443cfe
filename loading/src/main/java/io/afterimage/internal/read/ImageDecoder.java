package io.afterimage.internal.read;

import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.store.Image;
import io.afterimage.store.RecordMode;
import io.afterimage.store.Row;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes images of rows that hold the fields and then {@link Technical#ALL}. */
final class ImageDecoder implements Function<@Nullable Object[], Image> {
  private final Row.Header header;
  private final int fields;
  private long keys;
  private long unnumberedRequest;
  private long unnumbered;
  private RecordMode previous = RecordMode.NEW;

  ImageDecoder(StoredObject store) {
    this.header = new Row.Header(store.definition().fieldNames());
    this.fields = store.fields().size();
  }

  @Override
  public Image apply(@Nullable Object[] columns) {
    long request = (Long) Objects.requireNonNull(columns[fields]);
    int packageNumber = (Integer) Objects.requireNonNull(columns[fields + 1]);
    long record = (Long) Objects.requireNonNull(columns[fields + 2]);
    RecordMode mode =
        RecordMode.ofCode((String) Objects.requireNonNull(columns[fields + 3])).orElseThrow();
    if (packageNumber == 0) {
      boolean second = mode == RecordMode.AFTER && previous == RecordMode.BEFORE;
      keys += second ? 0 : 1;
      previous = mode;
      packageNumber = ImageNumbers.packageOf(keys);
      record = ImageNumbers.recordOf(keys) + (second ? 1 : 0);
    } else if (record == 0) {
      unnumbered = request == unnumberedRequest ? unnumbered + 1 : 1;
      unnumberedRequest = request;
      record = unnumbered;
    }
    return new Image(
        request, packageNumber, record, mode, header.row(Arrays.copyOf(columns, fields)));
  }
}

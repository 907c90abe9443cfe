package io.afterimage.export;

import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.store.Image;
import io.afterimage.store.ResultColumn;
import io.afterimage.store.Row;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of a result, and the one spelling of a value, whatever the format and the locale. */
public final class Cells {
  private static final List<ResultColumn> IMAGE_POSITION =
      List.of(
          new ResultColumn("_request", FieldType.BIGINT),
          new ResultColumn("_package", FieldType.INTEGER),
          new ResultColumn("_record", FieldType.BIGINT),
          new ResultColumn("_recordmode", FieldType.text(1)));

  private Cells() {}

  /** The columns of rows with these fields. */
  public static List<ResultColumn> columns(List<FieldDefinition> fields) {
    return fields.stream().map(field -> new ResultColumn(field.name(), field.type())).toList();
  }

  /** The columns of images: request, package, record and record mode, then the fields. */
  public static List<ResultColumn> imageColumns(List<FieldDefinition> fields) {
    return Sql.concat(IMAGE_POSITION, columns(fields));
  }

  /** A row's values, in the order of {@link #columns}. */
  public static @Nullable Object[] of(Row row) {
    return row.values().toArray();
  }

  /** An image's values, in the order of {@link #imageColumns}. */
  public static @Nullable Object[] of(Image image) {
    return Sql.<@Nullable Object>concat(
            List.of(image.request(), image.packageNumber(), image.record(), image.mode().code()),
            image.row().values())
        .toArray();
  }

  /** Null for an empty cell. Dates and instants spell themselves as ISO 8601. */
  public static @Nullable String text(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value == null ? null : value.toString();
  }
}

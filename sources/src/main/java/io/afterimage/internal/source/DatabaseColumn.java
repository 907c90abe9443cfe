package io.afterimage.internal.source;

import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A column of a source's database. No value of it passes through the machine's time zone. */
final class DatabaseColumn {
  /** What its values come as. */
  enum Form {
    /** A BigDecimal. */
    NUMBER,
    /** A LocalDate. */
    DATE,
    /** A LocalDateTime. */
    LOCAL_TIME,
    /** An OffsetDateTime. */
    INSTANT,
    /** Whatever the driver makes of it. */
    OBJECT,
    /** A String. */
    TEXT
  }

  private final String label;
  private final Form form;

  /** Set for a driver that knows only the classes of java.sql, as Derby's. */
  private @Nullable Calendar calendar;

  DatabaseColumn(ResultSetMetaData columns, int index) throws SQLException {
    this.label = columns.getColumnLabel(index);
    String type = String.valueOf(columns.getColumnTypeName(index)).toLowerCase(Locale.ROOT);
    this.form =
        type.equals("timestamptz")
                || type.equals("datetimeoffset")
                || type.matches("timestamp.* with .*zone")
            ? Form.INSTANT
            : formOf(columns.getColumnType(index));
  }

  String label() {
    return label;
  }

  Form form() {
    return form;
  }

  /** Its value in the current row, where it has this index. */
  @Nullable Object get(ResultSet row, int index) throws SQLException {
    return switch (form) {
      case NUMBER -> row.getBigDecimal(index);
      case DATE, LOCAL_TIME -> local(row, index);
      case INSTANT -> row.getObject(index, OffsetDateTime.class);
      case OBJECT -> row.getObject(index);
      case TEXT -> row.getString(index);
    };
  }

  /** Binds a value of its form, after one has been read. */
  void bind(PreparedStatement statement, int index, Object value) throws SQLException {
    if (value instanceof BigDecimal number) {
      bindNumber(statement, index, number);
    } else if (calendar == null) {
      statement.setObject(index, value);
    } else if (value instanceof LocalDate date) {
      long millis = date.atStartOfDay().toInstant(ZoneOffset.UTC).toEpochMilli();
      statement.setDate(index, new java.sql.Date(millis), calendar);
    } else {
      statement.setTimestamp(
          index, Timestamp.from(((LocalDateTime) value).toInstant(ZoneOffset.UTC)), calendar);
    }
  }

  /** A value in the class that a field takes, where a database may keep it in another exactly. */
  static @Nullable Object toward(FieldType type, @Nullable Object value) {
    if (type.isText() && value != null && !(value instanceof byte[])) {
      return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }
    if (type.equals(FieldType.DATE)
        && value instanceof LocalDateTime time
        && time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      return time.toLocalDate();
    }
    if (type.equals(FieldType.TIMESTAMP) && value instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    if (type.equals(FieldType.BOOLEAN)
        && (BigDecimal.ZERO.equals(value) || BigDecimal.ONE.equals(value))) {
      return BigDecimal.ONE.equals(value);
    }
    return value;
  }

  /** An index on whole numbers serves only a comparison with one. */
  private static void bindNumber(PreparedStatement statement, int index, BigDecimal number)
      throws SQLException {
    if (number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE) {
      statement.setLong(index, number.longValueExact());
    } else {
      statement.setBigDecimal(index, number);
    }
  }

  private @Nullable Object local(ResultSet row, int index) throws SQLException {
    if (calendar == null) {
      try {
        return form == Form.DATE
            ? row.getObject(index, LocalDate.class)
            : row.getObject(index, LocalDateTime.class);
      } catch (SQLException unsupported) {
        calendar = GregorianCalendar.from(LocalDate.EPOCH.atStartOfDay(ZoneOffset.UTC));
      }
    }
    Timestamp value = row.getTimestamp(index, calendar);
    if (value == null) {
      return null;
    }
    LocalDateTime time = LocalDateTime.ofInstant(value.toInstant(), ZoneOffset.UTC);
    return form == Form.DATE ? time.toLocalDate() : time;
  }

  private static Form formOf(int type) {
    return switch (type) {
      case Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.DECIMAL,
          Types.NUMERIC ->
          Form.NUMBER;
      case Types.DATE -> Form.DATE;
      case Types.TIMESTAMP -> Form.LOCAL_TIME;
      case Types.TIMESTAMP_WITH_TIMEZONE -> Form.INSTANT;
      case Types.BOOLEAN,
          Types.BIT,
          Types.REAL,
          Types.FLOAT,
          Types.DOUBLE,
          Types.BINARY,
          Types.VARBINARY,
          Types.LONGVARBINARY ->
          Form.OBJECT;
      default -> Form.TEXT;
    };
  }
}

package io.afterimage.store;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of one row, in the classes that {@link FieldType.Kind} names. Empty is null. */
public final class Row {
  private final Header header;
  private final @Nullable Object[] values;

  /** The field names that the rows of one read share. */
  public static final class Header {
    private final List<String> names;
    private final Map<String, Integer> positions = new HashMap<>();

    /** A header of these names, in this order. */
    public Header(List<String> names) {
      this.names = List.copyOf(names);
      for (int i = 0; i < names.size(); i++) {
        positions.put(names.get(i), i);
        positions.putIfAbsent(names.get(i).replace("_", "").replace(".", ""), i);
      }
    }

    /** A row of these values. It takes the array over, uncopied. */
    public Row row(@Nullable Object[] values) {
      return new Row(this, values);
    }

    private int position(String field) {
      Integer position = positions.get(field);
      if (position == null) {
        position = positions.get(Names.fold(field).replace("_", "").replace(".", ""));
      }
      if (position == null) {
        throw new RefusedException(
            ErrorCode.NOT_FOUND,
            "There is no field " + field + ". The fields are " + String.join(", ", names) + ".");
      }
      return position;
    }
  }

  private Row(Header header, @Nullable Object[] values) {
    this.header = header;
    this.values = values;
  }

  /** The names of the fields, in order. */
  public List<String> fields() {
    return header.names;
  }

  /** The values, in the order of the fields. */
  public List<@Nullable Object> values() {
    return Collections.unmodifiableList(Arrays.asList(values));
  }

  /** The value at a position, counted from 0. */
  public @Nullable Object get(int position) {
    return values[position];
  }

  /** The value of a field. Letter case, dots and underscores in its name do not count. */
  public @Nullable Object get(String field) {
    return values[header.position(field)];
  }

  /** The value of a field, in its class. */
  public <T> @Nullable T get(String field, Class<T> type) {
    return type.cast(get(field));
  }

  /** The values by field name, in order. */
  public Map<String, @Nullable Object> toMap() {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      map.put(header.names.get(i), values[i]);
    }
    return map;
  }

  /** A Java record, each of whose components takes the field of its name. */
  public <R extends Record> R as(Class<R> type) {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] classes = new Class<?>[components.length];
    @Nullable Object[] arguments = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      classes[i] = components[i].getType();
      arguments[i] = get(components[i].getName());
    }
    try {
      Constructor<R> constructor = type.getDeclaredConstructor(classes);
      constructor.setAccessible(true);
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException | IllegalArgumentException failure) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          type.getSimpleName()
              + " cannot take the row "
              + this
              + ". Give each component the class of its field, boxed where it can be empty.",
          failure);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row
        && fields().equals(row.fields())
        && Arrays.equals(values, row.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return toMap().toString();
  }
}

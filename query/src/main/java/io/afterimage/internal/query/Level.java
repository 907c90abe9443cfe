package io.afterimage.internal.query;

import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.model.CalendarPart;
import io.afterimage.model.FieldType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;

/**
 * Something that a query can group and filter by.
 *
 * @param type that of its values, as results and conditions have them
 * @param key its column within the statement, where a calendar part is still a number
 */
record Level(String name, FieldType type, Column key, Origin origin) {
  /** Where its values come from. */
  sealed interface Origin {}

  /** A field of the queried object. */
  record Own(StoredField field) implements Origin {}

  /** A calendar part of a date or a timestamp. */
  record Period(Level date, CalendarPart part) implements Origin {}

  /** A field of master data, from those of its rows that meet a condition. */
  record Attribute(
      Level owner, StoredObject store, StoredField field, Function<Table<?>, Condition> valid)
      implements Origin {}

  /**
   * A node above a value: the one at a depth counted from 1, or {@link #EVERY} one, or the {@link
   * #PATH}.
   */
  record Node(Level owner, Hierarchy hierarchy, int depth) implements Origin {
    static final int EVERY = 0;
    static final int PATH = -1;
  }

  /** The name of the queried object's field that it starts from. */
  String root() {
    int dot = name.indexOf('.');
    return dot < 0 ? name : name.substring(0, dot);
  }

  /** Its part, if it is a calendar part directly of a field. */
  Optional<CalendarPart> partOfField() {
    return origin instanceof Period period && period.date().origin() instanceof Own
        ? Optional.of(period.part())
        : Optional.empty();
  }

  /** Whether a fact counts under several of its values. */
  boolean overlaps() {
    return origin instanceof Node node && node.depth() == Node.EVERY;
  }

  /** The value that a key stands for. */
  Field<Object> value(Dialect dialect, Field<Object> keyValue) {
    return origin instanceof Period period
        ? Periods.spelled(dialect, period.part(), keyValue)
        : keyValue;
  }

  /** The same level in a second column, for a second use in one statement. */
  Level copy(String use) {
    return new Level(name, type, new Column(use + "_" + key.name(), key.type()), origin);
  }

  static List<Column> keys(List<Level> levels) {
    return levels.stream().map(Level::key).toList();
  }
}

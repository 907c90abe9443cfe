package io.afterimage.internal.sql;

import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.cube.CubeFacts;
import io.afterimage.internal.cube.Star;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** What a statement may read from, as one transaction sees it. */
final class Views {
  private static final String LOG_SUFFIX = "_changelog";

  private final Session session;
  private final SortedMap<String, Supplier<View>> views = new TreeMap<>();

  private record View(Table<?> table, List<Column> columns) {}

  Views(Session session, Definitions definitions) {
    this.session = session;
    for (StoredObject object : definitions.current()) {
      List<Column> fields = object.columns();
      View rows = new View(object.table(Part.ACTIVE), fields);
      List<Column> images = Sql.concat(Technical.ALL, fields);
      views.put(object.name(), () -> rows);
      switch (object.definition().type()) {
        case STANDARD -> addLog(object, new View(object.table(Part.CHANGELOG), images));
        case WRITE_OPTIMIZED -> addLog(object, new View(rows.table(), images));
        case DIRECT_UPDATE -> {}
        case CUBE ->
            views.put(
                object.name(),
                () ->
                    new View(
                        CubeFacts.byValue(new Work(session, object, definitions)),
                        Sql.concat(fields, List.of(Star.COUNT))));
      }
    }
  }

  boolean has(String name) {
    return views.containsKey(Names.fold(name));
  }

  /** The query behind a name, with symbols for its columns and its timestamps as asked. */
  String sql(String name, Symbols symbols, UnaryOperator<Field<Object>> timestamps) {
    Supplier<View> named = views.get(Names.fold(name));
    if (named == null) {
      throw Refusals.of(
          "there is no store, change log or cube "
              + name
              + (views.isEmpty()
                  ? ". Define one first"
                  : ". It can read " + String.join(", ", views.keySet())));
    }
    View view = named.get();
    return session
        .sql()
        .renderInlined(
            DSL.select(
                    view.columns().stream()
                        .map(
                            column -> {
                              Field<Object> value = column.in(view.table());
                              return (column.type().equals(FieldType.TIMESTAMP)
                                      ? timestamps.apply(value)
                                      : value)
                                  .as(symbols.of(column.name()));
                            })
                        .toList())
                .from(view.table()));
  }

  private void addLog(StoredObject store, View images) {
    views.putIfAbsent(store.name() + LOG_SUFFIX, () -> images);
  }
}

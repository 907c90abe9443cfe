package io.afterimage.internal.read;

import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Technical;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.formula.RowCondition;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.RecordMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Users' conditions over the tables of a store. */
public final class Conditions {
  private Conditions() {}

  /** A condition over rows. */
  public static Condition onRows(Work work, String text, Table<?> rows) {
    StoredObject store = work.store();
    return parse(store, text).toSql(work.dialect(), name -> store.field(name).column().in(rows));
  }

  /** A condition over images or records, which sees figures as they were stored. */
  public static Condition onImages(Work work, String text, Table<?> images) {
    StoredObject store = work.store();
    Condition negated = Technical.hasMode(images, RecordMode.BEFORE, RecordMode.REVERSE);
    return parse(store, text)
        .toSql(
            work.dialect(),
            name -> {
              Field<Object> value = store.field(name).column().in(images);
              return store.field(name).definition().isFigure()
                  ? DSL.when(negated, value.neg()).otherwise(value)
                  : value;
            });
  }

  /** A request's condition over rows, whose fields may have been renamed or widened since. */
  public static Condition ofRequest(Work work, Entry request, Table<?> rows) {
    StoredObject then = work.definitions().at(work.store().id(), request.modelVersion());
    Map<String, StoredField> now = new HashMap<>();
    List<FieldDefinition> fields = new ArrayList<>();
    for (StoredField old : then.fields()) {
      work.store()
          .field(old.id())
          .ifPresent(
              field -> {
                now.put(old.name(), field);
                fields.add(FieldDefinition.of(old.name(), field.definition().role(), field.type()));
              });
    }
    return RowCondition.parse(request.condition().orElseThrow(), fields)
        .toSql(work.dialect(), name -> Objects.requireNonNull(now.get(name)).column().in(rows));
  }

  /** Checks a condition against the store's fields. */
  public static RowCondition parse(StoredObject store, String text) {
    return RowCondition.parse(text, store.definition().fields());
  }
}

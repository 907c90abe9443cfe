package io.afterimage.internal.read;

import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldDefinition;
import io.afterimage.store.Row;
import io.afterimage.store.RowQuery;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A read of any store's rows. */
public record RowRead(
    Catalog catalog,
    long object,
    Source source,
    List<String> conditions,
    @Nullable Long asOf,
    long most)
    implements RowQuery {

  /** Where one kind of store has its rows. */
  public interface Source {
    /** The rows after a request, or now. */
    Relation rows(Work work, @Nullable Long asOf);

    /** The store with the types that its rows have. */
    default StoredObject shape(StoredObject store) {
      return store;
    }
  }

  /** A read of all current rows. */
  public static RowRead of(Catalog catalog, long object, Source source) {
    return new RowRead(catalog, object, source, List.of(), null, Read.ALL);
  }

  @Override
  public RowQuery where(String condition) {
    return new RowRead(
        catalog, object, source, Sql.concat(conditions, List.of(condition)), asOf, most);
  }

  @Override
  public RowQuery asOf(long request) {
    return new RowRead(catalog, object, source, conditions, request, most);
  }

  @Override
  public RowQuery limit(long rows) {
    return new RowRead(catalog, object, source, conditions, asOf, Read.checkedLimit(rows));
  }

  @Override
  public List<FieldDefinition> fields() {
    return catalog.read(object, work -> source.shape(work.store()).definition().fields());
  }

  @Override
  public Stream<Row> stream() {
    return new OpenRead<Row>(
            catalog,
            object,
            this::plan,
            store -> new Row.Header(store.definition().fieldNames())::row)
        .stream();
  }

  @Override
  public long count() {
    return catalog.read(object, work -> plan(work).count(work));
  }

  private Read plan(Work work) {
    Relation rows = source.rows(work, asOf);
    StoredObject shape = source.shape(work.store());
    Work shaped = new Work(work.session(), shape, work.definitions());
    Condition filter =
        DSL.and(
            conditions.stream()
                .map(text -> Conditions.onRows(shaped, text, rows.table()))
                .toList());
    return new Read(rows, shape.columns(), filter, most);
  }
}

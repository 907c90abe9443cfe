package io.afterimage.internal.sql;

import com.google.common.reflect.Reflection;
import io.afterimage.error.AfterimageException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.read.OpenRead;
import io.afterimage.store.ResultColumn;
import io.afterimage.store.Row;
import io.afterimage.store.SqlResult;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A user's SELECT that is running. */
public final class OpenSelect implements SqlResult {
  static {
    // It switches off the banner that jOOQ would log.
    Reflection.initialize(Session.class);
  }

  private final Catalog catalog;
  private final Tree tree;
  private final OpenRead<Row> read;
  private List<ResultColumn> columns = List.of();

  /** Checks a statement and starts it. */
  public OpenSelect(Catalog catalog, String text) {
    this.catalog = catalog;
    this.tree = new Tree(text);
    this.read = reworded(() -> new OpenRead<>(catalog, this::start));
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public Iterator<Row> iterator() {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return reworded(read::hasNext);
      }

      @Override
      public Row next() {
        return reworded(read::next);
      }
    };
  }

  @Override
  public Stream<Row> stream() {
    return StreamSupport.stream(
            Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED), false)
        .onClose(this::close);
  }

  @Override
  public long count() {
    return reworded(() -> catalog.readModel((session, all) -> bound(session, all).count()));
  }

  @Override
  public void close() {
    read.close();
  }

  private OpenRead.Start<Row> start(Session session) {
    TypedSelect select = bound(session, catalog.definitions(session));
    columns = select.columns();
    Row.Header header = new Row.Header(columns.stream().map(ResultColumn::name).toList());
    return new OpenRead.Start<>(null, select.open(), values -> header.row(finite(values)));
  }

  private TypedSelect bound(Session session, Definitions definitions) {
    Views views = new Views(session, definitions);
    String select = Binding.of(tree, views, session.dialect());
    TypedSelect typed = new TypedSelect(session, select, tree);
    Binding.withRealTimestamps(tree, views, session.dialect())
        .filter(twin -> !twin.equals(select))
        .ifPresent(typed::adoptTimestamps);
    return typed;
  }

  /** DuckDB divides by zero to infinity, which no field and no JSON file can hold. */
  private static @Nullable Object[] finite(@Nullable Object[] values) {
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof Double number && !Double.isFinite(number)) {
        values[i] = null;
      }
    }
    return values;
  }

  private <T> T reworded(Supplier<T> work) {
    try {
      return work.get();
    } catch (AfterimageException failure) {
      throw Refusals.ofEngine(failure, tree.symbols());
    }
  }
}

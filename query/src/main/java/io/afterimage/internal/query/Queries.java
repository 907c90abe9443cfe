package io.afterimage.internal.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Maps;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.Stamp;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.read.OpenRead;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.Names;
import io.afterimage.store.Query;
import io.afterimage.store.Row;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/** Runs the queries of one open warehouse, each in one transaction. */
public final class Queries {
  private static final int COMPILED_CHARACTERS = 2 << 20;

  private final Catalog catalog;
  private final BiFunction<Definitions, String, StoredObject> finder;
  private final ResultCache results = new ResultCache();
  private final Cache<List<Object>, Compiled> compiled =
      Caffeine.newBuilder()
          .maximumWeight(COMPILED_CHARACTERS)
          .<List<Object>, Compiled>weigher((key, one) -> one.text().length())
          .executor(Runnable::run)
          .build();

  /** A question as SQL. */
  private record Compiled(
      String text, List<FieldType> types, Row.Header header, Collection<Long> objectsRead) {}

  /**
   * Queries over a catalog's objects.
   *
   * @param finder gives the object of a name, or refuses
   */
  public Queries(Catalog catalog, BiFunction<Definitions, String, StoredObject> finder) {
    this.catalog = catalog;
    this.finder = finder;
  }

  /** The query on an object, with no steps yet. */
  public Query on(String object) {
    return new ObjectQuery(this, new Question(Names.fold(object), List.of()), true);
  }

  List<FieldDefinition> fields(Question question) {
    return catalog.readModel((session, all) -> report(session, all, question).fields());
  }

  long count(Question question) {
    return catalog.readModel(
        (session, all) ->
            session.count(
                new ReportStatement(report(session, all, question)).select().asTable("counted"),
                DSL.noCondition()));
  }

  Query.Explanation explain(Question question, boolean usesCache) {
    return catalog.readModel(
        (session, all) -> {
          ReportStatement statement = new ReportStatement(report(session, all, question));
          return new Query.Explanation(
              statement.aggregate().orElse(null),
              usesCache && results.find(session, all.version(), question).isPresent(),
              session.sql().renderInlined(statement.select()));
        });
  }

  Stream<Row> stream(Question question, boolean usesCache) {
    return new OpenRead<Row>(catalog, session -> start(session, question, usesCache)).stream();
  }

  private OpenRead.Start<Row> start(Session session, Question question, boolean usesCache) {
    Definitions model = catalog.definitions(session);
    StoredObject object = object(model, question);
    Optional<ResultCache.Result> cached =
        usesCache ? results.find(session, model.version(), question) : Optional.empty();
    if (cached.isPresent()) {
      // No caller's code may run within a transaction on Derby.
      session.rollback();
      return new OpenRead.Start<>(object, cached.get().cursor(), cached.get().header()::row);
    }
    Compiled query = compile(session, model, question);
    UnaryOperator<Cursor> keeping =
        usesCache
            ? results.keeping(
                model.version(), question, Stamp.of(session, query.objectsRead()), query.header())
            : UnaryOperator.identity();
    Cursor cursor = session.handOver(session.cursor(query.text(), query.types()), query.types());
    return new OpenRead.Start<>(object, keeping.apply(cursor), query.header()::row);
  }

  /** The SQL is kept unless making it read data, as a hierarchy's depth or a missing rate does. */
  private Compiled compile(Session session, Definitions model, Question question) {
    List<Object> key = List.of(model.version(), question);
    Compiled query = compiled.getIfPresent(key);
    if (query != null) {
      return query;
    }
    long statements = session.statements();
    Report report = report(session, model, question);
    List<FieldDefinition> fields = report.fields();
    query =
        new Compiled(
            session.sql().renderInlined(new ReportStatement(report).select()),
            fields.stream().map(FieldDefinition::type).toList(),
            new Row.Header(fields.stream().map(FieldDefinition::name).toList()),
            List.copyOf(report.levels().objectsRead()));
    if (session.statements() == statements) {
      compiled.put(key, query);
    }
    return query;
  }

  private Report report(Session session, Definitions model, Question question) {
    Work work = new Work(session, object(model, question), model);
    return new Report(new Levels(work, objects(model), question), question);
  }

  private StoredObject object(Definitions model, Question question) {
    StoredObject object = objects(model).get(question.object());
    return object != null ? object : finder.apply(model, question.object());
  }

  private static Map<String, StoredObject> objects(Definitions model) {
    return model.recall(
        Queries.class, "by name", () -> Maps.uniqueIndex(model.current(), StoredObject::name));
  }
}

package io.afterimage.internal.query;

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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jooq.Select;
import org.jooq.impl.DSL;

/** Runs the queries of one open warehouse, each in one transaction. */
public final class Queries {
  private final Catalog catalog;
  private final BiFunction<Definitions, String, StoredObject> finder;
  private final ResultCache results = new ResultCache();
  private volatile KnownModel known = new KnownModel(0, Map.of());

  /** The objects by name, so that a query need only ask the catalog for the model's version. */
  private record KnownModel(int version, Map<String, StoredObject> objects) {}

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
    return catalog.readModel((session, all) -> report(session, model(all), question).fields());
  }

  long count(Question question) {
    return catalog.readModel(
        (session, all) ->
            session.count(
                new ReportStatement(report(session, model(all), question))
                    .select()
                    .asTable("counted"),
                DSL.noCondition()));
  }

  Query.Explanation explain(Question question, boolean usesCache) {
    return catalog.readModel(
        (session, all) -> {
          KnownModel model = model(all);
          ReportStatement statement = new ReportStatement(report(session, model, question));
          return new Query.Explanation(
              statement.aggregate().orElse(null),
              usesCache && results.find(session, model.version(), question).isPresent(),
              session.sql().renderInlined(statement.select()));
        });
  }

  Stream<Row> stream(Question question, boolean usesCache) {
    return new OpenRead<Row>(catalog, session -> start(session, question, usesCache)).stream();
  }

  private OpenRead.Start<Row> start(Session session, Question question, boolean usesCache) {
    KnownModel model = model(catalog.definitions(session));
    StoredObject object = object(session, model, question);
    Optional<ResultCache.Result> cached =
        usesCache ? results.find(session, model.version(), question) : Optional.empty();
    if (cached.isPresent()) {
      // No caller's code may run within a transaction on Derby.
      session.rollback();
      return new OpenRead.Start<>(object, cached.get().cursor(), cached.get().header()::row);
    }
    Report report = report(session, model, question);
    List<FieldDefinition> fields = report.fields();
    List<FieldType> types = fields.stream().map(FieldDefinition::type).toList();
    Row.Header header = new Row.Header(fields.stream().map(FieldDefinition::name).toList());
    Select<?> select = new ReportStatement(report).select();
    UnaryOperator<Cursor> keeping =
        usesCache
            ? results.keeping(
                model.version(), question, Stamp.of(session, report.levels().objectsRead()), header)
            : UnaryOperator.identity();
    return new OpenRead.Start<>(
        object, keeping.apply(session.handOver(session.cursor(select, types), types)), header::row);
  }

  private Report report(Session session, KnownModel model, Question question) {
    Work work = new Work(session, object(session, model, question), catalog.definitions(session));
    return new Report(new Levels(work, model.objects(), question), question);
  }

  private StoredObject object(Session session, KnownModel model, Question question) {
    StoredObject object = model.objects().get(question.object());
    return object != null ? object : finder.apply(catalog.definitions(session), question.object());
  }

  private KnownModel model(Definitions definitions) {
    KnownModel model = known;
    int version = definitions.version();
    if (model.version() != version) {
      model = new KnownModel(version, Maps.uniqueIndex(definitions.current(), StoredObject::name));
      known = model;
    }
    return model;
  }
}

package io.afterimage.internal.query;

import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Limits;
import io.afterimage.model.Names;
import io.afterimage.store.Query;
import io.afterimage.store.Row;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** The query that callers hold: it only collects their steps. */
record ObjectQuery(Queries queries, Question question, boolean usesCache) implements Query {
  private static final int LAST_YEAR = 9999;

  @Override
  public Query by(String... levels) {
    return and(Stream.of(levels).map(Question::name).map(Question.By::new).toList());
  }

  @Override
  public Query figures(String... names) {
    return and(Stream.of(names).map(Question::name).map(Question.Figure::new).toList());
  }

  @Override
  public Query calculate(String name, String formula) {
    return and(new Question.Calculate(Names.valid(Question.name(name)), formula));
  }

  @Override
  public Query where(String condition) {
    return and(new Question.Where(condition));
  }

  @Override
  public Query having(String condition) {
    return and(new Question.Having(condition));
  }

  @Override
  public Query sortBy(String column) {
    return and(new Question.Sort(Question.name(column), false));
  }

  @Override
  public Query sortByDescending(String column) {
    return and(new Question.Sort(Question.name(column), true));
  }

  @Override
  public Query top(long rows) {
    return and(new Question.Top(notNegative("--top", rows)));
  }

  @Override
  public Query withTotals() {
    return and(new Question.Totals());
  }

  @Override
  public Query limit(long rows) {
    return and(new Question.Limit(notNegative("--limit", rows)));
  }

  @Override
  public Query keyDate(LocalDate day) {
    if (day.getYear() < 1 || day.getYear() > LAST_YEAR) {
      throw Refusals.cannot("--key-date must lie in the years 1 to " + LAST_YEAR + ".");
    }
    return and(new Question.KeyDate(day));
  }

  @Override
  public Query language(String language) {
    return and(new Question.Language(language));
  }

  @Override
  public Query convertTo(String unit) {
    return and(new Question.Convert(null, validUnit(unit)));
  }

  @Override
  public Query convertTo(String unitField, String unit) {
    return and(new Question.Convert(Question.name(unitField), validUnit(unit)));
  }

  @Override
  public Query rates(String name) {
    return and(new Question.RateStore(Question.name(name)));
  }

  @Override
  public Query rateDate(String level) {
    return and(new Question.RateDate(Question.name(level)));
  }

  @Override
  public Query uncached() {
    return new ObjectQuery(queries, question, false);
  }

  @Override
  public Explanation explain() {
    return queries.explain(question.dated(), usesCache);
  }

  @Override
  public List<FieldDefinition> fields() {
    return queries.fields(question.dated());
  }

  @Override
  public Stream<Row> stream() {
    return queries.stream(question.dated(), usesCache);
  }

  @Override
  public long count() {
    return queries.count(question.dated());
  }

  private Query and(Question.Step step) {
    return and(List.of(step));
  }

  private Query and(List<? extends Question.Step> steps) {
    if (question.steps().size() + steps.size() > Limits.FIELDS) {
      throw Refusals.cannot(
          "A query has at most "
              + Limits.FIELDS
              + " levels, figures and conditions in all. Split it.");
    }
    return new ObjectQuery(queries, question.and(steps), usesCache);
  }

  private static long notNegative(String option, long rows) {
    if (rows < 0) {
      throw Refusals.cannot(option + " cannot be negative.");
    }
    return rows;
  }

  private static String validUnit(String unit) {
    if (unit.isBlank()
        || unit.length() > Limits.LABEL_CHARACTERS
        || unit.chars().anyMatch(Character::isISOControl)) {
      throw Refusals.cannot("--convert needs the code of a currency or unit, such as EUR.");
    }
    return unit.strip();
  }
}

package io.afterimage.internal.query;

import io.afterimage.internal.engine.Sql;
import io.afterimage.model.Names;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that a caller has asked of one object, step by step. Equal questions have equal answers. */
record Question(String object, List<Step> steps) {
  sealed interface Step {}

  record By(String level) implements Step {}

  record Figure(String name) implements Step {}

  record Calculate(String name, String formula) implements Step {}

  record Where(String condition) implements Step {}

  record Having(String condition) implements Step {}

  record Sort(String column, boolean descending) implements Step {}

  record Top(long rows) implements Step {}

  record Limit(long rows) implements Step {}

  record Totals() implements Step {}

  record KeyDate(LocalDate day) implements Step {}

  record Language(String code) implements Step {}

  /** With no field, it is the one that the figures have. */
  record Convert(@Nullable String unitField, String unit) implements Step {}

  record RateStore(String name) implements Step {}

  record RateDate(String level) implements Step {}

  Question and(List<? extends Step> more) {
    return new Question(object, List.copyOf(Sql.concat(steps, more)));
  }

  <S extends Step> List<S> all(Class<S> kind) {
    return steps.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The setting that holds: a later one overrides an earlier. */
  <S extends Step> Optional<S> last(Class<S> kind) {
    return all(kind).stream().reduce((earlier, later) -> later);
  }

  /** The same question with a key date, so that tomorrow it is another one. */
  Question dated() {
    return last(KeyDate.class).isPresent()
        ? this
        : and(List.of(new KeyDate(LocalDate.now(ZoneOffset.UTC))));
  }

  /** The key date of a {@link #dated} question. */
  LocalDate keyDate() {
    return last(KeyDate.class).orElseThrow().day();
  }

  /** A name as conditions read it. */
  static String name(String written) {
    return Names.fold(written.strip().replace("\"", ""));
  }
}

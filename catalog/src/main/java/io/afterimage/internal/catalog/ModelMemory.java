package io.afterimage.internal.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import java.util.List;
import java.util.function.Supplier;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * What has been worked out from a version of the model, which never changes once it is committed.
 * Small requests pay by the statement, and so ask only for the version.
 */
final class ModelMemory {
  private final @Nullable Cache<List<Object>, Object> answers;
  private final DSLContext sql;
  private int version = -1;

  /** Without a cache it remembers nothing, as a transaction that changes the model needs. */
  ModelMemory(DSLContext sql, @Nullable Cache<List<Object>, Object> answers) {
    this.sql = sql;
    this.answers = answers;
  }

  int version() {
    if (version < 0 || answers == null) {
      version = (int) Definitions.next(sql, Tables.MODEL, Tables.VERSION, DSL.noCondition()) - 1;
    }
    return version;
  }

  @SuppressWarnings("unchecked") // the topic settles the type
  <T> T recall(Class<?> topic, Object question, Supplier<T> answering) {
    if (answers == null) {
      return answering.get();
    }
    List<Object> key = List.of(version(), topic, question);
    // Not Cache.get, within which an answer could not recall another.
    T answer = (T) answers.getIfPresent(key);
    if (answer == null) {
      answer = answering.get();
      answers.put(key, answer);
    }
    return answer;
  }
}

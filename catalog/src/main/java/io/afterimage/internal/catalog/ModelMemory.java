package io.afterimage.internal.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Session;
import io.afterimage.model.FieldType;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What has been worked out from a version of the model, which never changes once it is committed.
 * Small requests pay by the statement, and so ask only for the version.
 */
final class ModelMemory {
  /** Nearly every transaction begins with this, so it is not built each time. */
  private static final String VERSION = "select coalesce(max(version), 0) from afterimage_model";

  private final @Nullable Cache<List<Object>, Object> answers;
  private final Session session;
  private int version = -1;

  /** Without a cache it remembers nothing, as a transaction that changes the model needs. */
  ModelMemory(Session session, @Nullable Cache<List<Object>, Object> answers) {
    this.session = session;
    this.answers = answers;
  }

  int version() {
    if (version < 0 || answers == null) {
      try (Cursor cursor = session.cursor(VERSION, List.of(FieldType.INTEGER))) {
        version = (Integer) Objects.requireNonNull(Objects.requireNonNull(cursor.next())[0]);
      }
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

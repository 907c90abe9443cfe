package io.afterimage.internal.duckdb;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.afterimage.error.StorageException;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.Session;
import io.afterimage.model.FieldType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

class ChunkCursorTest {

  @Test
  void aQueryThatFailsPartWayDoesNotLookFinished() {
    Select<?> query =
        DSL.select(DSL.field("case when i = 5000000 then error('boom') else i end"))
            .from("range(9000000) t(i)");
    try (Engine engine = new DuckDbProvider().open("jdbc:duckdb:", true, Map.of());
        Session session = engine.openSession()) {
      assertThatThrownBy(
              () -> session.read(() -> drain(session.cursor(query, List.of(FieldType.BIGINT)))))
          .isInstanceOf(StorageException.class)
          .hasMessageContaining("boom");
    }
  }

  private static long drain(Cursor cursor) {
    try (cursor) {
      return Stream.generate(cursor::next).takeWhile(Objects::nonNull).count();
    }
  }
}

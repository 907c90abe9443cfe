package io.afterimage.internal.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Engine;
import io.afterimage.internal.engine.Rows;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

/** Vectors are written and read in their raw memory, so every layout is tried over many chunks. */
class VectorsTest {
  private static final int ROWS = 9_000;

  @Test
  void everyKindOfValueComesBackAsItWent() {
    Map<Column, IntFunction<Object>> values = new LinkedHashMap<>();
    values.put(new Column("n", FieldType.INTEGER), i -> i);
    values.put(new Column("big", FieldType.BIGINT), i -> Long.MIN_VALUE + i);
    values.put(new Column("short", FieldType.text(12)), i -> "abcdefghijkl".substring(i % 12));
    values.put(new Column("many", FieldType.text(12)), i -> "same start" + i % 97);
    values.put(
        new Column("mixed", FieldType.TEXT),
        i -> i % 1000 == 998 ? "ä😀 and more than twelve" : "x" + i);
    values.put(new Column("day", FieldType.DATE), i -> LocalDate.of(1, 1, 1).plusDays(400L * i));
    values.put(
        new Column("moment", FieldType.TIMESTAMP), i -> Instant.EPOCH.minusNanos(1_001_000L * i));
    values.put(new Column("real", FieldType.DOUBLE), i -> i / 7.0);
    values.put(new Column("truth", FieldType.BOOLEAN), i -> i % 2 == 0);
    for (int digits : List.of(4, 9, 10, 18, 19, 31)) {
      FieldType type = FieldType.decimal(digits, 2);
      values.put(
          new Column("d" + digits, type), i -> BigDecimal.valueOf(i, 2).subtract(type.largest()));
    }
    List<IntFunction<Object>> makers = List.copyOf(values.values());
    Rows rows =
        new Rows() {
          @Override
          public int size() {
            return ROWS;
          }

          @Override
          public Object get(int row, int column) {
            return column > 0 && (row + column) % 11 == 0 ? null : makers.get(column).apply(row);
          }
        };

    assertThat(roundTrip(List.copyOf(values.keySet()), rows))
        .isEqualTo(
            IntStream.range(0, ROWS)
                .mapToObj(
                    row ->
                        IntStream.range(0, makers.size())
                            .mapToObj(column -> rows.get(row, column))
                            .toList())
                .toList());
  }

  private static List<List<Object>> roundTrip(List<Column> columns, Rows rows) {
    try (Engine engine = new DuckDbProvider().open("jdbc:duckdb:", true, Map.of());
        Session session = engine.openSession()) {
      return session.write(
          () -> {
            Table<?> table = session.scratch(columns);
            session.append(table, columns, rows);
            try (Cursor cursor =
                session.cursor(
                    DSL.select(Sql.fields(columns)).from(table).orderBy(columns.get(0).field()),
                    columns.stream().map(Column::type).toList())) {
              return Stream.generate(cursor::next)
                  .takeWhile(Objects::nonNull)
                  .map(Arrays::asList)
                  .toList();
            }
          });
    }
  }
}

package io.afterimage.internal.engine;

import io.afterimage.model.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** How an engine hands over and takes in whole tables. All of it runs in the open transaction. */
public interface Bulk {
  /**
   * The query for the name of each sequence and a value that it has not given out, or NULL if the
   * user may not know. It draws none.
   */
  String sequences();

  /**
   * Conditions that cut a table into about so many stretches of its storage. Every row meets just
   * one, for as long as the transaction's view lasts.
   */
  default List<Condition> split(Session session, Table<?> table, int parts) {
    return List.of(DSL.noCondition());
  }

  /** Streams a query that will be read to its end, by the engine's quickest way. */
  default Blocks read(Session session, Select<?> query, List<FieldType> types) {
    return Blocks.of(session.cursor(query, types), types);
  }

  /** Appends blocks until there is none. */
  default void write(
      Session session, Table<?> table, List<Column> columns, Supplier<@Nullable Block> blocks) {
    for (Block block = blocks.get(); block != null; block = blocks.get()) {
      session.append(table, columns, block);
    }
  }

  /** Tunes the transaction for filling and indexing. A crash may lose it until a later commit. */
  default void hasten(Session session) {}

  /** Its own way with Parquet files, if it has one. */
  default Optional<Parquet> parquet() {
    return Optional.empty();
  }

  /** The stretches of something that rises from 0 to an end; the first and the last are open. */
  static List<Condition> stretches(
      Field<Object> address, long end, int parts, LongFunction<Field<Object>> spelt) {
    long step = end / parts + 1;
    List<Condition> stretches = new ArrayList<>();
    for (long start = 0; start == 0 || start < end; start += step) {
      stretches.add(
          DSL.and(
              start == 0 ? DSL.noCondition() : address.ge(spelt.apply(start)),
              start + step >= end ? DSL.noCondition() : address.lt(spelt.apply(start + step))));
    }
    return stretches;
  }
}

package io.afterimage.internal.cube;

import io.afterimage.internal.engine.Column;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Select;
import org.jooq.Table;

/** A table that follows from the facts, request by request, and commits with them. */
interface Summary {
  /** The table. */
  Table<?> table();

  /** Its columns, the request among them. */
  List<Column> columns();

  /** Its rows for the facts that meet a condition, which takes each request whole or not at all. */
  Select<?> rowsFor(Condition facts);

  /** What a message calls it. */
  String title();
}

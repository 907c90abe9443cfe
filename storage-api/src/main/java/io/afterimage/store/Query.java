package io.afterimage.store;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Sums over a cube or a store. Immutable: each step returns a new query. Names are looked up, and
 * refused, when it runs.
 *
 * <pre>{@code
 * warehouse.query("sales").by("customer.region", "due.month").figures("revenue", "count")
 *     .where("due.year = 2026").toList();
 * }</pre>
 *
 * <p>A <em>level</em> is a field, or one of these, which can be chained:
 *
 * <ul>
 *   <li>{@code due.year} (2026), {@code due.quarter} (2026-Q1), {@code due.month} (2026-03);
 *   <li>{@code customer.region}, an attribute, and {@code customer.text};
 *   <li>of a hierarchy {@code geo}: {@code customer.geo.2}, the node at that depth; {@code
 *       customer.geo.path}; and {@code customer.geo}, every node with all that lies under it.
 * </ul>
 *
 * <p>A result has the levels, then the units that keep its figures apart, then the figures.
 */
public interface Query extends Selection<Row> {
  /** The figure that counts source rows. */
  String COUNT = "count";

  /** The column that {@link #withTotals} adds. */
  String IS_TOTAL = "is_total";

  /**
   * How a query would be answered.
   *
   * @param aggregate the aggregate that stands in for a cube's facts, if one can
   * @param cached whether the result is at hand, so that the statement need not run
   */
  record Explanation(@Nullable String aggregate, boolean cached, String sql) {}

  /**
   * Groups by these levels, after any earlier ones. Rows come in their order, empty values last.
   */
  Query by(String... levels);

  /**
   * Shows these figures, after any earlier ones. A query that names and calculates none shows all.
   */
  Query figures(String... names);

  /** Shows a formula over each row's sums and levels, such as {@code revenue / count}. */
  Query calculate(String name, String formula);

  /** Sums only what meets a condition over levels. On a stock figure's date it selects periods. */
  Query where(String condition);

  /** Keeps only the rows whose sums, levels and calculated figures meet a condition. */
  Query having(String condition);

  /** Sorts by a column of the result, after any earlier one and before the levels. */
  Query sortBy(String column);

  /** As {@link #sortBy}, largest first. Empty values still come last. */
  Query sortByDescending(String column);

  /** Keeps the first rows. With no sort, those are the ones with most of the first figure. */
  Query top(long rows);

  /** Ends with a total for each unit, which also covers rows that top and having leave out. */
  Query withTotals();

  /** At most so many rows in all, totals included. */
  Query limit(long rows);

  /** The day on which time-dependent attributes and rates are read. By default today, in UTC. */
  Query keyDate(LocalDate day);

  /** The language of texts. Needed only where they come in several. */
  Query language(String language);

  /** Converts the figures into this currency or unit. They must all name the same unit field. */
  Query convertTo(String unit);

  /** Converts the figures whose unit is in this field. */
  Query convertTo(String unitField, String unit);

  /** The rates to convert by. Needed only where the model has several. */
  Query rates(String name);

  /** Converts each fact at the rate of its date in this level, and not of the key date. */
  Query rateDate(String level);

  /** Neither takes the result from the cache nor puts it there. */
  Query uncached();

  /** Plans the query without running its statement. */
  Explanation explain();
}

package io.afterimage.benchmarks.workload;

import java.util.stream.IntStream;

/** 130 tables of document items whose sizes fall as 1/n, so the largest has 18% of the rows. */
public record SkewedTables(long rows) {
  /** The rows at scale 1. */
  public static final long ROWS_AT_SCALE_ONE = 100_000_000;

  /** How many tables there are. */
  public static final int COUNT = 130;

  /** The fields of each, as a model file has them. */
  public static final String FIELDS =
      "{document: bigint, customer: text(10), material: text(18), currency: text(3), posted: date,"
          + " quantity: integer, amount: 'decimal(15,2)'}";

  private static final double HARMONIC =
      IntStream.rangeClosed(1, COUNT).mapToDouble(n -> 1.0 / n).sum();

  /** The name of a table's store, counted from 1. */
  public static String store(int table) {
    return "items" + table;
  }

  /** The rows of a table. The first takes what rounding leaves. */
  public long rowsOf(int table) {
    return table == 1
        ? rows - IntStream.rangeClosed(2, COUNT).mapToLong(this::rowsOf).sum()
        : (long) (rows / HARMONIC / table);
  }

  /** DuckDB's query for a table's rows. */
  public String query(int table) {
    return "select i + 4500000000 as document, 'C' || lpad(cast(h % 150000 as varchar), 9, '0') as customer,"
        + " 'MATERIAL-' || cast(h // 7 % 200000 as varchar) as material, ['EUR', 'USD', 'GBP'][cast(h // 11 % 3 + 1 as integer)] as currency,"
        + " date '2019-01-01' + cast(h // 13 % 2500 as integer) as posted, i % 50 + 1 as quantity,"
        + " cast(h // 17 % 10000000 as decimal(13,0)) * 0.01 as amount"
        + " from (select range as i, cast(hash(range, "
        + table
        + ") >> 1 as bigint) as h from range("
        + rowsOf(table)
        + "))";
  }

  /** The sum of all quantities. */
  public long quantity() {
    return IntStream.rangeClosed(1, COUNT)
        .mapToLong(this::rowsOf)
        .map(size -> size / 50 * 1275 + size % 50 * (size % 50 + 1) / 2)
        .sum();
  }
}

package io.afterimage.benchmarks.workload;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** TPC-H query 1, with the validation parameter of 90 days. */
public final class PricingSummary {
  /** Selects the line items that count. */
  public static final String SHIPPED = "shipdate <= date '1998-09-02'";

  /** The columns after return flag and line status. */
  private static final List<String> FIGURES =
      List.of(
          "sum_qty",
          "sum_base_price",
          "sum_disc_price",
          "sum_charge",
          "avg_qty",
          "avg_price",
          "avg_disc",
          "count_order");

  /** On a flat table. */
  public static final String SQL =
      """
      SELECT returnflag, linestatus, sum(quantity), sum(extendedprice),
        sum(extendedprice * (1 - discount)), sum(extendedprice * (1 - discount) * (1 + tax)),
        avg(quantity), avg(extendedprice), avg(discount), count(*)
      FROM items WHERE %s
      GROUP BY returnflag, linestatus ORDER BY returnflag, linestatus
      """
          .formatted(SHIPPED);

  /** The answer that the TPC publishes for scale 1, which is rounded to two places. */
  private static final String PUBLISHED =
      """
      A F 37734107.00 56586554400.73 53758257134.87 55909065222.83 25.52 38273.13 0.05 1478493
      N F 991417.00 1487504710.38 1413082168.05 1469649223.19 25.52 38284.47 0.05 38854
      N O 74476040.00 111701729697.74 106118230307.61 110367043872.50 25.50 38249.12 0.05 2920374
      R F 37719753.00 56568041380.90 53741292684.60 55889619119.83 25.51 38250.85 0.05 1478870
      """;

  private PricingSummary() {}

  /** The published answer's rows. */
  public static List<List<String>> published() {
    return PUBLISHED.lines().map(line -> List.of(line.split(" "))).toList();
  }

  /** An answer as named numbers: how many groups it has, and each one's place and figures. */
  public static Map<String, BigDecimal> facts(List<? extends List<?>> rows) {
    Map<String, BigDecimal> facts = new LinkedHashMap<>();
    facts.put("groups", BigDecimal.valueOf(rows.size()));
    for (int place = 0; place < rows.size(); place++) {
      List<?> row = rows.get(place);
      String group = (row.get(0) + "_" + row.get(1) + "_").toLowerCase(Locale.ROOT);
      facts.put(group + "place", BigDecimal.valueOf(place));
      for (int i = 0; i < FIGURES.size(); i++) {
        facts.put(group + FIGURES.get(i), new BigDecimal(String.valueOf(row.get(i + 2))));
      }
    }
    return facts;
  }
}

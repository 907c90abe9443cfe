package io.afterimage.benchmarks.workload;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

/** A line item as an application would hold it. */
public record Item(
    long orderkey,
    int linenumber,
    long partkey,
    long suppkey,
    int quantity,
    BigDecimal extendedprice,
    BigDecimal discount,
    BigDecimal tax,
    String returnflag,
    String linestatus,
    LocalDate shipdate,
    LocalDate commitdate,
    LocalDate receiptdate,
    String shipinstruct,
    String shipmode,
    String note) {

  static Item parse(List<String> cells) {
    return new Item(
        Long.parseLong(cells.get(0)),
        Integer.parseInt(cells.get(1)),
        Long.parseLong(cells.get(2)),
        Long.parseLong(cells.get(3)),
        Integer.parseInt(cells.get(4)),
        new BigDecimal(cells.get(5)),
        new BigDecimal(cells.get(6)),
        new BigDecimal(cells.get(7)),
        cells.get(8).intern(),
        cells.get(9).intern(),
        LocalDate.parse(cells.get(10)),
        LocalDate.parse(cells.get(11)),
        LocalDate.parse(cells.get(12)),
        cells.get(13).intern(),
        cells.get(14).intern(),
        cells.get(15));
  }

  Item inOrder(long order) {
    return new Item(
        order,
        linenumber,
        partkey,
        suppkey,
        quantity,
        extendedprice,
        discount,
        tax,
        returnflag,
        linestatus,
        shipdate,
        commitdate,
        receiptdate,
        shipinstruct,
        shipmode,
        note);
  }
}

package io.afterimage.internal.matching;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The records that share a number, as linked lists in two arrays. Each list ends with -1. */
final class Chains {
  private final int[] firsts;
  private final int[] nexts;

  Chains(int numbers, int records, IntUnaryOperator numberOf) {
    firsts = new int[numbers];
    nexts = new int[records];
    Arrays.fill(firsts, -1);
    for (int record = records - 1; record >= 0; record--) {
      int number = numberOf.applyAsInt(record);
      nexts[record] = firsts[number];
      firsts[number] = record;
    }
  }

  int first(int number) {
    return firsts[number];
  }

  int next(int record) {
    return nexts[record];
  }
}

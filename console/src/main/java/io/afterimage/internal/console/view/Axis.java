package io.afterimage.internal.console.view;

import java.util.List;
import java.util.stream.IntStream;

/** An axis that takes in zero, with ticks at round numbers. */
public record Axis(double low, double high, double step) {
  private static final int TICKS = 4;

  /** One that covers these values, in steps no finer than the least. */
  public static Axis covering(double min, double max, double leastStep) {
    double span = Math.max(max, 0) - Math.min(min, 0);
    double rough = Math.max(span == 0 ? 1 : span / TICKS, leastStep);
    double power = Math.pow(10, Math.floor(Math.log10(rough)));
    double step =
        power
            * IntStream.of(1, 2, 5).filter(times -> times * power >= rough).findFirst().orElse(10);
    double low = Math.floor(Math.min(min, 0) / step) * step;
    return new Axis(low, Math.max(Math.ceil(Math.max(max, 0) / step) * step, low + step), step);
  }

  /** Where a value lies, from 0 to 1. */
  public double share(double value) {
    return (value - low) / (high - low);
  }

  /** From low to high. */
  public List<Double> ticks() {
    return IntStream.rangeClosed(0, (int) Math.round((high - low) / step))
        .mapToObj(i -> low + i * step)
        .toList();
  }
}

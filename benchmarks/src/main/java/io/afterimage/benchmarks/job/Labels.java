package io.afterimage.benchmarks.job;

import io.afterimage.benchmarks.harness.Contender;
import io.afterimage.benchmarks.workload.Workload;
import java.util.List;

/** Rows and columns that several jobs share. */
final class Labels {
  static final String AFTERIMAGE = Contender.AFTERIMAGE.title();
  static final String PAIMON = Contender.PAIMON.title();
  static final String SCRIPT = Contender.SCRIPT.title();
  static final String FLOOR = Contender.FLOOR.title();
  static final String DRIVER = Contender.DRIVER.title();

  static final String CREATE = "Making the empty warehouse";
  static final String BASE = "First load";
  static final String DELTA = "10% delta";
  static final String TINY = "1,000-row delta";

  private Labels() {}

  /** The row for loading one of the three files. */
  static String of(String file) {
    return List.of(BASE, DELTA, TINY).get(Workload.FILES.indexOf(file));
  }
}

package io.afterimage;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.store.Progress;
import java.util.List;

/**
 * How a warehouse is migrated, backed up or restored. Each step returns new options.
 *
 * @param objects those to take, with all that they depend on; none means the whole warehouse
 * @param jobs how many workers read, move and convert tables
 * @param progress hears of each table's rows in the phases read, move, convert and verify, under
 *     steps such as {@code move orders_active}
 * @param onRelease runs on the caller's thread once the sender has been read, and may close it
 * @param receiver how the new warehouse is opened
 */
public record MigrationOptions(
    List<String> objects,
    int jobs,
    Progress progress,
    Runnable onRelease,
    WarehouseOptions receiver) {
  private static final int MOST_JOBS = 256;

  /** Refuses a number of jobs that could not work. */
  public MigrationOptions {
    objects = List.copyOf(objects);
    if (jobs < 1 || jobs > MOST_JOBS) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE, "--jobs takes a number from 1 to " + MOST_JOBS + ".");
    }
  }

  /** The whole warehouse, with a job for each core, up to eight. */
  public static MigrationOptions defaults() {
    int jobs = Math.min(8, Runtime.getRuntime().availableProcessors());
    return new MigrationOptions(
        List.of(), jobs, Progress.NONE, () -> {}, WarehouseOptions.defaults());
  }

  /** Only these objects, with all that they depend on. */
  public MigrationOptions objects(String... names) {
    return new MigrationOptions(List.of(names), jobs, progress, onRelease, receiver);
  }

  /** So many workers. */
  public MigrationOptions jobs(int workers) {
    return new MigrationOptions(objects, workers, progress, onRelease, receiver);
  }

  /** Reports how each table is getting on. */
  public MigrationOptions progress(Progress listener) {
    return new MigrationOptions(objects, jobs, listener, onRelease, receiver);
  }

  /**
   * Runs something as soon as the sender is no longer needed, while the receiver is being filled.
   */
  public MigrationOptions onRelease(Runnable action) {
    return new MigrationOptions(objects, jobs, progress, action, receiver);
  }

  /** Opens the new warehouse with these options. */
  public MigrationOptions receiver(WarehouseOptions options) {
    return new MigrationOptions(objects, jobs, progress, onRelease, options);
  }
}

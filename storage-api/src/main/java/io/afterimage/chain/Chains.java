package io.afterimage.chain;

import io.afterimage.error.BusyException;
import io.afterimage.error.RefusedException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the process chains of a warehouse, and tells what became of their runs. */
public interface Chains {

  /** Runs a chain to its end. A failed step is no exception: see {@link ChainRun#state}. */
  default ChainRun run(String chain) {
    return start(chain, false, step -> {}).await();
  }

  /** Goes on with a chain's last run, to the end. See {@link #start}. */
  default ChainRun resume(String chain) {
    return start(chain, true, step -> {}).await();
  }

  /**
   * Records a new run, and starts it in the background.
   *
   * @param resume whether the steps that succeeded in the chain's last run are carried over
   * @param onStep hears when an attempt starts or ends, or a step is skipped, also in nested
   *     chains. It is called from many threads, and must be quick
   * @throws BusyException if the chain is running, in whichever process
   * @throws RefusedException if there is nothing to resume
   */
  RunningChain start(String chain, boolean resume, Consumer<StepRun> onStep);

  /** The newest runs on record, of one chain or with null of all, newest first. */
  List<ChainRun> runs(@Nullable String chain, int limit);

  /** One run as it stands; refused if it is not on record. */
  ChainRun runOf(long id);

  /** The steps of a run as they stand, in the order of their definition. */
  List<StepRun> steps(long run);

  /** Every chain's last run and next due time, by name. */
  List<ChainStatus> status();

  /** Gives the Java steps that name it their code, until the warehouse is closed. */
  void register(String name, StepFunction code);

  /** A scheduler, which does nothing until it is started or polled. */
  Scheduler scheduler();
}

package io.afterimage.store;

/** Hears how long work is getting on. It may be called from any thread, and must be quick. */
@FunctionalInterface
public interface Progress {
  /** Hears nothing. */
  Progress NONE = (step, done, total) -> {};

  /** The step has got to {@code done} of {@code total}; a total of 0 means that it is not known. */
  void update(String step, long done, long total);
}

package io.afterimage.model;

/** How a model is applied. */
public enum ApplyOption {
  /** Only returns the plan that would run. A plan that loses data is returned, not refused. */
  DRY_RUN,
  /** Allows changes that lose data. */
  ALLOW_DROP
}

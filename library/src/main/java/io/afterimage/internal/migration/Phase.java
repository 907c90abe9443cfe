package io.afterimage.internal.migration;

/** What a table goes through. */
enum Phase {
  /** From the sender into files. */
  READ,
  /** From the files into the receiver. */
  MOVE,
  /** Into the receiver's own form, with its indexes. */
  CONVERT,
  /** Read back, and compared with what the sender had. */
  VERIFY
}

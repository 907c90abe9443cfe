package io.afterimage.internal.engine;

/** Lets another thread end a session's work for good, and hear of the requests that it makes. */
public interface Oversight {
  /** Nobody watches. */
  Oversight NONE = new Oversight() {};

  /** Throws if the work has been stopped. */
  default void check() {}

  /** Runs a commit, unless the work has been stopped. Stopping waits for it. */
  default void commit(Runnable commit) {
    commit.run();
  }

  /** Hears of a request within the transaction that commits it. */
  default void entered(Session session, long object, long request) {}

  /** Hears that the open transaction is the last of a transfer that may take several. */
  default void completesTransfer(Session session) {}

  /** Hears that a session is about to give its connection back. */
  default void closing(Session session) {}
}

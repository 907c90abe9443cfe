package io.afterimage.store;

/** A store or a cube whose requests can be taken out again. */
public interface ReversibleStore extends Store {
  /**
   * Takes one request out of the history, and keeps the later ones. A cube takes out only loads.
   */
  Receipt rollback(long request);

  /** Takes out one request and all after it, waiting loads too. */
  Receipt rollbackAndLater(long request);

  /**
   * Rolls back as a preview showed it, or is refused if the store has changed since.
   *
   * @param lastRequest the preview's {@link RollbackPreview#lastRequest}
   */
  Receipt rollbackAsPreviewed(long request, boolean andLater, long lastRequest);

  /**
   * Runs a rollback, notes what it does, and takes it back. So it is refused where the rollback
   * would be, takes as long, and makes the store's writers wait meanwhile. It uses up no id.
   *
   * @param sampleKeys the most keys whose images it returns
   */
  RollbackPreview previewRollback(long request, boolean andLater, int sampleKeys);
}

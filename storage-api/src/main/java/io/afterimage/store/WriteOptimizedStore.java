package io.afterimage.store;

/** A store that appends records with their record mode, unapplied and visible on commit. */
public interface WriteOptimizedStore extends DeltaStore {}

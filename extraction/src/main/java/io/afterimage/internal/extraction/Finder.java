package io.afterimage.internal.extraction;

import java.util.function.Consumer;

/** Finds one kind of entity. It is safe for many threads. */
interface Finder {
  /** Reports the entities from left to right. None is empty, and no two overlap. */
  void find(String text, Consumer<Entity> found);
}

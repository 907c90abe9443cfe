package io.afterimage.server;

import io.afterimage.error.RefusedException;
import io.afterimage.store.Load;
import io.afterimage.store.Receipt;
import io.afterimage.store.Store;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Commits posts in as few loads as it can, and so that a refusal reaches only who caused it. */
record SharedLoad(Supplier<Store> store, Metrics metrics) {

  /** Notes an outcome on every post, and never throws. */
  void commit(List<Post> posts) {
    posts.stream()
        .collect(
            Collectors.groupingBy(
                post -> post.records().sent(), LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(this::commitAlike);
  }

  private void commitAlike(List<Post> posts) {
    List<Post> left = new ArrayList<>(posts);
    try {
      Store target = store.get();
      while (!left.isEmpty()) {
        attempt(target, left);
      }
    } catch (RuntimeException | Error failure) {
      // Only a refusal says that nothing was changed, so nothing else may be tried again.
      left.forEach(post -> post.failed(failure));
    }
  }

  /** Settles at least one of the posts, and takes those that it settled off the list. */
  private void attempt(Store target, List<Post> posts) {
    try (Load load = target.beginLoad(RealTime.OPTIONS)) {
      for (Post post : posts) {
        try {
          post.records().forEach(load::add);
        } catch (RefusedException misfit) {
          post.failed(misfit);
          posts.remove(post);
          return;
        }
      }
      try {
        Receipt receipt = load.commit();
        posts.forEach(post -> post.committed(receipt));
        metrics.committed(posts.size());
      } catch (RefusedException refusal) {
        halve(posts, refusal);
      }
      posts.clear();
    }
  }

  /** A refused commit names a key, not a post, so each half is tried alone. */
  private void halve(List<Post> posts, RefusedException refusal) {
    if (posts.size() == 1) {
      posts.get(0).failed(refusal);
    } else {
      commitAlike(posts.subList(0, posts.size() / 2));
      commitAlike(posts.subList(posts.size() / 2, posts.size()));
    }
  }
}

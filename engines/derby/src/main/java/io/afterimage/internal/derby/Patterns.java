package io.afterimage.internal.derby;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.re2j.Pattern;

/** Regular expressions by their text. Unlike Java's own, RE2 matches in linear time. */
final class Patterns {
  static final LoadingCache<String, Pattern> COMPILED =
      CacheBuilder.newBuilder()
          .maximumSize(256)
          .build(CacheLoader.from(regex -> Pattern.compile(regex, Pattern.DOTALL)));

  private Patterns() {}
}

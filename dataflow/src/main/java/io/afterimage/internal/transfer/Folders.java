package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Catalog;
import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.catalog.StoredSource;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.model.FolderOrigin;
import io.afterimage.model.SourceDefinition;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the folder behind a source or a transfer. */
final class Folders {
  private Folders() {}

  /**
   * A source's folder as each of its transfers sees it. No transaction is open while it is listed.
   */
  static List<FolderView> views(Catalog catalog, String name) {
    List<Map.Entry<Mapping, List<Reading>>> read =
        catalog.readModel(
            (session, definitions) -> {
              StoredSource source =
                  definitions
                      .sources()
                      .named(name)
                      .orElseThrow(
                          () ->
                              new RefusedException(
                                  ErrorCode.NOT_FOUND,
                                  "There is no source "
                                      + name
                                      + ". `model export` shows those that there are."));
              originOf(source.name(), Optional.of(source.definition()));
              return Mapping.of(definitions.transfers().from(source.id()), definitions).stream()
                  .map(
                      one ->
                          Map.entry(
                              one,
                              Reading.of(
                                  new Work(session, one.target(), definitions), one.transfer())))
                  .toList();
            });
    return read.stream()
        .map(one -> new FolderView(one.getKey(), originOf(one.getKey()), one.getValue()))
        .toList();
  }

  /** The folder that a transfer reads; refused if it reads none. */
  static FolderOrigin originOf(Mapping mapping) {
    return originOf(mapping.source().name(), mapping.external());
  }

  private static FolderOrigin originOf(String name, Optional<SourceDefinition> source) {
    if (source.map(SourceDefinition::origin).orElse(null) instanceof FolderOrigin folder) {
      return folder;
    }
    throw new RefusedException(
        ErrorCode.NOT_APPLICABLE, name + " is not a folder source, so it has no files.");
  }
}

package io.afterimage.internal.source;

import io.afterimage.store.FileInput;
import io.afterimage.store.FileInput.NamedFile;

/** Picks the reader of a file. */
final class Formats {
  private Formats() {}

  static CellFile open(NamedFile named, FileInput input, Wanted wanted) {
    return CsvFile.of(
        TextFile.of(InputFile.of(named), input.encoding()), input.separator(), wanted);
  }
}

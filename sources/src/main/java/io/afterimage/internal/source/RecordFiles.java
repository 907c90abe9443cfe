package io.afterimage.internal.source;

import io.afterimage.error.RefusedException;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import java.time.ZoneId;

/** Opens files for loading. */
public final class RecordFiles {
  private RecordFiles() {}

  /**
   * Finds the file's header and matches it to the store.
   *
   * @param zone the zone of timestamps that carry no offset
   * @throws RefusedException if the file cannot be read, or its header does not fit
   */
  public static RecordFile open(
      FileInput.NamedFile file, FileInput input, StoreDefinition store, ZoneId zone) {
    return new MatchedFile(file, input, new RecordRules(store), zone);
  }
}

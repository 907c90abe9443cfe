package io.afterimage.internal.source;

import io.afterimage.error.RefusedException;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.FileInput;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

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
    return open(file, input, store, zone, Map.of());
  }

  /** The same, with what is done to the cells of some fields before they are read. */
  public static RecordFile open(
      FileInput.NamedFile file,
      FileInput input,
      StoreDefinition store,
      ZoneId zone,
      Map<String, UnaryOperator<String>> mending) {
    return MatchedFile.of(file, input, new RecordRules(store, mending), zone);
  }

  /** Opens all the files of one load. */
  public static List<RecordFile> open(FileInput input, StoreDefinition store, ZoneId zone) {
    RecordRules rules = new RecordRules(store);
    return MatchedFile.together(
        input.files().stream().map(file -> MatchedFile.of(file, input, rules, zone)).toList());
  }
}

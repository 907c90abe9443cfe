package io.afterimage.internal.engine;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * Makes an embedded database under another name, and then renames it. One that a crash or a full
 * disk had left half made could be neither opened nor made again.
 */
public final class NewDatabase {
  private NewDatabase() {}

  /** Makes an empty database, and closes it. */
  public interface Maker {
    /** Makes it in a file or folder that does not exist yet. */
    void make(Path place) throws SQLException;
  }

  /** Leaves alone whatever is at the place already. */
  public static void makeIfAbsent(Path place, Maker maker) {
    if (Files.exists(place)) {
      return;
    }
    Path draft = place.resolveSibling(place.getFileName() + ".unfinished");
    try {
      if (Files.exists(draft)) {
        MoreFiles.deleteRecursively(draft, RecursiveDeleteOption.ALLOW_INSECURE);
      }
      maker.make(draft);
      Files.move(draft, place);
    } catch (IOException | SQLException failure) {
      throw Failures.of(failure);
    }
  }
}

package io.afterimage.model;

import static io.afterimage.model.SourceSettings.refuseIf;

import io.afterimage.error.ModelException;
import io.afterimage.error.RefusedException;
import io.afterimage.store.FileOption;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * The files of a folder, each read once.
 *
 * @param folder made absolute, so that it does not depend on who runs the transfer
 * @param pattern a glob for the files' paths within the folder
 * @param settle how long a file must have stayed unchanged before it is read
 */
public record FolderOrigin(
    Path folder, String pattern, Duration settle, Map<FileOption, String> options)
    implements SourceOrigin {
  /** Refuses a pattern or an option that is not valid. */
  public FolderOrigin {
    folder = folder.toAbsolutePath().normalize();
    refuseIf(pattern.isEmpty(), "files names a folder. Add a pattern, as in inbox/*.csv");
    refuseIf(settle.isNegative(), "settle cannot be negative");
    try {
      FileSystems.getDefault().getPathMatcher("glob:" + pattern);
    } catch (IllegalArgumentException broken) {
      throw new ModelException(
          "'"
              + pattern
              + "' is not a pattern of file names. Close its brackets, as in *.{csv,tsv}");
    }
    options = Collections.unmodifiableMap(new TreeMap<>(options));
    options.forEach(FolderOrigin::check);
  }

  /** The files that a path with wildcards names, such as {@code inbox/orders-*.csv}. */
  public static FolderOrigin of(String files) {
    refuseIf(files.indexOf(0) >= 0, "files holds a NUL. Remove it");
    // Brackets and braces do not start the pattern, as the names of folders have them too.
    int start = files.lastIndexOf('/', files.split("[*?]", -1)[0].length()) + 1;
    return new FolderOrigin(
        Path.of(files.substring(0, start)), files.substring(start), Duration.ZERO, Map.of());
  }

  /** This origin, leaving a file alone until it has not changed for so long. */
  public FolderOrigin settle(Duration quiet) {
    return new FolderOrigin(folder, pattern, quiet, options);
  }

  /** This origin with an option for reading its files. */
  public FolderOrigin option(FileOption option, String value) {
    Map<FileOption, String> more = new TreeMap<>(options);
    more.put(option, value);
    return new FolderOrigin(folder, pattern, settle, more);
  }

  @Override
  public Map<String, String> settings() {
    SourceSettings all =
        new SourceSettings(Map.of("files", describe()))
            .put("settle", settle.isZero() ? null : Durations.spell(settle));
    options.forEach((option, value) -> all.put(option.key(), value));
    return all.left();
  }

  @Override
  public String describe() {
    return folder + (folder.getParent() == null ? "" : "/") + pattern;
  }

  static FolderOrigin take(SourceSettings settings) {
    FolderOrigin files = of(String.valueOf(settings.take("files")));
    String settle = settings.take("settle");
    Map<FileOption, String> options = new EnumMap<>(FileOption.class);
    for (FileOption option : FileOption.values()) {
      options.compute(option, (key, none) -> settings.take(key.key()));
    }
    return new FolderOrigin(
        files.folder,
        files.pattern,
        settle == null ? Duration.ZERO : Durations.parse(settle),
        options);
  }

  private static void check(FileOption option, String value) {
    try {
      option.check(value);
    } catch (RefusedException refused) {
      throw new ModelException(
          option.key() + ": " + String.valueOf(refused.getMessage()).replaceFirst("\\.$", ""));
    }
  }
}

package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.FolderOrigin;
import io.afterimage.store.FileInput;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A file of a folder source, as it was when the folder was listed.
 *
 * @param name its path within the folder
 * @param stamp changes whenever the file is written to
 */
public record FolderFile(FolderOrigin origin, String name, Instant modified, String stamp) {
  /** The order in which files are read: by code point, as text sorts everywhere. */
  public static final Comparator<String> ORDER =
      Comparator.comparing(name -> name.codePoints().toArray(), Arrays::compare);

  /** What editors, browsers and copying tools call a file that they have not finished. */
  private static final Pattern UNFINISHED =
      Pattern.compile("(?is)(\\.|~\\$).*|.*(~|\\.(tmp|part|partial|filepart|crdownload))");

  /** The files that are there now, in order. A folder that does not exist has none. */
  public static List<FolderFile> list(FolderOrigin origin) {
    Path folder = origin.folder();
    PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + origin.pattern());
    int depth =
        origin.pattern().contains("**")
            ? Integer.MAX_VALUE
            : origin.pattern().split("/", -1).length;
    List<FolderFile> files = new ArrayList<>();
    try {
      Files.walkFileTree(
          folder,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          depth,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              Path within = folder.relativize(file);
              if (attributes.isRegularFile() && matcher.matches(within) && !isUnfinished(within)) {
                files.add(
                    new FolderFile(
                        origin,
                        within.toString().replace(File.separatorChar, '/'),
                        attributes.lastModifiedTime().toInstant(),
                        stampOf(file)));
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure)
                throws IOException {
              if (failure instanceof NoSuchFileException) {
                return FileVisitResult.CONTINUE;
              }
              throw failure;
            }
          });
    } catch (IOException failure) {
      throw new RefusedException(
          ErrorCode.BAD_FILE,
          folder
              + " cannot be listed: "
              + failure
              + ".\nNothing was loaded. Check its permissions.",
          failure);
    }
    files.sort(Comparator.comparing(FolderFile::name, ORDER));
    return files;
  }

  /** What messages call it: its name behind that of its folder. */
  public String label() {
    Path folder = origin.folder().getFileName();
    return folder == null ? name : folder + "/" + name;
  }

  /** The file with the source's options. */
  public FileInput input() {
    return FileInput.of(List.of(new FileInput.NamedFile(path(), label())))
        .options(origin.options());
  }

  /** Whether it has been left alone for as long as its source asks. */
  public boolean isSettled() {
    return origin.settle().isZero() || !modified.plus(origin.settle()).isAfter(Instant.now());
  }

  /** The SHA-256 of its bytes, in hexadecimal. */
  public String digest() {
    return InputFile.of(new FileInput.NamedFile(path(), label())).digest();
  }

  /**
   * Refuses a file that has been written to since the listing, and so may have been read in part.
   */
  public void refuseIfTouched() {
    if (!stamp.equals(stampOf(path()))) {
      throw new Misfit(
              "the file changed while it was read",
              "Run the transfer again once it is whole, and give the source settle: 10s to wait for that")
          .at(label(), ErrorCode.BAD_FILE);
    }
  }

  private Path path() {
    return origin.folder().resolve(name);
  }

  private static boolean isUnfinished(Path within) {
    for (Path part : within) {
      if (UNFINISHED.matcher(part.toString()).matches()) {
        return true;
      }
    }
    return false;
  }

  /** Copying tools set the time of modification back, but none can do so with ctime. */
  private static String stampOf(Path file) {
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    try {
      return new TreeMap<>(
              Files.readAttributes(
                  file, unix ? "unix:size,lastModifiedTime,ctime" : "size,lastModifiedTime"))
          .values()
          .toString();
    } catch (IOException gone) {
      return "";
    }
  }
}

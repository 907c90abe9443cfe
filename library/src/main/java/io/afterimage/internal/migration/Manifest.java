package io.afterimage.internal.migration;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.hash.Hashing;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** What a backup holds. It is written last, so a folder without one holds no backup. */
record Manifest(Head head, List<Entry> tables) {
  static final String FILE = "manifest.json";

  /** In the form that {@code sha256sum --check} reads. */
  static final String DIGEST = FILE + ".sha256";

  static final String DRAFT = FILE + ".unfinished";

  /**
   * All that is no table. It has the name of the sender's engine, and never its URL.
   *
   * @param format the version of the stored format
   * @param taken an instant in ISO 8601
   * @param sequences for each, a value above all that it has given out
   */
  record Head(
      int format, String engine, String taken, List<String> objects, Map<String, Long> sequences) {}

  record Entry(Outline table, List<Piece> pieces) {}

  static Manifest read(Path folder) throws IOException {
    if (!Files.isRegularFile(folder.resolve(FILE))) {
      throw new RefusedException(
          ErrorCode.NOT_FOUND,
          folder
              + " holds no backup, or one that was interrupted: it has no "
              + FILE
              + ".\nNothing was restored. Name a folder that `backup` has filled.");
    }
    byte[] json = Files.readAllBytes(folder.resolve(FILE));
    if (!Files.exists(folder.resolve(DIGEST))
        || !Arrays.equals(digestOf(json), Files.readAllBytes(folder.resolve(DIGEST)))) {
      throw damaged(folder, FILE + " does not match " + DIGEST);
    }
    JsonMapper mapper =
        JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES).build();
    try {
      StoredFormat.refuseIfNewer(
          mapper.readTree(json).at("/head/format").asInt(), folder.toString());
      return mapper.readValue(json, Manifest.class);
    } catch (JacksonException failure) {
      throw damaged(folder, FILE + " cannot be read: " + failure.getOriginalMessage());
    }
  }

  static RefusedException damaged(Path folder, String finding) {
    return new RefusedException(
        ErrorCode.NOT_VERIFIED,
        "The backup "
            + folder
            + " is damaged: "
            + finding
            + ".\nNothing was restored. Use another copy of it.");
  }

  void write(Path folder) throws IOException {
    byte[] json = new JsonMapper().writerWithDefaultPrettyPrinter().writeValueAsBytes(this);
    writeDurably(folder.resolve(DIGEST), digestOf(json));
    writeDurably(folder.resolve(DRAFT), json);
    Files.move(folder.resolve(DRAFT), folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
  }

  private static void writeDurably(Path file, byte[] content) throws IOException {
    Files.write(
        file,
        content,
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.SYNC);
  }

  private static byte[] digestOf(byte[] json) {
    return (Hashing.sha256().hashBytes(json) + "  " + FILE + "\n")
        .getBytes(StandardCharsets.US_ASCII);
  }
}

package io.afterimage.internal.modelfile;

import io.afterimage.error.ModelException;
import io.afterimage.model.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The text of a model file, within its size limit. */
public final class ModelText {
  private ModelText() {}

  /** Reads UTF-8, and never more than the limit. */
  public static String read(Path file, String name) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(Limits.MODEL_FILE_BYTES + 1);
    } catch (NoSuchFileException missing) {
      throw Place.whole(name).refusal("there is no such file. Check the name");
    } catch (AccessDeniedException denied) {
      throw Place.whole(name).refusal("you may not read this file. Check its permissions");
    } catch (IOException failure) {
      throw Place.whole(name).refusal("it cannot be read: " + failure.getMessage());
    }
    if (bytes.length > Limits.MODEL_FILE_BYTES) {
      throw tooLarge(name);
    }
    CharBuffer text = CharBuffer.allocate(bytes.length);
    if (StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError()) {
      throw Place.after(name, text.flip()).refusal("this is not UTF-8. Save the file as UTF-8");
    }
    return text.flip().toString();
  }

  /** Refuses text that would be too large as a file. */
  public static void checkSize(String text, String name) {
    if (text.length() > Limits.MODEL_FILE_BYTES
        || text.getBytes(StandardCharsets.UTF_8).length > Limits.MODEL_FILE_BYTES) {
      throw tooLarge(name);
    }
  }

  private static ModelException tooLarge(String name) {
    return Place.whole(name)
        .refusal(
            "a model file has at most "
                + Limits.MODEL_FILE_BYTES / 1_000_000
                + " MB. Split it: objects that a file does not name are left alone");
  }
}

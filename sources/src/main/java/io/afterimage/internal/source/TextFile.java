package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.store.FileInput.NamedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * A file that can be read as text, any number of times.
 *
 * @param markBytes the length of its byte-order mark
 */
record TextFile(Path path, String name, long size, Charset charset, int markBytes) {
  /** Stands in for bad bytes, so that a refusal can name their cell. No valid text holds it. */
  private static final String BAD_BYTES = "\udc00";

  /** A byte-order mark outranks the encoding that was asked for. */
  static TextFile of(NamedFile file, Charset encoding) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file.path(), BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw (attributes.isDirectory()
                ? new Misfit("this is a folder", "Name the files in it")
                : new Misfit(
                    "this is not a regular file",
                    "Save it as one, or send it to standard input and name -"))
            .at(file.name(), ErrorCode.BAD_FILE);
      }
      try (InputStream bytes = Files.newInputStream(file.path())) {
        String start = HexFormat.of().formatHex(bytes.readNBytes(3));
        boolean utf8 = start.equals("efbbbf");
        boolean utf16 = start.startsWith("feff") || start.startsWith("fffe");
        Charset charset =
            utf8 ? StandardCharsets.UTF_8 : utf16 ? StandardCharsets.UTF_16 : encoding;
        return new TextFile(file.path(), file.name(), attributes.size(), charset, utf8 ? 3 : 0);
      }
    } catch (IOException failure) {
      throw unreadable(file.name(), failure);
    }
  }

  /** Its bytes, from where the decoder starts. */
  FileChannel open() throws IOException {
    return FileChannel.open(path).position(markBytes);
  }

  Reader decode(FileChannel bytes) {
    return new InputStreamReader(
        Channels.newInputStream(bytes),
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(BAD_BYTES));
  }

  /** Refuses text that was decoded from bad bytes. */
  void checkBytes(String text, String place) {
    if (text.codePoints().anyMatch(c -> c == BAD_BYTES.charAt(0))) {
      throw new Misfit(
              Misfit.quoted(text.replace(BAD_BYTES, "?"))
                  + " holds bytes that are not "
                  + charset.name(),
              "Save the file as CSV in UTF-8, or name its encoding, such as --encoding windows-1252")
          .at(place, ErrorCode.BAD_FILE);
    }
  }

  String place(long line) {
    return name + ", line " + line;
  }

  String digest() {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      Files.copy(path, new DigestOutputStream(OutputStream.nullOutputStream(), sha));
      return HexFormat.of().formatHex(sha.digest());
    } catch (IOException failure) {
      throw unreadable(failure);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("Every Java platform has SHA-256", impossible);
    }
  }

  RefusedException unreadable(IOException failure) {
    return unreadable(name, failure);
  }

  private static RefusedException unreadable(String name, IOException failure) {
    Misfit misfit;
    if (failure instanceof NoSuchFileException) {
      misfit = new Misfit("there is no such file", "Check its name and folder");
    } else if (failure instanceof AccessDeniedException) {
      misfit = new Misfit("the file cannot be read: permission is denied", "Check its permissions");
    } else if (failure instanceof ClosedByInterruptException) {
      misfit = new Misfit("reading was interrupted", "Load it again");
    } else {
      misfit =
          new Misfit(
              "the file cannot be read: " + failure.getMessage(), "Check it, and load it again");
    }
    return misfit.at(name, ErrorCode.BAD_FILE);
  }
}

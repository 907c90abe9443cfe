package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.store.FileInput.NamedFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.ZipException;

/**
 * A file that can be read any number of times.
 *
 * @param start its first bytes, in hexadecimal
 */
record InputFile(Path path, String name, long size, String start) {
  private static final int START_BYTES = 8;

  static InputFile of(NamedFile file) {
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
        String start = HexFormat.of().formatHex(bytes.readNBytes(START_BYTES));
        return new InputFile(file.path(), file.name(), attributes.size(), start);
      }
    } catch (IOException failure) {
      throw cause(failure).at(file.name(), ErrorCode.BAD_FILE);
    }
  }

  boolean isGzip() {
    return start.startsWith("1f8b");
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

  RefusedException refusal(String reason, String wayOut) {
    return new Misfit(reason, wayOut).at(name, ErrorCode.BAD_FILE);
  }

  RefusedException unreadable(IOException failure) {
    return cause(failure).at(name, ErrorCode.BAD_FILE);
  }

  private static Misfit cause(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return new Misfit("there is no such file", "Check its name and folder");
    }
    if (failure instanceof AccessDeniedException) {
      return new Misfit("the file cannot be read: permission is denied", "Check its permissions");
    }
    if (failure instanceof ClosedByInterruptException) {
      return new Misfit("reading was interrupted", "Load it again");
    }
    if (failure instanceof Expansion.Exceeded) {
      return Expansion.misfit();
    }
    if (failure instanceof EOFException || failure instanceof ZipException) {
      return new Misfit("the compressed file is damaged or cut off", "Get the whole file again");
    }
    return new Misfit(
        "the file cannot be read: " + failure.getMessage(), "Check it, and load it again");
  }
}

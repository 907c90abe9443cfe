package io.afterimage.server;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.error.StorageException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Pattern;

/** The two tokens. Each is made at the first start, and kept in a file of its owner alone. */
final class Tokens {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");
  private static final Pattern STRONG = Pattern.compile("[\\w.~+/=-]{32,256}");
  private static final SecureRandom RANDOM = new SecureRandom();

  private final byte[] full;
  private final byte[] readOnly;

  Tokens(Path folder) {
    try {
      if (!Files.exists(folder)) {
        Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
      }
      requirePrivate(folder, "Run 'chmod 700' on it");
      full = readOrMake(file(folder, Access.OPERATOR));
      readOnly = readOrMake(file(folder, Access.READER));
    } catch (IOException | UnsupportedOperationException failure) {
      throw new StorageException(
          "The tokens cannot be kept in "
              + folder
              + ": "
              + failure
              + "\nThe folder must be writable, on a file system with POSIX permissions.",
          failure);
    }
    if (MessageDigest.isEqual(full, readOnly)) {
      throw refusal("The two tokens in " + folder + " are the same", "Delete one");
    }
  }

  static Path file(Path folder, Access role) {
    return folder.resolve(role == Access.OPERATOR ? "token" : "read-token");
  }

  /** 256 random bits, as text. */
  static String secret() {
    byte[] bits = new byte[32];
    RANDOM.nextBytes(bits);
    return HexFormat.of().formatHex(bits);
  }

  Access roleOf(String token) {
    byte[] shown = token.strip().getBytes(StandardCharsets.UTF_8);
    if (MessageDigest.isEqual(shown, full)) {
      return Access.OPERATOR;
    }
    return MessageDigest.isEqual(shown, readOnly) ? Access.READER : Access.ANONYMOUS;
  }

  private static byte[] readOrMake(Path file) throws IOException {
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      // A temporary file is its owner's alone from its first moment.
      Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), "draft", "");
      Files.writeString(draft, secret() + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
    requirePrivate(file, "Delete it to get a new token, or run 'chmod 600' on it");
    String token = Files.readString(file, StandardCharsets.ISO_8859_1).strip();
    if (!STRONG.matcher(token).matches()) {
      throw refusal(
          file + " does not hold a token of 32 to 256 letters and digits",
          "Delete it to get a new token");
    }
    return token.getBytes(StandardCharsets.UTF_8);
  }

  private static void requirePrivate(Path path, String wayOut) throws IOException {
    if (!OWNER_ONLY.containsAll(Files.getPosixFilePermissions(path))) {
      throw refusal(path + " is open to other users", wayOut);
    }
  }

  private static RefusedException refusal(String cause, String wayOut) {
    return new RefusedException(
        ErrorCode.NOT_APPLICABLE, cause + ".\nThe server was not started. " + wayOut + ".");
  }
}

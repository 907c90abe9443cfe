package io.afterimage.error;

import org.jspecify.annotations.Nullable;

/** The engine or the disk failed and nothing was changed. Repair the cause, then try again. */
public final class StorageException extends AfterimageException {
  private static final long serialVersionUID = 1L;

  /** The message quotes the engine. */
  public StorageException(String message, @Nullable Throwable cause) {
    super(ErrorCode.STORAGE_FAILED, message, cause);
  }
}

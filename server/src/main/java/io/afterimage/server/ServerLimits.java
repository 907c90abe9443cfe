package io.afterimage.server;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;

/**
 * What a server takes. Each token has a rate and a number at once of its own, and so have all
 * callers without one, who therefore cannot crowd out the others.
 *
 * @param postBytes the body of a real-time post, or of a form
 * @param fileBytes the body of a file load
 * @param requestsPerSecond which is also the size of a burst
 */
public record ServerLimits(
    int postBytes, long fileBytes, int requestsPerSecond, int requestsAtOnce) {

  /** 256 KiB a post, 1 GiB a file, 5,000 requests a second and 100 at once. */
  public static final ServerLimits DEFAULTS = new ServerLimits(1 << 18, 1L << 30, 5_000, 100);

  /** Refuses a limit that nothing could meet. */
  public ServerLimits {
    if (postBytes < 1 || fileBytes < 1 || requestsPerSecond < 1 || requestsAtOnce < 1) {
      throw new RefusedException(ErrorCode.NOT_APPLICABLE, "A server's limit is at least 1.");
    }
  }
}

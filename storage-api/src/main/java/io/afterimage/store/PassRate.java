package io.afterimage.store;

/**
 * How the records of one request fared in one check.
 *
 * @param request a request of the transfer's target
 * @param check the check's name, or {@link #VALUES}
 * @param checked the records that were put to the check
 */
public record PassRate(long request, String check, long checked, long failed) {
  /** What a transfer with an error stack checks anyway: each value can be read, and fits. */
  public static final String VALUES = "(values)";

  /** The records that passed. */
  public long passed() {
    return checked - failed;
  }

  /** The share that passed, from 0 to 1; 1 if there was no record. */
  public double rate() {
    return checked == 0 ? 1 : (double) passed() / checked;
  }
}

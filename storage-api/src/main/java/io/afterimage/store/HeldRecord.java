package io.afterimage.store;

import io.afterimage.model.Names;

/**
 * A record on an {@link ErrorStack}.
 *
 * @param id rises in the order of arrival, and names the record until it leaves the stack
 * @param request the request of the target that held it back
 * @param mode its record mode, as text
 * @param cells each field of the source as text, before cleansing; null if empty or not sent
 * @param cause why it is held, for people
 * @param origin its file and line, or its place in the source, for people
 */
public record HeldRecord(
    long id, long request, State state, String mode, Row cells, String cause, String origin) {
  /** The column of an exported file that holds the id. */
  public static final String ID = "_held";

  /** The column that holds the record mode. */
  public static final String MODE = "_recordmode";

  /** Why a record is on the stack. */
  public enum State {
    /** It cannot be read, fails a check, or gives a result that does not fit. */
    BAD,
    /** Another record of its key holds it back. */
    WAITING,
    /** It has been changed, and not tried since. */
    CORRECTED;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }
}

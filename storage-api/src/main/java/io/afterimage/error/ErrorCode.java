package io.afterimage.error;

/** Stable names for what went wrong, so that programs need not parse messages. */
public enum ErrorCode {
  /** A definition or a model file is not valid. */
  BAD_MODEL,
  /** A model change would lose data, and that was not allowed. */
  WOULD_LOSE_DATA,
  /** A file cannot be read, or its header does not fit the store. */
  BAD_FILE,
  /** A record or one of its values does not fit. */
  BAD_RECORD,
  /** The database of a source cannot be reached, or does not have what the source names. */
  SOURCE_FAILED,
  /** A condition is not valid. */
  BAD_CONDITION,
  /** A SELECT is not valid, or reaches for more than it may. */
  BAD_SQL,
  /** The call or its options do not suit this object, or its present state. */
  NOT_APPLICABLE,
  /** No such warehouse, object, request or subscriber. */
  NOT_FOUND,
  /** The same content was loaded before, or a load id was used for other content. */
  REPEATED_LOAD,
  /** A key that must be unique is there already. */
  DUPLICATE_KEY,
  /** A snapshot would delete too much. */
  MASS_DELETE,
  /** A key's result does not fit its field, or mixes units. */
  RESULT_DOES_NOT_FIT,
  /** The history that this needs was purged or never kept. */
  HISTORY_GONE,
  /** The warehouse was written by a newer release. */
  NEWER_FORMAT,
  /** A copy or a backup is unfinished, damaged, or not what its sender held. */
  NOT_VERIFIED,
  /** Someone else holds what this needs. */
  BUSY,
  /** The engine or the disk failed, and nothing was changed. */
  STORAGE_FAILED,
  /** The commit may or may not have happened. */
  OUTCOME_UNKNOWN
}

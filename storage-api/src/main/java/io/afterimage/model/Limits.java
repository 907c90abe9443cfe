package io.afterimage.model;

/** The limits, which are the same on every engine. */
public final class Limits {
  /** Fields in a key or a semantic key. */
  public static final int KEY_FIELDS = 16;

  /** Bytes of UTF-8 in all text fields of one key. */
  public static final int KEY_BYTES = 1_000;

  /** Fields of one object, key and figures included. */
  public static final int FIELDS = 500;

  /** Characters in a value or a condition; one beyond U+FFFF counts twice. */
  public static final int VALUE_CHARACTERS = 32_000;

  /** Characters in the name of an object, a field or a subscriber. */
  public static final int NAME_CHARACTERS = 48;

  /** Characters in a label or a load id. */
  public static final int LABEL_CHARACTERS = 200;

  /** Digits in a decimal. */
  public static final int DECIMAL_DIGITS = 31;

  /** Bytes in a model file. */
  public static final int MODEL_FILE_BYTES = 10_000_000;

  /** Bytes to which any compressed file may expand. */
  public static final long EXPANDED_BYTES = 100_000_000;

  /** Beyond those, how many times its size a compressed file may expand to. */
  public static final int EXPANSION = 200;

  /** Characters in a line of a fixed-width file. */
  public static final int FIXED_LINE_CHARACTERS = 200_000;

  /** Characters in a value of a dimension. */
  public static final int DIMENSION_CHARACTERS = 500;

  /** Aggregates of one cube. */
  public static final int AGGREGATES = 20;

  /** Dimensions and calendar parts in one aggregate. */
  public static final int AGGREGATE_LEVELS = 16;

  /** Checks of one transfer. */
  public static final int CHECKS = 100;

  /** Cleansing steps of one field. */
  public static final int CLEANSING_STEPS = 16;

  /** Entries in one value map. */
  public static final int MAPPED_VALUES = 1_000;

  /** Blocks of a match, parts of one block, and comparisons. */
  public static final int MATCH_PARTS = 16;

  /** Rows that a match can be told to allow in one block. */
  public static final int BLOCK_ROWS = 10_000;

  /** Different values of a field in one group, of which the most frequent is to survive. */
  public static final int COUNTED_VALUES = 10_000;

  /** Kinds of entity that one step finds. */
  public static final int ENTITY_KINDS = 100;

  /** Terms in one dictionary. */
  public static final int DICTIONARY_TERMS = 10_000;

  private Limits() {}
}

package io.afterimage.model;

import java.util.Map;

/**
 * What a transfer does to its source's rows after its filter and checks, and before its rules,
 * which then read the fields that the step gives. The source must be a standard store.
 */
public sealed interface TransferStep permits Match, Consolidation, Extraction {

  /** Its parts by name, as a plan compares and prints them. */
  Map<String, Object> settings();
}

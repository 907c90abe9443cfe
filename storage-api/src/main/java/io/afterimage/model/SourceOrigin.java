package io.afterimage.model;

import java.util.Map;

/** Where the records of a source come from. */
public sealed interface SourceOrigin permits FolderOrigin, DatabaseOrigin {
  /** Its settings as a model file spells them, without those at their defaults. */
  Map<String, String> settings();

  /** What it reads, for people. It holds no credentials. */
  String describe();
}

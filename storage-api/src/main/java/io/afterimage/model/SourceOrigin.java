package io.afterimage.model;

import java.util.List;
import java.util.Map;

/** Where the records of a source come from. */
public sealed interface SourceOrigin permits FolderOrigin, DatabaseOrigin, WarehouseOrigin {
  /** Its settings as a model file spells them, without those at their defaults. */
  Map<String, String> settings();

  /** The fields that say which row a record is an image of, if it knows them. */
  default List<String> key() {
    return List.of();
  }

  /** What it reads, for people. It holds no credentials. */
  String describe();
}

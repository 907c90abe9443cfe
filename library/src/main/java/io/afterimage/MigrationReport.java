package io.afterimage;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * What a migration, a backup or a restore has moved and verified.
 *
 * @param taken the moment at which the sender was as the copy is
 * @param objects the names of the objects that came along
 * @param tables the catalog's, then the SID tables, then the others, each group largest first
 * @param foreignTables tables in the sender's schema that are not the warehouse's, and stayed
 *     behind
 * @param senderHeld from the start of the call until the sender was released; zero for a restore
 * @param elapsed the whole call
 */
public record MigrationReport(
    Instant taken,
    List<String> objects,
    List<MovedTable> tables,
    List<String> foreignTables,
    Duration senderHeld,
    Duration elapsed) {
  /**
   * One table.
   *
   * @param checksum the same for the same rows, in any order and on any engine
   * @param keptRows those that an interrupted run had moved already
   */
  public record MovedTable(String name, long rows, String checksum, long keptRows) {}

  /** Copies the lists. */
  public MigrationReport {
    objects = List.copyOf(objects);
    tables = List.copyOf(tables);
    foreignTables = List.copyOf(foreignTables);
  }

  /** The rows of all tables. */
  public long rows() {
    return tables.stream().mapToLong(MovedTable::rows).sum();
  }
}

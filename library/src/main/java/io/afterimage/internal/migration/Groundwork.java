package io.afterimage.internal.migration;

import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.journal.Page;
import io.afterimage.internal.layout.Extract;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.internal.modelling.StoreKinds;
import io.afterimage.model.Names;
import java.time.Clock;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jooq.Select;
import org.jooq.impl.DSL;

/**
 * A receiver's first transaction: it fills the catalog, and makes the tables that the catalog then
 * calls for, without their indexes. Of an interrupted run it keeps what the shipment has too.
 */
final class Groundwork {
  private final Session session;
  private final Shipment shipment;
  private final PieceFiles files;
  private final Ledger ledger;
  private final SetMultimap<String, String> steps;
  private final Map<String, StoredTable> tables = new HashMap<>();

  Groundwork(Session session, Shipment shipment, PieceFiles files) {
    this.session = session;
    this.shipment = shipment;
    this.files = files;
    this.ledger = new Ledger(session);
    this.steps = ledger.steps();
  }

  Groundwork lay(Definitions definitions, Workers workers) {
    fillCatalog(workers);
    Choice.keepOnly(new Page(session, definitions, Clock.systemUTC()), shipment.head().objects());
    for (StoredObject object : definitions.current()) {
      StoreKinds.of(object)
          .storedTables(new Work(session, object, definitions))
          .forEach(table -> tables.put(table.name(), table));
    }
    refuseUnlike(tables.values(), shipment.data());
    Map<String, Shipment.Lot> lots = Maps.uniqueIndex(shipment.data(), lot -> lot.outline().name());
    for (String name : Set.copyOf(steps.keySet())) {
      Shipment.Lot lot = lots.get(name);
      if (lot == null || !canGoOn(lot)) {
        session.sql().execute("drop table {0}", Sql.table(name));
        ledger.forget(name);
        steps.removeAll(name);
      }
    }
    for (StoredTable table : tables.values()) {
      if (!steps.containsKey(table.name())) {
        session.createTable(table.table(), table.columns());
        ledger.enter(table.name(), Ledger.made(table));
      }
    }
    return this;
  }

  StoredTable table(Outline outline) {
    return Objects.requireNonNull(tables.get(outline.name()));
  }

  /** Whether an interrupted run has taken a step. */
  boolean hasTaken(Outline table, String step) {
    return steps.containsEntry(table.name(), step);
  }

  /** Whether an interrupted run has finished a table, in whatever pieces. */
  boolean hasFinished(Shipment.Lot lot) {
    return steps.containsKey(lot.outline().name())
        && hasTaken(lot.outline(), Ledger.verified(lot.tally()));
  }

  private boolean canGoOn(Shipment.Lot lot) {
    Set<String> wanted = Sets.newHashSet(Ledger.made(table(lot.outline())), Ledger.CONVERTED);
    lot.pieces().forEach(piece -> wanted.add(Ledger.moved(piece)));
    return hasTaken(lot.outline(), Ledger.made(table(lot.outline())))
        && (hasFinished(lot) || wanted.containsAll(steps.get(lot.outline().name())));
  }

  private void fillCatalog(Workers workers) {
    Schema schema = new Schema(session);
    Map<String, StoredTable> catalog =
        Maps.uniqueIndex(schema.catalog(), table -> Names.fold(table.name()));
    refuseUnlike(catalog.values(), shipment.catalog());
    for (Shipment.Lot lot : shipment.catalog()) {
      Outline outline = lot.outline();
      StoredTable table = Objects.requireNonNull(catalog.get(outline.name()));
      session.change(DSL.deleteFrom(table.table()));
      lot.pieces().forEach(piece -> files.load(session, table, outline, piece));
      workers.advance(Phase.MOVE, outline, outline.rows());
      Select<?> rows = Extract.of(table.table(), table.columns()).select(table.columns());
      Mismatch.check(outline, lot.tally(), Tallier.over(session, rows, table.columns()).tally());
      workers.advance(Phase.VERIFY, outline, outline.rows());
    }
    schema.restart(shipment.head().sequences());
    LogMarks.forgetFirstLoads(session.sql());
  }

  private static void refuseUnlike(Collection<StoredTable> needed, List<Shipment.Lot> sent) {
    Map<String, List<String>> own =
        needed.stream()
            .map(table -> Outline.of(table, Outline.Group.DATA, 0))
            .collect(Collectors.toMap(Outline::name, Outline::columns));
    Map<String, List<String>> theirs =
        sent.stream()
            .map(Shipment.Lot::outline)
            .collect(Collectors.toMap(Outline::name, Outline::columns));
    Set<String> unlike = new TreeSet<>(Sets.union(own.keySet(), theirs.keySet()));
    unlike.removeIf(name -> Objects.equals(own.get(name), theirs.get(name)));
    if (!unlike.isEmpty()) {
      throw new RefusedException(
          ErrorCode.NOT_VERIFIED,
          "These tables are not laid out as this release needs them: "
              + String.join(", ", unlike)
              + ".\nThe copy cannot be used. Use the release that wrote them.");
    }
  }
}

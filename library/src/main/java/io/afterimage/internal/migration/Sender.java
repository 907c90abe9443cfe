package io.afterimage.internal.migration;

import com.google.common.collect.Maps;
import io.afterimage.internal.catalog.Definitions;
import io.afterimage.internal.catalog.OpenLoads;
import io.afterimage.internal.catalog.StoredFormat;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.layout.Extract;
import io.afterimage.internal.layout.StoredTable;
import io.afterimage.internal.modelling.StoreKinds;
import io.afterimage.model.Names;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Lists what a warehouse holds at one moment, and sets the workers to read it into pieces. */
final class Sender {
  private static final String OBJECT_ID = "object_id";
  private static final String SINCE_VERSION = "since_version";

  private final Session session;
  private final Definitions definitions;
  private final List<StoredObject> chosen;
  private final Set<String> objectTables = new HashSet<>();

  /** A table, and the reads that bring its rows. */
  private record Cut(Outline outline, List<Extract> stretches) {}

  /**
   * What is to be read.
   *
   * @param foreign the tables that are not the warehouse's
   */
  record Inventory(Manifest.Head head, List<Cut> tables, List<String> foreign) {
    Shipment read(SenderView view, PieceFiles files, Workers workers) {
      List<Shipment.Lot> lots = new ArrayList<>();
      for (Cut cut : tables) {
        List<CompletableFuture<List<Piece>>> reads = new ArrayList<>();
        for (Extract stretch : cut.stretches()) {
          int part = reads.size() + 1;
          reads.add(
              workers.submit(
                  Phase.READ,
                  cut.outline(),
                  () -> {
                    List<Piece> pieces =
                        view.read(session -> files.write(session, cut.outline(), stretch, part));
                    workers.advance(Phase.READ, cut.outline(), Piece.total(pieces).rows());
                    return pieces;
                  }));
        }
        lots.add(new Shipment.Lot(cut.outline(), reads));
      }
      return new Shipment(head, lots);
    }
  }

  Sender(Session session, Definitions definitions, List<String> objects) {
    this.session = session;
    this.definitions = definitions;
    this.chosen = Choice.of(definitions, objects);
  }

  Inventory inventory(String engine) {
    Instant taken = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    List<Cut> tables = new ArrayList<>();
    Set<String> listed = new HashSet<>();
    for (StoredObject object : definitions.current()) {
      Work work = new Work(session, object, definitions);
      for (StoredTable table : StoreKinds.of(object).storedTables(work)) {
        objectTables.add(table.name());
        if (chosen.contains(object) && listed.add(table.name())) {
          tables.add(cutOfObject(work, table));
        }
      }
    }
    Schema schema = new Schema(session);
    schema.catalog().forEach(table -> tables.add(cutOfCatalog(table)));
    tables.sort(Comparator.comparing(Cut::outline, Outline.ORDER));
    return new Inventory(
        new Manifest.Head(
            StoredFormat.CURRENT,
            engine,
            taken.toString(),
            chosen.stream().map(StoredObject::name).toList(),
            schema.sequences()),
        tables,
        schema.foreign(objectTables));
  }

  private Cut cutOfObject(Work work, StoredTable table) {
    boolean takesLoads = table.table().equals(work.store().intake());
    return cut(
        table,
        work.store().sidTables().contains(table.name()) ? Outline.Group.SIDS : Outline.Group.DATA,
        StoreKinds.of(work.store()).extracts(work, table).stream()
            .map(
                rows ->
                    takesLoads && rows.inPlace()
                        ? rows.and(OpenLoads.isCommitted(table.table()))
                        : rows)
            .toList());
  }

  /** The versions of the model come whole; see {@link Choice#keepOnly}. */
  private Cut cutOfCatalog(StoredTable table) {
    Map<String, Column> columns =
        Maps.uniqueIndex(table.columns(), column -> Names.fold(column.name()));
    Column owner = columns.get(OBJECT_ID);
    Extract rows = Extract.of(table.table(), table.columns());
    List<StoredObject> others =
        definitions.current().stream().filter(object -> !chosen.contains(object)).toList();
    if (owner != null && !columns.containsKey(SINCE_VERSION) && !others.isEmpty()) {
      rows =
          rows.and(
              Sql.isNotTrue(
                  owner
                      .field()
                      .in(others.stream().map(object -> Sql.number(object.id())).toList())));
    }
    return cut(table, Outline.Group.CATALOG, List.of(rows));
  }

  private Cut cut(StoredTable table, Outline.Group group, List<Extract> extracts) {
    Outline outline =
        Outline.of(
            table,
            group,
            extracts.stream().mapToLong(rows -> session.count(rows.from(), rows.where())).sum());
    List<Extract> stretches = new ArrayList<>();
    for (Extract rows : outline.rows() == 0 ? List.<Extract>of() : extracts) {
      if (rows.inPlace() && outline.parts() > 1) {
        session
            .dialect()
            .bulk()
            .split(session, table.table(), outline.parts())
            .forEach(stretch -> stretches.add(rows.and(stretch)));
      } else {
        stretches.add(rows);
      }
    }
    return new Cut(outline, stretches);
  }
}

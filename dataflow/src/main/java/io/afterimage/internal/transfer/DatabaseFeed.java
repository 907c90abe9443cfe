package io.afterimage.internal.transfer;

import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.DatabaseTable;
import io.afterimage.model.DatabaseOrigin;
import io.afterimage.model.DatabaseOrigin.Rising;
import io.afterimage.model.TransferDefinition.Mode;
import io.afterimage.store.LoadOptions;
import java.util.List;
import java.util.Optional;

/** Reads a table or a query of a database: all of it, or what its rising column says is new. */
record DatabaseFeed(Mapping mapping, DatabaseOrigin origin) implements Feed {
  @Override
  public void run(Inflow inflow, boolean activates) {
    LoadOptions options = activates ? LoadOptions.activating() : LoadOptions.defaults();
    inflow.commit(
        work ->
            read(inflow, work, Reading.of(work, mapping.transfer()), options)
                .ifPresent(
                    arrival -> {
                      inflow.made(inflow.loads(work.store()).commit(work, arrival));
                      work.session().completesTransfer();
                    }));
  }

  @Override
  public Optional<Redo> afresh() {
    return Optional.of((inflow, work) -> read(inflow, work, List.of(), LoadOptions.defaults()));
  }

  @Override
  public String lacks(Reading reading) {
    return "the rows that request " + reading.load().id() + " read are not staged";
  }

  private Optional<Arrival> read(
      Inflow inflow, Work work, List<Reading> before, LoadOptions options) {
    Rising rising = origin.rising();
    String name = origin.table() == null ? "its query" : origin.table();
    try (DatabaseTable table =
        new DatabaseTable(
            mapping.external().orElseThrow(),
            mapping.asRead().definition(),
            inflow.means().environment())) {
      RowIntake rows = new RowIntake(work, mapping);
      SourceLoad load = new SourceLoad(inflow, work, mapping);
      if (rising == null || mapping.transfer().definition().mode() != Mode.DELTA) {
        table.readAll(rows::add);
        return Optional.of(
            load.receive(rows.finish(new Reading.Piece(name, "", ""), table), options));
      }
      Window window = new Window(work, mapping, table, before);
      return window
          .read(rising, rows::add)
          .map(
              mark -> {
                Reading.Piece piece =
                    new Reading.Piece(name + " through " + mark.highest(), "", mark.toString());
                Arrival arrival = load.receive(rows.finish(piece, table), options);
                window.remember(arrival.id());
                return arrival;
              });
    }
  }
}

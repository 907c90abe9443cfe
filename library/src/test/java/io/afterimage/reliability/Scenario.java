package io.afterimage.reliability;

import static io.afterimage.model.FieldType.BIGINT;
import static io.afterimage.model.FieldType.INTEGER;
import static io.afterimage.model.FieldType.decimal;
import static io.afterimage.store.LoadOptions.activating;
import static io.afterimage.store.LoadOptions.defaults;

import io.afterimage.Warehouse;
import io.afterimage.model.Check;
import io.afterimage.model.DatabaseOrigin;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.FolderOrigin;
import io.afterimage.model.Model;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.DirectUpdateStore;
import io.afterimage.store.FileInput;
import io.afterimage.store.StandardStore;
import io.afterimage.store.StoreBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One operation, and what it needs in an empty warehouse. */
record Scenario(String name, Consumer<Warehouse> setUp, Consumer<Warehouse> operation) {
  private static final String STORE = "tally";
  private static final String INBOX = "inbox";
  private static final String FEED = "feed";
  private static final String READER = "reader";
  private static final List<Tally> DELTA = List.of(new Tally(2, 5), new Tally(9, 7));

  static List<Scenario> all(Path scratch) {
    FileInput file = Tally.file(scratch.resolve("small.csv"), 4);
    List<Tally> many = Tally.records(Tally.SEVERAL_BATCHES);
    Consumer<Warehouse> empty = define(Tally.store(STORE, StoreType.STANDARD));
    Consumer<Warehouse> loaded =
        empty.andThen(w -> standard(w).load(Tally.records(3), activating()));
    Consumer<Warehouse> waiting = loaded.andThen(w -> standard(w).load(DELTA, defaults()));
    Consumer<Warehouse> twice = loaded.andThen(w -> standard(w).load(DELTA, activating()));
    Consumer<Warehouse> subscribed =
        loaded.andThen(Scenario::deliver).andThen(w -> standard(w).load(DELTA, activating()));
    Consumer<Warehouse> appended =
        define(
                StoreBuilder.writeOptimizedStore(STORE)
                    .field("id", BIGINT)
                    .figure("amount", BIGINT)
                    .semanticKey("id")
                    .unique()
                    .build())
            .andThen(w -> deltas(w).load(List.of(new Tally(-1, 1)), defaults()));
    Consumer<Warehouse> appendedTwice = appended.andThen(w -> deltas(w).load(DELTA, defaults()));
    Consumer<Warehouse> direct =
        define(
                StoreBuilder.directUpdateStore(STORE)
                    .key("id", BIGINT)
                    .field("amount", BIGINT)
                    .build())
            .andThen(w -> w.store(STORE).load(Tally.records(3), defaults()));
    StoreDefinition rebuilt =
        StoreBuilder.standardStore("renamed")
            .was(STORE)
            .key("id", BIGINT)
            .field("note", INTEGER)
            .figure("amount", decimal(25, 2), UpdateRule.SUM)
            .build();
    Consumer<Warehouse> spoilt =
        empty
            .andThen(
                define(
                    StoreBuilder.writeOptimizedStore(INBOX)
                        .delta(DeltaKind.ADDITIVE)
                        .field("id", BIGINT)
                        .figure("amount", BIGINT)
                        .build()))
            .andThen(
                w ->
                    w.apply(
                        Model.of()
                            .with(
                                TransferDefinition.of(FEED, INBOX, STORE)
                                    .check(Check.condition("positive", "amount > 0"))
                                    .errors(1))))
            .andThen(
                w ->
                    w.store(INBOX)
                        .load(
                            List.of(new Tally(1, -1), new Tally(1, 2), new Tally(2, 3)),
                            defaults()));
    Consumer<Warehouse> held = spoilt.andThen(w -> w.refresh(STORE));
    Consumer<Warehouse> correct = w -> w.errors(FEED).correct(1, Map.of("amount", "1"));
    SourceDefinition folder =
        SourceDefinition.of(
            "folder", FolderOrigin.of(scratch.resolve("small.csv").toString()), DeltaKind.ADDITIVE);
    SourceDefinition snapshots =
        SourceDefinition.of(folder.name(), folder.origin(), DeltaKind.SNAPSHOT);
    SourceDefinition table =
        SourceDefinition.of(
            folder.name(),
            DatabaseOrigin.query(
                    DatabaseOrigin.Login.at("jdbc:duckdb:"),
                    "select range as id, 1 as amount from range(5)")
                .rising("id", "2", "id"),
            DeltaKind.ADDITIVE);
    TransferDefinition read = TransferDefinition.of(FEED, folder.name(), STORE);
    StoreDefinition staging =
        StoreBuilder.writeOptimizedStore(INBOX)
            .field("id", BIGINT)
            .figure("amount", BIGINT)
            .build();
    Consumer<Warehouse> staged =
        loaded.andThen(w -> w.apply(Model.of(staging).with(folder.staging(INBOX)).with(read)));
    return List.of(
        new Scenario(
            "source: refresh from a file without rules",
            loaded.andThen(w -> w.apply(Model.of().with(snapshots).with(read))),
            w -> w.refresh(STORE)),
        new Scenario("source: stage a file", staged, w -> w.transfer(FEED)),
        new Scenario(
            "source: replace a file",
            staged.andThen(Warehouse::refresh),
            w -> w.reread(FEED, "small.csv")),
        new Scenario(
            "source: rebuild by a new rule",
            staged
                .andThen(Warehouse::refresh)
                .andThen(w -> w.apply(Model.of().with(read.map("amount", "amount * 2")))),
            w -> w.rebuild(STORE)),
        new Scenario(
            "source: take a delta of a database",
            loaded.andThen(w -> w.apply(Model.of().with(table).with(read))),
            w -> w.transfer(FEED)),
        new Scenario("load records", loaded, w -> standard(w).load(DELTA, defaults())),
        new Scenario("load a file", loaded, w -> standard(w).load(file, defaults())),
        new Scenario(
            "load several batches", empty, w -> standard(w).load(many, defaults().writers(2))),
        new Scenario("activate", waiting, w -> standard(w).activate()),
        new Scenario(
            "load and activate a first file", empty, w -> standard(w).load(file, activating())),
        new Scenario("load and activate a file", loaded, w -> standard(w).load(file, activating())),
        new Scenario(
            "load and activate records", waiting, w -> standard(w).load(DELTA, activating())),
        new Scenario("snapshot", loaded, w -> standard(w).load(DELTA, activating().snapshot())),
        new Scenario("delete", loaded, w -> standard(w).delete("id > 1")),
        new Scenario("roll back", twice, w -> standard(w).rollback(request(w, 0))),
        new Scenario(
            "roll back and later", waiting, w -> standard(w).rollbackAndLater(request(w, 0))),
        new Scenario(
            "replace", twice, w -> standard(w).load(file, activating().replace(request(w, 0)))),
        new Scenario("purge", twice, w -> standard(w).purgeBefore(request(w, 2))),
        new Scenario("deliver and acknowledge", subscribed, Scenario::deliver),
        new Scenario("drop a subscriber", subscribed, w -> standard(w).subscription(READER).drop()),
        new Scenario("error stack: hold", spoilt, w -> w.transfer(FEED)),
        new Scenario("error stack: correct", held, correct),
        new Scenario("error stack: discard", held, w -> w.errors(FEED).discard(List.of(1L))),
        new Scenario("error stack: retry", held.andThen(correct), w -> w.errors(FEED).retry()),
        new Scenario("error stack: roll back", held, w -> standard(w).rollback(request(w, 0))),
        new Scenario("define", w -> {}, empty),
        new Scenario("rebuild the tables", waiting, define(rebuilt)),
        new Scenario("drop", waiting, w -> w.drop(STORE)),
        new Scenario(
            "write-optimized: load a file", appended, w -> deltas(w).load(file, defaults())),
        new Scenario(
            "write-optimized: load several batches",
            appended,
            w -> deltas(w).load(many, defaults().writers(2))),
        new Scenario(
            "write-optimized: roll back", appendedTwice, w -> deltas(w).rollback(request(w, 0))),
        new Scenario(
            "write-optimized: purge", appendedTwice, w -> deltas(w).purgeBefore(request(w, 1))),
        new Scenario(
            "direct-update: load a file", direct, w -> w.store(STORE).load(file, defaults())),
        new Scenario("direct-update: batch", direct, Scenario::batch),
        new Scenario(
            "direct-update: delete",
            direct,
            w -> w.store(STORE, DirectUpdateStore.class).delete("id > 1")));
  }

  private static Consumer<Warehouse> define(StoreDefinition store) {
    return warehouse -> warehouse.apply(Model.of(store));
  }

  private static void deliver(Warehouse warehouse) {
    deltas(warehouse).subscription(READER).deliver(images -> images.forEach(image -> {}));
  }

  private static void batch(Warehouse warehouse) {
    try (DirectUpdateStore.Batch batch =
        warehouse.store(STORE, DirectUpdateStore.class).beginBatch()) {
      batch.insert(new Tally(9, 7)).update(new Tally(2, 5)).delete(1L).commit();
    }
  }

  private static long request(Warehouse warehouse, int index) {
    return warehouse.store(STORE).requests().get(index).id();
  }

  private static StandardStore standard(Warehouse warehouse) {
    return warehouse.standardStore(STORE);
  }

  private static DeltaStore deltas(Warehouse warehouse) {
    return warehouse.store(STORE, DeltaStore.class);
  }
}

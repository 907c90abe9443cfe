package io.afterimage.internal.transfer;

import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Provenance;
import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Futures;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.load.LoadTarget;
import io.afterimage.internal.load.Loader;
import io.afterimage.internal.load.Reception;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.record.RecordFile;
import io.afterimage.internal.source.FolderFile;
import io.afterimage.internal.source.RecordFiles;
import io.afterimage.model.DeltaKind;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.FileInput;
import io.afterimage.store.LoadOptions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jooq.Table;

/** The load of one file of a folder source. */
final class FileLoad {
  private final Inflow inflow;
  private final Mapping mapping;
  private final SourceDefinition source;
  private final FolderFile file;
  private final LoadTarget target;
  private final CompletableFuture<String> digest;

  /** Starts on the digest, which is worked out beside the reading. */
  FileLoad(Inflow inflow, Mapping mapping, FolderFile file) {
    this.inflow = inflow;
    this.mapping = mapping;
    this.source = mapping.external().orElseThrow();
    this.file = file;
    this.target = inflow.loads(mapping.target());
    this.digest = Workers.start("afterimage-digest", file::digest);
  }

  /** Commits it. */
  void run(LoadOptions options) {
    if (hasNoRule()) {
      watching(() -> loadAsItIs(options));
    } else {
      run(options, work -> {});
    }
  }

  /** Commits it together with what follows. */
  void run(LoadOptions options, Consumer<Work> then) {
    watching(
        () ->
            inflow.commit(
                work -> {
                  options.replaced().ifPresent(old -> checkReplaceable(work, old));
                  inflow.made(target.commit(work, prepare(work, options)));
                  then.accept(work);
                }));
  }

  /** Takes the records through the rules, up to the commit. */
  Arrival prepare(Work work, LoadOptions options) {
    Arrival arrival = new SourceLoad(inflow, work, mapping).receive(deliver(work), options);
    refuseAtLast(work, arrival, options);
    return arrival;
  }

  /** The command that reads the file although it was refused. */
  static String command(Mapping mapping, String option, FolderFile file) {
    return "`transfer " + mapping.name() + " " + option + " " + file.name() + "`";
  }

  /** Half a line is no fault of a file that is still being written. */
  private void watching(Runnable loading) {
    try {
      loading.run();
    } catch (RefusedException refused) {
      file.refuseIfTouched();
      throw refused;
    }
  }

  /** A reverse image among amounts needs a rule: it takes back its own, and deletes no row. */
  private boolean hasNoRule() {
    TransferDefinition transfer = mapping.transfer().definition();
    return transfer.equals(TransferDefinition.of(transfer.name(), transfer.from(), transfer.to()))
        && !inflow.read(work -> inflow.loadRun(work, mapping).holds())
        && source.fields().isEmpty()
        && source.deleteFlag() == null
        && source.staging() == null
        && (mapping.target().keyFields().isEmpty()
            || source.delta() == DeltaKind.AFTER_IMAGES
            || source.delta() == DeltaKind.SNAPSHOT);
  }

  /** The way of any other load, with its shortcuts. */
  private void loadAsItIs(LoadOptions options) {
    long object = mapping.target().id();

    Arrival arrival =
        inflow
            .catalog()
            .beside(
                object,
                work -> {
                  options.replaced().ifPresent(old -> checkReplaceable(work, old));
                  LoadOptions own =
                      inflow.loadRun(work, mapping).options(options.zone(source.zone()).again());
                  return Arrival.ofTransfer(inflow.catalog(), work, target, own);
                });
    arrival.beforeCommit(
        work -> {
          Set<String> sent =
              Delivery.names(arrival.sent().stream().map(StoredField::definition).toList());
          new SourceLoad(inflow, work, mapping).note(arrival, piece(), sent, 0);
          refuseAtLast(work, arrival, options);
        });
    inflow.committed(new Loader(inflow.catalog(), object, target).load(arrival, file.input()));
  }

  /** The one place where the records of a file become rows for the rules. */
  private Delivery deliver(Work work) {

    FileInput input = file.input();
    Work source = work.on(mapping.asRead());
    RecordFile opened =
        RecordFiles.open(
            input.files().get(0),
            input,
            source.store().definition(),
            mapping.zone(),
            mapping.mending());
    Unread unread = mapping.holdsUnread() ? new Unread(work.session(), mapping) : null;
    Table<?> records =
        Reception.of(
            source,
            opened,
            inflow.mayScan(),
            reception -> {
              if (unread == null) {
                opened.read(reception, bytes -> {});
              } else {
                opened.readLeniently(record -> unread.pass(record, reception), bytes -> {});
              }
            });
    return new Delivery(
        piece(), records, Delivery.names(opened.sent()), opened::locate, unread, opened);
  }

  /** Held records that were loaded later would no longer be where they belong. */
  private void checkReplaceable(Work work, long load) {
    target.checkReplaceable(work, load);
    Provenance.refuseUnlessNewest(work, List.of(work.requests().get(load)));
  }

  private Reading.Piece piece() {
    return new Reading.Piece(file.name(), Futures.resultOf(digest), file.stamp());
  }

  /** What only shows once the file has been read. */
  private void refuseAtLast(Work work, Arrival arrival, LoadOptions options) {
    String content = piece().digest();
    file.refuseIfTouched();
    if (options.allowsAgain() || !target.adds(arrival)) {
      return;
    }
    for (Entry twin : work.requests().standingWithDigest(content)) {
      if (twin.records() > 0
          && (twin.transfer() == 0 || twin.transfer() == mapping.transfer().id())) {
        throw new RefusedException(
            ErrorCode.REPEATED_LOAD,
            "%s has the same content as request %s, and would count twice in %s.\nNothing was loaded. Remove the file, or if that is meant, read it with %s."
                .formatted(
                    file.label(),
                    twin.id(),
                    work.store().name(),
                    command(mapping, "--again", file)));
      }
    }
  }
}

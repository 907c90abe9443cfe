package io.afterimage.internal.transfer;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.FolderFile;
import io.afterimage.internal.transfer.FolderView.Verdict;
import io.afterimage.model.FolderOrigin;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.SourceFile.State;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Reads each new file of a folder once, in the order of their names. */
final class FolderFeed implements Feed {
  private final Mapping mapping;
  private final FolderOrigin origin;
  private final Supplier<Map<String, FolderFile>> files;

  FolderFeed(Mapping mapping, FolderOrigin origin) {
    this.mapping = mapping;
    this.origin = origin;
    this.files =
        Suppliers.memoize(() -> Maps.uniqueIndex(FolderFile.list(origin), FolderFile::name));
  }

  @Override
  public void run(Inflow inflow, boolean activates) {
    FolderView view = view(inflow);
    refuseIfMoved(view);
    renewStamps(inflow, view);
    List<Verdict> pending = view.pending();
    for (int i = 0; i < pending.size(); i++) {
      Verdict next = pending.get(i);

      if (next.state() == State.CHANGED) {
        throw changed(next);
      }
      refuseIfLate(view, next.file());
      new FileLoad(inflow, mapping, next.file())
          .run(
              activates && i == pending.size() - 1
                  ? LoadOptions.activating()
                  : LoadOptions.defaults());
    }
  }

  @Override
  public Optional<Redo> again(Reading reading) {
    Reading.Piece piece = reading.piece();
    return Optional.ofNullable(files.get().get(piece.name()))
        .filter(file -> file.stamp().equals(piece.mark()) || file.digest().equals(piece.digest()))
        .map(
            file ->
                (inflow, work) ->
                    Optional.of(
                        new FileLoad(inflow, mapping, file)
                            .prepare(work, LoadOptions.defaults().again())));
  }

  @Override
  public String lacks(Reading reading) {
    String name = reading.piece().name();
    return (Files.isDirectory(origin.folder()) ? name : origin.folder() + "/" + name)
        + (files.get().containsKey(name) ? " has changed" : " is gone")
        + " and is not staged";
  }

  /** Reads one file whatever came of it before: in the place of its load, if that stands. */
  void reread(Inflow inflow, String name, BiConsumer<FileLoad, LoadOptions> loading) {
    FolderFile file =
        files.get().values().stream()
            .filter(one -> one.name().equals(name) || one.label().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new RefusedException(
                        ErrorCode.NOT_FOUND,
                        "%s has no file %s.\nNothing was loaded. `files %1$s` lists those that it has."
                            .formatted(mapping.source().name(), name)));
    FolderView view = view(inflow);
    Optional<Long> standing = view.standing(file.name()).map(reading -> reading.load().id());
    if (standing.isEmpty()) {
      refuseIfLate(view, file);
    }
    LoadOptions options = LoadOptions.defaults().again();
    loading.accept(
        new FileLoad(inflow, mapping, file), standing.map(options::replace).orElse(options));
  }

  private FolderView view(Inflow inflow) {
    return new FolderView(
        mapping, origin, inflow.read(work -> Reading.of(work, mapping.transfer())));
  }

  /** Spares the next run the reading of files that were only touched or copied. */
  private static void renewStamps(Inflow inflow, FolderView view) {
    List<Verdict> touched =
        view.verdicts().stream()
            .filter(one -> one.state() == State.READ || one.state() == State.ROLLED_BACK)
            .filter(one -> !readingOf(one).piece().mark().equals(one.file().stamp()))
            .toList();
    if (!touched.isEmpty()) {
      inflow.commit(
          work -> touched.forEach(one -> readingOf(one).remark(work, one.file().stamp())));
    }
  }

  /** A folder may be made by the first file that comes, but one that has gone would never fill. */
  private void refuseIfMoved(FolderView view) {
    if (view.hasRead() && !Files.isDirectory(origin.folder())) {
      throw new RefusedException(
          ErrorCode.SOURCE_FAILED,
          "source %s: its folder %s is gone.\nNothing was loaded. If it has moved, apply the model again from its new place; else make the folder again."
              .formatted(mapping.source().name(), origin.folder()));
    }
  }

  private static void refuseIfLate(FolderView view, FolderFile file) {
    view.readAfter(file.name())
        .ifPresent(
            read -> {
              throw new RefusedException(
                  ErrorCode.BAD_FILE,
                  "%s sorts before %s, which has been read, so its records would come out of order.\nNothing was loaded. Remove it, or give it a later name; or roll back the loads of the later files, and read each file with --again."
                      .formatted(file.label(), read));
            });
  }

  private RefusedException changed(Verdict verdict) {
    Entry load = readingOf(verdict).load();
    return new RefusedException(
        ErrorCode.REPEATED_LOAD,
        "%s has changed since request %s read it.\nNothing was loaded. %s, or restore or remove the file."
            .formatted(
                verdict.file().label(),
                load.id(),
                load.stands()
                    ? "Put it in the place of that load with "
                        + FileLoad.command(mapping, "--replace", verdict.file())
                    : "That load no longer stands. Read it with "
                        + FileLoad.command(mapping, "--again", verdict.file())));
  }

  private static Reading readingOf(Verdict verdict) {
    return Objects.requireNonNull(verdict.reading());
  }
}

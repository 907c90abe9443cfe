package io.afterimage.internal.transfer;

import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.standard.StandardKind;
import io.afterimage.model.StoreType;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What one call does to an object, in order: a rebuild that is due, transfers, an activation. */
record Filling(Inflow inflow, boolean allowMassDelete) {

  /** Runs one transfer. */
  void transfer(Mapping mapping) {
    if (mapping.external().isPresent()) {
      readOutside(List.of(mapping), false);
    } else {
      inflow.commit(work -> readInside(work, List.of(mapping), true));
    }
  }

  /** Runs all transfers, and activates a standard store. */
  void refresh() {
    List<Mapping> outside =
        inflow.mappings().stream().filter(one -> one.external().isPresent()).toList();
    List<Mapping> inside =
        inflow.mappings().stream().filter(one -> one.external().isEmpty()).toList();
    if (!outside.isEmpty()) {
      try {
        // The leave to delete is for all loads that wait, so only the common activation has it.
        readOutside(outside, isStandard() && inside.isEmpty() && !allowMassDelete);
      } catch (RefusedException refused) {
        activateWhatWasRead(refused);
        throw refused;
      }
      // A needless transaction could still fail, after all has been done.
      if (inside.isEmpty() && (!isStandard() || endsWithActivation())) {
        return;
      }
    }
    inflow.commit(
        work -> {
          readInside(work, inside, false);
          activate(work);
        });
  }

  /** Fills the object afresh. */
  void rebuild(boolean allowDrop) {
    inflow.commit(
        work ->
            Reload.whole(work, inflow.kind(), inflow.mappings())
                .ifPresentOrElse(
                    reload -> reload.run(inflow, allowDrop, allowDrop),
                    () -> made(Stream.of(derivations(work).rebuild()))));
  }

  /** Loads a transfer's held records that have become free. */
  void retry(Mapping mapping) {
    inflow.commit(
        work -> {
          reloadIfDue(work);
          inflow.made(new Receipt(inflow.loadRun(work, mapping).retry(), false));
        });
  }

  /** Reads one file of a folder source, whatever came of it before. */
  void reread(FolderFeed feed, String file) {
    // A rebuild that is due may need the corrected file, so it follows in the same transaction.
    boolean isDue = inflow.read(work -> Reload.isDue(work, inflow.kind(), inflow.mappings()));
    feed.reread(
        inflow,
        file,
        (load, options) -> {
          if (isDue) {
            load.run(options, this::reloadIfDue);
          } else {
            load.run(options);
          }
        });
  }

  private void readOutside(List<Mapping> outside, boolean activates) {
    inflow.commit(
        work -> {
          reloadIfDue(work);
          outside.forEach(
              one -> inflow.made(new Receipt(inflow.loadRun(work, one).retry(), false)));
        });
    for (int i = 0; i < outside.size(); i++) {
      Feed.of(outside.get(i)).run(inflow, activates && i == outside.size() - 1);
    }
  }

  private void readInside(Work work, List<Mapping> inside, boolean again) {
    Derivations derivations = derivations(work);
    boolean rebuilds = derivations.needRebuild();
    if (rebuilds) {
      made(Stream.of(derivations.rebuild()));
    }
    boolean reloads = reloadIfDue(work);
    for (Mapping mapping : inside) {
      if (!mapping.derives()) {
        inflow.made(new Receipt(inflow.loadRun(work, mapping).run(again && !reloads), false));
      } else if (!rebuilds) {
        made(derivations.runDelta(mapping).stream());
      }
    }
  }

  private boolean reloadIfDue(Work work) {
    Optional<Reload> due = Reload.due(work, inflow.kind(), inflow.mappings());
    due.ifPresent(reload -> reload.run(inflow, false, allowMassDelete));
    return due.isPresent();
  }

  private void activate(Work work) {
    if (!isStandard()) {
      return;
    }
    List<Entry> activations =
        StandardKind.activate(
            work, allowMassDelete, "Nothing changed in " + work.store().name() + ".");
    // Read again, since the loads no longer wait.
    made(inflow.waiting().stream().map(work.requests()::get));
    made(activations.stream());
  }

  /** The files before a refused one stay read, so they need not wait for it. */
  private void activateWhatWasRead(RefusedException refused) {
    if (!inflow.waiting().isEmpty()) {
      try {
        inflow.commit(this::activate);
      } catch (RefusedException too) {
        refused.addSuppressed(too);
      }
    }
  }

  private Derivations derivations(Work work) {
    return new Derivations(work, inflow.mappings(), inflow.means().functions());
  }

  private void made(Stream<Entry> entries) {
    inflow.made(
        new Receipt(entries.map(one -> one.toRequest(inflow.target().name())).toList(), false));
  }

  private boolean endsWithActivation() {
    List<Request> made = inflow.requests();
    return !made.isEmpty() && made.get(made.size() - 1).kind() == Request.Kind.ACTIVATION;
  }

  private boolean isStandard() {
    return inflow.target().definition().type() == StoreType.STANDARD;
  }
}

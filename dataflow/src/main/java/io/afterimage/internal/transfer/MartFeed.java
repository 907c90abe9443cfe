package io.afterimage.internal.transfer;

import com.google.common.collect.Maps;
import io.afterimage.error.BusyException;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Reading;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Failures;
import io.afterimage.internal.load.Arrival;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.source.ObjectRecords;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.WarehouseOrigin;
import io.afterimage.store.Image;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Row;
import io.afterimage.store.Subscription;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Reads the change log of another warehouse's store. The two commit apart, so the position that
 * counts is the one that committed here with a load: each run first moves the subscriber to that.
 * Acknowledging afterwards only lets the other warehouse purge, and may be lost.
 */
record MartFeed(Mapping mapping, WarehouseOrigin origin) implements Feed {
  @Override
  public void run(Inflow inflow, boolean activates) {
    LoadOptions options = activates ? LoadOptions.activating() : LoadOptions.defaults();
    try (RemoteStore remote = reach(inflow)) {
      inflow.commit(
          work ->
              read(inflow, work, remote, end(work), options)
                  .ifPresent(
                      arrival -> inflow.made(inflow.loads(work.store()).commit(work, arrival))));
      Failures.closeQuietly(
          () ->
              inflow
                  .read(this::end)
                  .map(MartMark::position)
                  .ifPresent(subscription(remote)::acknowledge));
    }
  }

  @Override
  public Optional<Redo> afresh() {
    return Optional.of(
        (inflow, work) -> {
          try (RemoteStore remote = reach(inflow)) {
            return read(inflow, work, remote, Optional.empty(), LoadOptions.defaults());
          }
        });
  }

  @Override
  public boolean holdsAll() {
    return true;
  }

  @Override
  public String lacks(Reading reading) {
    return "the images that request " + reading.load().id() + " read are not staged";
  }

  private RemoteStore reach(Inflow inflow) {
    return asking(() -> inflow.means().remotes().open(origin));
  }

  /** Transfers of one source each go at their own pace. */
  private Subscription subscription(RemoteStore remote) {
    return remote.subscription(origin.subscriber() + "_" + mapping.transfer().id());
  }

  /** Where the standing loads end in the other warehouse's order of commits. */
  private Optional<MartMark> end(Work work) {
    return Reading.of(work, mapping.transfer()).stream()
        .filter(reading -> reading.load().stands())
        .map(
            reading ->
                MartMark.parse(reading.piece().mark())
                    .orElseThrow(
                        () ->
                            cannotGoOn(
                                "request "
                                    + reading.load().id()
                                    + " came from another kind of source")))
        .max(Comparator.comparingLong(MartMark::position));
  }

  /** The load of the images after a mark, or with none of the current rows. */
  private Optional<Arrival> read(
      Inflow inflow, Work work, RemoteStore remote, Optional<MartMark> end, LoadOptions options) {
    compare(asking(remote::fields));
    if (end.isPresent() && !end.equals(mark(remote, end.get().position(), end.get().request()))) {
      throw cannotGoOn(origin.describe() + " has another history than the one that they came from");
    }
    OptionalLong after = end.stream().mapToLong(MartMark::position).findFirst();
    Subscription subscription = subscription(remote);
    rewind(subscription, after);
    try (Subscription.Delivery delta = asking(subscription::open)) {
      if (!delta.after().equals(after)) {
        throw new BusyException(
            "Another reader of "
                + origin.describe()
                + " also goes by "
                + origin.subscriber()
                + ", and has just moved it. Nothing was loaded. Give source "
                + name()
                + " a subscriber of its own.");
      }
      compare(delta.fields());
      Iterator<Image> images = delta.iterator();
      if (!asking(images::hasNext)) {
        return Optional.empty();
      }
      RowIntake rows = new RowIntake(work, mapping);
      List<String> names = mapping.source().definition().fieldNames();
      Row.Header header = new Row.Header(names);
      ObjectRecords records =
          new ObjectRecords(mapping.source().definition(), LoadOptions.defaults());
      long request;
      do {
        Image image = asking(images::next);
        request = image.request();
        Row wanted = header.row(names.stream().map(image::get).toArray());
        rows.add(image.mode(), records.convert(image.mode(), wanted));
      } while (asking(images::hasNext));
      MartMark mark =
          mark(remote, delta.position(), request)
              .orElseThrow(() -> cannotGoOn(origin.describe() + " was replaced while it was read"));
      Reading.Piece piece =
          new Reading.Piece(origin.store() + " through request " + request, "", mark.text());
      return Optional.of(
          new SourceLoad(inflow, work, mapping)
              .receive(rows.finish(piece, mapping.source().definition().fields()), options));
    }
  }

  private Optional<MartMark> mark(RemoteStore remote, long position, long request) {
    return asking(() -> remote.committed(request))
        .map(committed -> new MartMark(position, request, committed));
  }

  /** A subscriber that is dropped starts again with the current rows. */
  private void rewind(Subscription subscription, OptionalLong position) {
    asking(
        () -> {
          try {
            position.ifPresentOrElse(subscription::seek, subscription::drop);
          } catch (RefusedException refused) {
            if (position.isEmpty()
                ? refused.code() != ErrorCode.NOT_FOUND
                : refused.code() == ErrorCode.SOURCE_FAILED) {
              throw refused;
            }
            if (position.isPresent()) {
              throw cannotGoOn(String.valueOf(refused.getMessage()).split("\\.\\s", 2)[0]);
            }
          }
          return position;
        });
  }

  /** Fields that only the other warehouse has do no harm. */
  private void compare(List<FieldDefinition> theirs) {
    Map<String, FieldDefinition> byName = Maps.uniqueIndex(theirs, FieldDefinition::name);
    List<String> differences = new ArrayList<>();
    for (FieldDefinition ours : mapping.source().definition().fields()) {
      FieldDefinition found = byName.get(ours.name());
      if (found == null) {
        differences.add(ours.name() + " is not there");
      } else if (!spell(found).equals(spell(ours))) {
        differences.add(
            ours.name() + " is " + spell(found) + " there, and " + spell(ours) + " here");
      }
    }
    List<String> key =
        theirs.stream().filter(FieldDefinition::isKey).map(FieldDefinition::name).toList();
    if (!Set.copyOf(key).equals(Set.copyOf(origin.key()))) {
      differences.add("the key is " + key + " there, and " + origin.key() + " here");
    }
    if (!differences.isEmpty()) {
      throw new RefusedException(
          ErrorCode.SOURCE_FAILED,
          "source %s differs from %s: %s.\nNothing was loaded. Take over that definition with `replicate %1$s`."
              .formatted(name(), origin.describe(), String.join("; ", differences)));
    }
  }

  private static String spell(FieldDefinition field) {
    return (field.isFigure() ? "a figure of " : "")
        + field.type()
        + (field.unit() == null ? "" : " in " + field.unit());
  }

  private RefusedException cannotGoOn(String cause) {
    return new RefusedException(
        ErrorCode.HISTORY_GONE,
        "transfer %s cannot go on where its loads end: %s.\nNothing was loaded. `rebuild %s` starts again from the current rows."
            .formatted(mapping.name(), cause, mapping.target().name()));
  }

  private <T> T asking(Supplier<T> call) {
    return RemoteStore.asking(name(), origin, call);
  }

  private String name() {
    return mapping.source().name();
  }
}

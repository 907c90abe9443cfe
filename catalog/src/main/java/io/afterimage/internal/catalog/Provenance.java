package io.afterimage.internal.catalog;

import com.google.common.collect.Lists;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.TransferDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What follows for a store from the transfers that fill it or read it. */
public final class Provenance {
  private Provenance() {}

  /** A transfer that reads a store's deltas, and where it stands. */
  public record Reader(long transfer, StoredObject target, Subscriber subscriber) {}

  /** Whether a transfer has brought the store anything from a change log that is still there. */
  public static boolean holdsDerivedRows(Work work) {
    return !TransferPosition.into(work.sql(), work.store().id()).isEmpty();
  }

  /**
   * Refuses a direct change to a derived store.
   *
   * @param refusal what the store does not do, as in "takes no load"
   */
  public static void refuseIfDerived(Work work, String refusal) {
    String name = work.store().name();
    String sources =
        work.definitions().transfers().into(work.store().id()).stream()
            .filter(
                transfer ->
                    work.definitions()
                        .byId(transfer.sourceId())
                        .filter(transfer::derives)
                        .isPresent())
            .map(transfer -> transfer.definition().from())
            .distinct()
            .collect(Collectors.joining(" and "));
    if (!sources.isEmpty()) {
      throw refused(
          name + " is derived from " + sources + ", and " + refusal + " of its own",
          "Correct " + sources + ", and run `refresh " + name + "`");
    }
    if (holdsDerivedRows(work)) {
      throw refused(
          name
              + " still holds the rows of a transfer that no longer fills it, and "
              + refusal
              + " until they are gone",
          "Run `refresh " + name + "` first");
    }
  }

  /**
   * A transfer's position follows its newest standing load, so none may go from under a later one.
   * The loads of files stand alone.
   */
  public static void refuseUnlessNewest(Work work, List<Entry> loads) {
    Set<Long> going = loads.stream().map(Entry::id).collect(Collectors.toSet());
    Map<Long, Entry> oldest = new TreeMap<>();
    loads.stream()
        .filter(load -> load.transfer() != 0)
        .sorted(Comparator.comparingLong(Entry::position))
        .forEach(load -> oldest.putIfAbsent(load.transfer(), load));
    for (Entry load : oldest.values()) {
      for (Entry later : Lists.reverse(work.requests().after(load.position()))) {
        if (later.transfer() == load.transfer()
            && later.stands()
            && !(isOfFile(load) && isOfFile(later))
            && !going.contains(later.id())) {
          throw refused(
              cameByTransfer(work, load) + ", whose requests roll back newest first",
              "Roll back request " + later.id() + " first, or say --and-later");
        }
      }
    }
  }

  /**
   * Refuses a file in the place of what a transfer brought, which its next run would bring again.
   */
  public static void refuseReplacing(Work work, long request) {
    Stream.concat(
            work.requests().find(request).stream(), work.requests().activatedBy(request).stream())
        .filter(load -> load.transfer() != 0)
        .findFirst()
        .ifPresent(
            load -> {
              throw refused(
                  cameByTransfer(work, load) + ", so it cannot be replaced",
                  isOfFile(load)
                      ? "Correct the file in its folder, and run the transfer with --replace FILE"
                      : "Roll it back, correct its source, and run the transfer again");
            });
  }

  /** Refuses to bring a transfer's load back, since its source may no longer hold what it took. */
  public static void refuseRestoring(Work work, Entry load) {
    if (load.transfer() != 0 && !isOfFile(load)) {
      throw refused(
          cameByTransfer(work, load) + ", so its rollback cannot be rolled back",
          "Run the transfer again");
    }
  }

  /** Refuses to bring a replaced load's held records back, which later loads have overtaken. */
  public static void refuseOvertaken(Work work, Entry replacement, Entry replaced) {
    if (replaced.transfer() == 0 || !new HeldRecords(work, replaced.transfer()).heldAny(replaced)) {
      return;
    }
    for (Entry later : Lists.reverse(work.requests().after(replacement.position()))) {
      if (later.transfer() == replaced.transfer() && later.stands()) {
        throw refused(
            "Request %s would come back with its records on the error stack, behind newer ones"
                .formatted(replaced.id()),
            "Roll back request " + later.id() + " first, or say --and-later");
      }
    }
  }

  /** The transfers that read the store's deltas, by name. */
  public static List<Reader> readers(Work work) {
    List<Reader> readers = new ArrayList<>();
    for (StoredTransfer transfer : work.definitions().transfers().from(work.store().id())) {
      if (transfer.definition().mode() == TransferDefinition.Mode.DELTA) {
        StoredObject target = work.definitions().byId(transfer.targetId()).orElseThrow();
        boolean derives = transfer.derives(work.store());
        Optional<Long> had =
            derives ? positionInLog(work, transfer) : positionInRecords(work, transfer, target);
        // The first run takes the rows, which no purge touches, or else every record.
        long position =
            had.orElseGet(
                () ->
                    derives
                        ? work.requests()
                            .lastThrough(Long.MAX_VALUE)
                            .map(Entry::position)
                            .orElse(0L)
                        : 0L);
        readers.add(
            new Reader(
                transfer.id(),
                target,
                new Subscriber(transfer.name(), position, position, had.isPresent())));
      }
    }
    return readers;
  }

  /** The first standing request with which a transfer took a load of the store, or a later one. */
  public static long firstTaking(Work work, Reader reader, Entry load) {
    return work.on(reader.target()).requests().all().stream()
        .filter(taking -> taking.transfer() == reader.transfer() && taking.stands())
        .filter(
            taking ->
                work.requests()
                    .find(taking.sourceRequest())
                    .filter(last -> reach(work, last) >= load.position())
                    .isPresent())
        .findFirst()
        .orElseThrow()
        .id();
  }

  private static Optional<Long> positionInLog(Work work, StoredTransfer transfer) {
    return TransferPosition.from(work.sql(), work.store().id()).stream()
        .filter(
            position ->
                position.transferId() == transfer.id()
                    && position.targetId() == transfer.targetId())
        .map(TransferPosition::position)
        .findFirst();
  }

  private static Optional<Long> positionInRecords(
      Work work, StoredTransfer transfer, StoredObject target) {
    return work.on(target)
        .requests()
        .lastStandingOf(transfer.id())
        .flatMap(load -> work.requests().find(load.sourceRequest()))
        .map(last -> reach(work, last));
  }

  /** The highest position of the loads up to one's place. A replacement is newer than its place. */
  private static long reach(Work work, Entry last) {
    return work.requests().after(last.position()).stream()
        .filter(later -> later.place() < last.place())
        .mapToLong(Entry::position)
        .max()
        .orElse(last.position());
  }

  /** Only the load of a file notes its rules, but no position. */
  private static boolean isOfFile(Entry load) {
    return load.sourceRequest() == 0 && load.fingerprint().isPresent();
  }

  private static String cameByTransfer(Work work, Entry load) {
    return "Request "
        + load.id()
        + " of "
        + work.store().name()
        + " came by "
        + work.definitions()
            .transfers()
            .byId(load.transfer())
            .map(transfer -> "transfer " + transfer.name())
            .orElse("a transfer");
  }

  private static RefusedException refused(String cause, String wayOut) {
    return new RefusedException(
        ErrorCode.NOT_APPLICABLE, cause + ".\nNothing changed. " + wayOut + ".");
  }
}

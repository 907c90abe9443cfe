package io.afterimage.internal.console.flow;

import io.afterimage.error.RefusedException;
import io.afterimage.internal.console.view.Tone;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.FolderOrigin;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.Monitor.Activity;
import io.afterimage.store.Monitor.Backlog;
import io.afterimage.store.Monitor.Taker;
import io.afterimage.store.SourceFile;
import io.afterimage.store.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The state of every object, source and transfer. Only what was compared is called up to date. */
public final class States {
  private final Health health;
  private final List<Arrear> arrears = new ArrayList<>();

  /** The most urgent that is wrong with each node or transfer. They share no name. */
  private final Map<String, Verdict> troubles = new HashMap<>();

  /** The objects whose rows are not what they will be. */
  private final Set<String> stalled = new HashSet<>();

  /**
   * Work for an object's next run that is in no backlog.
   *
   * @param cause the source or the object whose page tells more
   */
  public record Arrear(String object, String cause, Verdict verdict, String title, String detail) {}

  States(Health health, Storage warehouse) {
    this.health = health;
    health
        .unsettledSteps()
        .forEach(step -> note(Objects.requireNonNull(step.target()), Verdict.of(step.state())));
    health
        .held()
        .forEach(
            (transfer, records) ->
                note(transfer, new Verdict(Tone.WARN, Wording.count(records, "record") + " held")));
    health.activities().values().forEach(this::noteActivity);
    health.model().sources().stream()
        .filter(source -> source.origin() instanceof FolderOrigin)
        .forEach(source -> noteFolder(warehouse, source.name()));
    FlowGraph rows = health.graph().withoutLookups();
    Verdict stale = new Verdict(Tone.BUSY, "Waits on upstream");
    stalled.forEach(
        object -> rows.downstream(object).forEach(edge -> troubles.putIfAbsent(edge.to(), stale)));
  }

  /** The state of an object or a source. */
  public Verdict ofNode(String name) {
    return Objects.requireNonNullElseGet(troubles.get(name), () -> untroubled(name));
  }

  /** The state of a transfer. */
  public Verdict ofTransfer(String name) {
    return troubles.getOrDefault(name, new Verdict(Tone.GOOD, "No known backlog"));
  }

  /** Changed rules and unread files, the most urgent first. */
  public List<Arrear> arrears() {
    return arrears.stream().sorted(Comparator.comparing(one -> one.verdict().tone())).toList();
  }

  private Verdict untroubled(String name) {
    if (!health.activities().containsKey(name)) {
      return new Verdict(Tone.IDLE, "Source");
    }
    if (health.activity(name).last() == null) {
      return new Verdict(Tone.IDLE, "Never loaded");
    }
    List<TransferDefinition> into = health.into(name);
    if (!into.stream().allMatch(this::isCompared)) {
      return new Verdict(Tone.IDLE, "Not compared");
    }
    return new Verdict(Tone.GOOD, into.isEmpty() ? "Loaded" : "Up to date");
  }

  /** Of a database, and of a store that is read whole, only a run finds out what is new. */
  private boolean isCompared(TransferDefinition transfer) {
    return health
        .source(transfer.from())
        .map(source -> source.origin() instanceof FolderOrigin)
        .orElse(transfer.mode() == TransferDefinition.Mode.DELTA);
  }

  private void noteActivity(Activity activity) {
    for (Backlog backlog : activity.backlogs()) {
      if (backlog.taker() == Taker.ACTIVATION) {
        note(
            backlog.name(),
            new Verdict(Tone.BUSY, Wording.count(backlog.requests(), "load") + " waiting"));
      } else if (backlog.taker() == Taker.TRANSFER) {
        note(backlog.name(), new Verdict(Tone.BUSY, "Behind its source"));
      }
    }
    if (activity.rebuildDue()) {
      String object = activity.object();
      Verdict verdict = new Verdict(Tone.BUSY, "Rules changed");
      note(object, verdict);
      arrears.add(
          new Arrear(
              object,
              object,
              verdict,
              "The rows of " + object + " follow rules that have changed",
              "Its next run rebuilds it."));
    }
  }

  private void noteFolder(Storage warehouse, String source) {
    try {
      warehouse.files(source).stream()
          .filter(file -> Verdict.of(file.state()).isUnsettled())
          .collect(Collectors.groupingBy(SourceFile::transfer, TreeMap::new, Collectors.toList()))
          .forEach((transfer, files) -> noteUnread(health.transfer(transfer), files));
    } catch (RefusedException refusal) {
      health.model().transfers().stream()
          .filter(transfer -> transfer.from().equals(source))
          .forEach(
              transfer ->
                  noteArrear(
                      transfer,
                      new Verdict(Tone.BAD, "Cannot read"),
                      transfer.name() + " cannot read " + source,
                      String.valueOf(refusal.getMessage())));
    }
  }

  private void noteUnread(TransferDefinition transfer, List<SourceFile> files) {
    SourceFile worst =
        Collections.min(files, Comparator.comparing(file -> Verdict.of(file.state()).tone()));
    Tone tone = Verdict.of(worst.state()).tone();
    String count = Wording.count(files.size(), "file");
    noteArrear(
        transfer,
        new Verdict(tone, count + " unread"),
        transfer.to() + " lacks " + count + " of " + transfer.from(),
        tone == Tone.BAD
            ? "A run will refuse " + worst.name() + ", which is " + worst.state() + "."
            : "The first is " + worst.name() + ".");
  }

  private void noteArrear(
      TransferDefinition transfer, Verdict verdict, String title, String detail) {
    note(transfer.name(), verdict);
    arrears.add(new Arrear(transfer.to(), transfer.from(), verdict, title, detail));
  }

  /** What is wrong with a transfer is wrong with its target. */
  private void note(String name, Verdict verdict) {
    troubles.merge(
        name, verdict, (first, next) -> next.tone().compareTo(first.tone()) < 0 ? next : first);
    // Held records stop nothing: the rest of the load goes on.
    if (verdict.tone() != Tone.WARN && health.activities().containsKey(name)) {
      stalled.add(name);
    }
    health.findTransfer(name).ifPresent(transfer -> note(transfer.to(), verdict));
  }
}

package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.cli.output.Columns;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.Lineage;
import io.afterimage.model.Model;
import io.afterimage.model.Names;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.DeltaStore;
import io.afterimage.store.Store;
import io.afterimage.store.StoreStatus;
import io.afterimage.store.StoreStatus.Subscriber;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "drop",
    description =
        "Remove an object, a transfer, a chain or a subscriber, after saying what goes with it.",
    footer = {
      "",
      "Examples:",
      "  afterimage drop orders --dry-run",
      "  afterimage drop orders.billing"
    })
final class DropCommand implements Subcommand {
  @Parameters(
      paramLabel = "NAME",
      description =
          "An object, a transfer, a chain, or a subscriber as STORE.NAME. A subscriber's name alone will do if nothing else has it.")
  private String name = "";

  @Option(
      names = "--store",
      description = "NAME is an object or a transfer, even if a subscriber has that name too.")
  private boolean storeOnly;

  @Option(names = "--dry-run", description = "Only say what would go.")
  private boolean dryRun;

  private record Loss(String object, String kind, String detail) {}

  /** Something that the name could mean. The first loss is the thing itself. */
  private record Target(List<Loss> losses, Runnable drop) {
    String name() {
      return losses.get(0).object();
    }
  }

  @Override
  public void run(Context context) {
    Target target = theOnly(targets(context.warehouse()));
    Columns<Loss> columns =
        new Columns<Loss>()
            .and("object", Loss::object)
            .and("kind", Loss::kind)
            .and("detail", Loss::detail);
    context.results().print(columns, target.losses());
    if (dryRun) {
      context.messages().say("Dry run: nothing was dropped.");
    } else {
      target.drop().run();
      context.messages().say("Dropped " + target.name() + ".");
    }
  }

  private List<Target> targets(Warehouse warehouse) {
    String wanted = Names.fold(name);
    List<Target> targets = new ArrayList<>();
    for (Store store : warehouse.stores()) {
      if (storeOnly
          ? !store.name().equals(wanted)
          : wanted.contains(".") && !wanted.startsWith(store.name() + ".")) {
        continue;
      }
      StoreStatus status = store.status();
      if (store.name().equals(wanted)) {
        targets.add(
            new Target(losses(status, warehouse.lineage(wanted)), () -> warehouse.drop(wanted)));
      }
      for (Subscriber subscriber : storeOnly ? List.<Subscriber>of() : status.subscribers()) {
        Loss loss = loss(status, subscriber);
        if (!subscriber.isTransfer()
            && (subscriber.name().equals(wanted) || loss.object().equals(wanted))) {
          targets.add(
              new Target(
                  List.of(loss),
                  () -> ((DeltaStore) store).subscription(subscriber.name()).drop()));
        }
      }
    }
    Model model = warehouse.model();
    model.sources().stream()
        .filter(source -> source.name().equals(wanted))
        .map(source -> new Loss(wanted, "source", source.origin().describe()))
        .forEach(loss -> targets.add(new Target(List.of(loss), () -> warehouse.drop(wanted))));
    model.chains().stream()
        .filter(chain -> chain.name().equals(wanted))
        .map(chain -> new Loss(wanted, "chain", "its steps, and the record of its runs"))
        .forEach(loss -> targets.add(new Target(List.of(loss), () -> warehouse.drop(wanted))));
    List<TransferDefinition> transfers = model.transfers();
    transfers.stream()
        .filter(transfer -> transfer.name().equals(wanted))
        .map(
            transfer ->
                new Target(losses(warehouse, transfer, transfers), () -> warehouse.drop(wanted)))
        .forEach(targets::add);
    return targets;
  }

  private Target theOnly(List<Target> targets) {
    if (targets.isEmpty()) {
      throw new RefusedException(
          ErrorCode.NOT_FOUND,
          "There is no object"
              + (storeOnly ? " or transfer " : ", transfer or subscriber ")
              + name
              + ".\nNothing was dropped. 'afterimage status' lists them.");
    }
    if (targets.size() > 1) {
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          name
              + " could mean "
              + targets.stream().map(Target::name).collect(Collectors.joining(" or "))
              + ".\nNothing was dropped. Name a subscriber as STORE.NAME, or anything else with --store.");
    }
    return targets.get(0);
  }

  private static List<Loss> losses(StoreStatus store, Lineage lineage) {
    List<Loss> losses = new ArrayList<>();
    losses.add(
        new Loss(
            store.object(),
            store.type() == StoreType.CUBE ? "cube" : "store",
            count(store.rows(), "row") + " and all history"));
    if (store.waitingLoads() > 0) {
      losses.add(new Loss(store.object(), "queue", count(store.waitingLoads(), "waiting load")));
    }
    store.subscribers().stream()
        .filter(subscriber -> !subscriber.isTransfer())
        .forEach(subscriber -> losses.add(loss(store, subscriber)));
    Stream.concat(lineage.upstream().stream(), lineage.downstream().stream())
        .filter(
            link -> link.from().equals(lineage.subject()) || link.to().equals(lineage.subject()))
        .map(Lineage.Link::transfer)
        .distinct()
        .forEach(
            transfer -> losses.add(new Loss(transfer, "transfer", "uses it, and must go first")));
    return losses;
  }

  private static List<Loss> losses(
      Warehouse warehouse, TransferDefinition transfer, List<TransferDefinition> all) {
    Loss itself =
        new Loss(transfer.name(), "transfer", "from " + transfer.from() + " to " + transfer.to());
    if (warehouse.model().stores().stream()
        .noneMatch(
            store -> store.name().equals(transfer.from()) && transfer.readsChangeLog(store))) {
      long held = warehouse.errors(transfer.name()).records().count();
      return held == 0
          ? List.of(itself)
          : List.of(itself, new Loss(transfer.name(), "error stack", count(held, "held record")));
    }
    boolean last = all.stream().filter(other -> other.to().equals(transfer.to())).count() == 1;
    String rows =
        last
            ? count(warehouse.store(transfer.to()).status().rows(), "row")
            : "those of this transfer, with the next run";
    return List.of(itself, new Loss(transfer.to(), "rows", rows));
  }

  private static Loss loss(StoreStatus store, Subscriber subscriber) {
    return new Loss(
        store.object() + "." + subscriber.name(),
        "subscriber",
        count(subscriber.pendingImages(), "undelivered image"));
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}

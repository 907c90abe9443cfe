package io.afterimage.cli;

import io.afterimage.chain.ChainRun;
import io.afterimage.chain.ChainStatus;
import io.afterimage.cli.output.Columns;
import io.afterimage.model.Names;
import io.afterimage.store.Store;
import io.afterimage.store.StoreStatus;
import io.afterimage.store.StoreStatus.Subscriber;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "status",
    description = "Say what each store holds, what waits, who lags, and how each chain last ran.",
    footer = {"", "Example:", "  afterimage status --format json"})
final class StatusCommand implements Subcommand {
  @Parameters(arity = "0..1", paramLabel = "OBJECT", description = "Only this object or chain.")
  private @Nullable String object;

  /** A store, one of its subscribers, or a chain. */
  private record Line(
      String object,
      Object type,
      @Nullable Long rows,
      @Nullable Long waitingLoads,
      @Nullable Long waitingRecords,
      @Nullable Long lastRequest,
      @Nullable Long pendingImages,
      @Nullable ChainRun lastRun,
      @Nullable Instant nextDue) {
    static Line of(StoreStatus store) {
      return new Line(
          store.object(),
          store.type(),
          store.rows(),
          store.waitingLoads(),
          store.waitingRecords(),
          store.lastRequest(),
          null,
          null,
          null);
    }

    static Line of(StoreStatus store, Subscriber reader) {
      return new Line(
          store.object() + "." + reader.name(),
          reader.isTransfer() ? "transfer" : "subscriber",
          null,
          null,
          null,
          reader.acknowledged(),
          reader.pendingImages(),
          null,
          null);
    }

    static Line of(ChainStatus chain) {
      return new Line(
          chain.definition().name(),
          "chain",
          null,
          null,
          null,
          null,
          null,
          chain.lastRun(),
          chain.nextDue());
    }
  }

  @Override
  public void run(Context context) {
    List<Line> lines = new ArrayList<>();
    List<Line> chains =
        context.warehouse().chains().status().stream()
            .map(Line::of)
            .filter(chain -> object == null || chain.object().equals(Names.fold(object)))
            .toList();
    boolean onlyChain = object != null && !chains.isEmpty();
    for (Store store : onlyChain ? List.<Store>of() : context.stores(object)) {
      StoreStatus status = store.status();
      lines.add(Line.of(status));
      status.subscribers().forEach(subscriber -> lines.add(Line.of(status, subscriber)));
    }
    Columns<Line> columns =
        new Columns<Line>()
            .and("object", Line::object)
            .and("type", Line::type)
            .and("rows", Line::rows)
            .and("waiting_loads", Line::waitingLoads)
            .and("waiting_records", Line::waitingRecords)
            .and("last_request", Line::lastRequest)
            .and("pending_images", Line::pendingImages);
    lines.addAll(chains);
    // Scripts always get the same columns; a table spares the room.
    boolean narrow = chains.isEmpty() && context.results().isTable();
    context.results().print(narrow ? columns : withRuns(columns), lines);
  }

  private static Columns<Line> withRuns(Columns<Line> columns) {
    return columns
        .and("last_run", line -> line.lastRun() == null ? null : line.lastRun().id())
        .and("state", line -> line.lastRun() == null ? null : line.lastRun().state())
        .and("next_due", Line::nextDue);
  }
}

package io.afterimage.cli;

import io.afterimage.cli.output.Columns;
import io.afterimage.store.Store;
import io.afterimage.store.StoreStatus;
import io.afterimage.store.StoreStatus.Subscriber;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "status",
    description = "Say what each store holds, what waits and who lags.",
    footer = {"", "Example:", "  afterimage status --format json"})
final class StatusCommand implements Subcommand {
  @Parameters(arity = "0..1", paramLabel = "OBJECT", description = "Only this object.")
  private @Nullable String object;

  /** A store, or one of its subscribers. */
  private record Line(
      String object,
      Object type,
      @Nullable Long rows,
      @Nullable Long waitingLoads,
      @Nullable Long waitingRecords,
      @Nullable Long lastRequest,
      @Nullable Long pendingImages) {
    static Line of(StoreStatus store) {
      return new Line(
          store.object(),
          store.type(),
          store.rows(),
          store.waitingLoads(),
          store.waitingRecords(),
          store.lastRequest(),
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
          reader.pendingImages());
    }
  }

  @Override
  public void run(Context context) {
    List<Line> lines = new ArrayList<>();
    for (Store store : context.stores(object)) {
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
    context.results().print(columns, lines);
  }
}

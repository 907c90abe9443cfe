package io.afterimage.cli;

import io.afterimage.store.FileInput;
import io.afterimage.store.LoadOptions;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import io.afterimage.store.Store;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "load",
    description = "Load files into a store, as one request.",
    footer = {
      "",
      "Examples:",
      "  afterimage load orders orders.csv --key id --activate",
      "  afterimage load plan p1.csv --snapshot --slice \"plant = 'P1'\" --activate",
      "  afterimage load orders corrected.csv --replace 12",
      "  gunzip -c orders.csv.gz | afterimage load orders - --id 2026-03-01"
    })
final class LoadCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "STORE", description = "The store to load into.")
  private String store = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FILE",
      description = "Files with a header, or - for standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--activate",
      description = "Activate at once. If that is refused, the load is withdrawn.")
  private boolean activate;

  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      split = ",",
      description = "Define a missing store from the files, with this key.")
  private List<String> key = new ArrayList<>();

  @Option(
      names = "--snapshot",
      description = "The files are the whole truth: keys that they lack are deleted.")
  private boolean snapshot;

  @Option(
      names = "--slice",
      paramLabel = "COND",
      description = "Confine the snapshot to rows that meet this condition.")
  private @Nullable String slice;

  @Option(
      names = "--allow-mass-delete",
      description = "Let a snapshot be empty, or delete more than half of its rows.")
  private boolean allowMassDelete;

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "Do nothing if a standing load has this id, so a retry is safe.")
  private @Nullable String id;

  @Option(names = "--again", description = "Add a file to sums although it was loaded before.")
  private boolean again;

  @Option(
      names = "--replace",
      paramLabel = "N",
      description = "Take the place of load N, under the later loads.")
  private @Nullable Long replace;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      converter = Converters.Zone.class,
      description = "The zone of timestamps with no offset. Default: UTC.")
  private ZoneId zone = ZoneOffset.UTC;

  @Mixin private FileOptions reading = new FileOptions();

  @Override
  public void run(Context context) {
    LoadOptions options = options();
    if (key.isEmpty() && !context.hasWarehouse()) {
      context.warehouse(); // refuses before a pipe is drained
    }
    Receipt receipt;
    // The input comes first: a pipe may be fed by a command that still holds this warehouse.
    try (InputFiles inputs = new InputFiles(context.invocation())) {
      FileInput input = reading.input(inputs.all(files));
      Function<Store, Receipt> load =
          target ->
              context
                  .messages()
                  .withProgress(progress -> target.load(input, options.progress(progress)));
      receipt =
          key.isEmpty()
              ? load.apply(context.warehouse().store(store))
              : new KeyedLoad(store, key, input).run(context, load);
    }
    print(context, receipt);
  }

  private LoadOptions options() {
    UsageException.throwIf(slice != null && !snapshot, "--slice needs --snapshot.");
    LoadOptions options = (activate ? LoadOptions.activating() : LoadOptions.defaults()).zone(zone);
    if (snapshot) {
      options = slice == null ? options.snapshot() : options.snapshot(slice);
    }
    options = allowMassDelete ? options.allowMassDelete() : options;
    options = again ? options.again() : options;
    options = id == null ? options : options.id(id);
    return replace == null ? options : options.replace(replace);
  }

  private void print(Context context, Receipt receipt) {
    if (receipt.repeated()) {
      context.results().print(Layouts.receipt(), List.of());
      context
          .messages()
          .say(
              "Nothing was done: request "
                  + receipt.request()
                  + " already loaded the id "
                  + id
                  + ".");
      return;
    }
    context.results().print(Layouts.receipt(), receipt.requests());
    if (receipt.requests().stream().anyMatch(request -> request.state() == Request.State.WAITING)) {
      context
          .messages()
          .say("The load waits in the queue until 'afterimage activate " + store + "'.");
    }
  }
}

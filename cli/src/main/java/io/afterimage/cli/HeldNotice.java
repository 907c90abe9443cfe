package io.afterimage.cli;

import io.afterimage.Warehouse;
import io.afterimage.model.TransferDefinition;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells of records that were held back, which no request's line shows. */
final class HeldNotice {
  private HeldNotice() {}

  /** Names each transfer that holds records, among those into the objects of some requests. */
  static void say(Context context, List<Request> made) {
    Set<String> objects = made.stream().map(Request::object).collect(Collectors.toSet());
    if (objects.isEmpty()) {
      return;
    }
    Warehouse warehouse = context.warehouse();
    for (TransferDefinition transfer : warehouse.model().transfers()) {
      boolean mayHold = objects.contains(transfer.to()) && transfer.quality().errors() > 0;
      long held = mayHold ? warehouse.errors(transfer.name()).records().count() : 0;
      if (held > 0) {
        context
            .messages()
            .say(
                "%s holds back %s: see 'afterimage errors %1$s'."
                    .formatted(transfer.name(), ErrorsCommand.records(held)));
      }
    }
  }
}

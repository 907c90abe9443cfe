package io.afterimage.cli;

import io.afterimage.ModelFile;
import io.afterimage.Warehouse;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Model;
import io.afterimage.model.Names;
import io.afterimage.model.Plan;
import io.afterimage.model.StoreDefinition;
import io.afterimage.store.Counts;
import io.afterimage.store.FileInput;
import io.afterimage.store.Receipt;
import io.afterimage.store.Request;
import io.afterimage.store.Store;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code load --key}: a missing store is defined from the files, and stays only if they load. */
record KeyedLoad(String name, List<String> keyColumns, FileInput input) {
  Receipt run(Context context, Function<Store, Receipt> load) {
    if (context.hasWarehouse()) {
      for (Store store : context.warehouse().stores()) {
        if (store.name().equals(Names.fold(name))) {
          checkKey(store.definition());
          return load.apply(store);
        }
      }
    }
    Model model = Model.of(Warehouse.infer(name, input, keyColumns));
    Receipt receipt = context.inAnyWarehouse(warehouse -> defineAndLoad(warehouse, model, load));
    context
        .messages()
        .say(
            "# The model made from the file. 'afterimage model export' prints it again.\n"
                + ModelFile.write(model));
    receipt.requests().forEach(request -> noteRepeatedKeys(context, request));
    return receipt;
  }

  /** A key with too few columns loses rows, and nothing else would say so. */
  private static void noteRepeatedKeys(Context context, Request request) {
    Counts counts = request.counts();
    if (counts != null && counts.added() + counts.unchanged() < request.records()) {
      context
          .messages()
          .say(
              "# The "
                  + request.records()
                  + " records have repeated keys, and each key keeps only its last. If each record"
                  + " is to be a row,\n# run 'afterimage drop "
                  + request.object()
                  + "' and load again with more columns in --key.");
    }
  }

  private Receipt defineAndLoad(Warehouse warehouse, Model model, Function<Store, Receipt> load) {
    Plan plan = warehouse.apply(model);
    Store store = warehouse.store(name);
    try {
      return load.apply(store);
    } catch (RefusedException refused) {
      // On a shared warehouse, another process may have made or filled the store meanwhile.
      if (!plan.changes().isEmpty() && store.requests().isEmpty()) {
        warehouse.drop(name);
      }
      throw refused;
    }
  }

  private void checkKey(StoreDefinition store) {
    List<FieldDefinition> key = store.key();
    boolean agrees =
        key.size() == keyColumns.size()
            && key.stream()
                .allMatch(field -> keyColumns.stream().anyMatch(column -> names(column, field)));
    if (!agrees) {
      String names = key.stream().map(FieldDefinition::name).collect(Collectors.joining(","));
      throw new RefusedException(
          ErrorCode.NOT_APPLICABLE,
          "The store "
              + store.name()
              + " exists, with "
              + (key.isEmpty() ? "no key" : "the key " + names)
              + ", but --key says "
              + String.join(",", keyColumns)
              + ".\nNothing was loaded. Leave --key out, or name another store.");
    }
  }

  private static boolean names(String column, FieldDefinition field) {
    return Stream.of(field.name(), field.label())
        .anyMatch(spelling -> spelling != null && letters(spelling).equals(letters(column)));
  }

  private static String letters(String text) {
    return Names.fold(text).replaceAll("[^\\p{L}\\p{N}]", "");
  }
}

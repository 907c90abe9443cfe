package io.afterimage.internal.console.page;

import static j2html.TagCreator.code;
import static j2html.TagCreator.strong;

import io.afterimage.internal.console.flow.Health;
import io.afterimage.internal.console.view.Grid;
import io.afterimage.internal.console.view.Wording;
import io.afterimage.model.Conversion;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.MasterData;
import io.afterimage.model.Names;
import io.afterimage.model.Role;
import io.afterimage.model.SourceDefinition;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.TransferDefinition;
import io.afterimage.model.UpdateRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says in sentences what a definition means, for someone who did not write it. */
final class Documentation {
  private Documentation() {}

  static List<String> of(StoreDefinition store, Health health) {
    List<String> sentences = new ArrayList<>(List.of(nature(store)));
    MasterData master = store.masterData();
    if (master != null && master.aspect() != MasterData.Aspect.RATES) {
      sentences.add(
          "It is master data of "
              + master.characteristic()
              + ": queries read it wherever a field has that name.");
    }
    if (store.sequence() != null) {
      sentences.add(
          "A record whose "
              + store.sequence()
              + " is below the stored one is stale, and is ignored.");
    }
    if (store.type() == StoreType.STANDARD && !store.keepLoads()) {
      sentences.add("It keeps no loads, so one can be rolled back only with all after it.");
    }
    if (store.unique()) {
      sentences.add(
          "A load that repeats a value of "
              + String.join(", ", store.semanticKey())
              + " is refused.");
    }
    store
        .aggregates()
        .forEach(
            aggregate ->
                sentences.add(
                    "Aggregate "
                        + aggregate.name()
                        + " keeps sums by "
                        + list(aggregate.levels().stream())
                        + "."));
    List<TransferDefinition> into = health.into(store.name());
    into.forEach(transfer -> sentences.add(of(transfer)));
    String staged =
        list(
            health.model().sources().stream()
                .filter(source -> store.name().equals(source.staging()))
                .map(SourceDefinition::name));
    if (!staged.isEmpty()) {
      sentences.add("It keeps what " + staged + " receives, before any rule.");
    } else if (into.isEmpty()) {
      sentences.add("No transfer fills it: it is loaded directly.");
    }
    return sentences;
  }

  static String of(TransferDefinition transfer) {
    String what =
        switch (transfer.mode()) {
          case DELTA -> " moves what is new in %s into %s";
          case FULL -> " moves all of %s into %s";
          case SNAPSHOT -> " takes all of %s as the whole truth about %s";
        };
    int errors = transfer.quality().errors();
    return "Transfer "
        + transfer.name()
        + what.formatted(transfer.from(), transfer.to())
        + (transfer.where() == null ? "" : ", where " + transfer.where())
        + (transfer.step() == null ? "" : ", after this step: " + transfer.step())
        + (errors == 0
            ? "."
            : ". It holds back up to "
                + Wording.count(errors, "bad record")
                + " of a request; one more fails it.");
  }

  /** What there is to say of a field, beyond its name and type. */
  static String of(FieldDefinition field) {
    return Stream.of(
            field.label(),
            field.update() == UpdateRule.OVERWRITE ? null : "keeps the " + field.update(),
            field.unit() == null ? null : "in " + field.unit(),
            field.stock() == null ? null : "a balance along " + field.stock(),
            field.conversion() == Conversion.NONE ? null : field.conversion() + " conversion")
        .filter(Objects::nonNull)
        .collect(Collectors.joining(" · "));
  }

  static Grid<FieldDefinition> fields(StoreType type) {
    return new Grid<FieldDefinition>()
        .and("Field", field -> strong(field.name()))
        .words(
            "Role",
            field ->
                field.role() != Role.PLAIN
                    ? Names.fold(field.role().name())
                    : type == StoreType.CUBE ? "dimension" : "field")
        .and("Type", field -> code(field.type().toString()))
        .prose("Notes", Documentation::of);
  }

  private static String nature(StoreDefinition store) {
    String key = list(store.key().stream().map(FieldDefinition::name));
    return switch (store.type()) {
      case STANDARD ->
          "It holds one row for each "
              + key
              + ". Loads wait in a queue until they are activated, and every change is logged with the row before and after.";
      case WRITE_OPTIMIZED ->
          "It keeps every record as it came, by request. Nothing is merged, and nothing needs activation.";
      case DIRECT_UPDATE ->
          "It holds one row for each "
              + key
              + ". A change is visible at once, and leaves no history.";
      case CUBE ->
          "It sums "
              + list(
                  store.fields().stream()
                      .filter(FieldDefinition::isFigure)
                      .map(FieldDefinition::name))
              + " by "
              + list(
                  store.fields().stream()
                      .filter(field -> !field.isFigure())
                      .map(FieldDefinition::name))
              + ".";
    };
  }

  private static String list(Stream<?> items) {
    List<String> all = items.map(Object::toString).toList();
    return all.size() < 2
        ? String.join("", all)
        : String.join(", ", all.subList(0, all.size() - 1)) + " and " + all.get(all.size() - 1);
  }
}

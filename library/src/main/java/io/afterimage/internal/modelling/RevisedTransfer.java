package io.afterimage.internal.modelling;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.afterimage.internal.catalog.StoredTransfer;
import io.afterimage.model.Check;
import io.afterimage.model.Plan;
import io.afterimage.model.Plan.Action;
import io.afterimage.model.Quality;
import io.afterimage.model.Rule;
import io.afterimage.model.TransferDefinition;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A transfer's wanted definition, matched to what exists.
 *
 * @param old null for a new transfer
 */
record RevisedTransfer(@Nullable StoredTransfer old, TransferDefinition wanted) {

  /** Matches transfers to the existing ones by names, and by what they say they were. */
  static List<RevisedTransfer> byName(
      List<TransferDefinition> wanted, List<StoredTransfer> existing) {
    return Renames.byName(
        wanted,
        TransferDefinition::name,
        TransferDefinition::was,
        Maps.uniqueIndex(existing, StoredTransfer::name),
        (old, one) -> new RevisedTransfer(old, one.was(null)));
  }

  /** Matches those of another version to the existing ones by id, and failing that by name. */
  static List<RevisedTransfer> byId(List<StoredTransfer> wanted, List<StoredTransfer> existing) {
    return Renames.byId(
        wanted,
        existing,
        StoredTransfer::id,
        StoredTransfer::name,
        (old, one) -> new RevisedTransfer(old, one.definition()));
  }

  /** A transfer that stays as it is, but for the new names of the objects that it names. */
  static RevisedTransfer following(StoredTransfer old, UnaryOperator<String> renamed) {
    TransferDefinition was = old.definition();
    TransferDefinition next = was.between(renamed.apply(was.from()), renamed.apply(was.to()));
    for (Map.Entry<String, Rule> rule : was.map().entrySet()) {
      next = next.map(rule.getKey(), following(rule.getValue(), renamed));
    }
    Quality quality = was.quality();
    List<Check> checks = quality.checks().stream().map(check -> following(check, renamed)).toList();
    return new RevisedTransfer(
        old, next.quality(new Quality(quality.cleansing(), checks, quality.errors())));
  }

  /** Says in words how the wanted definition differs from the old one. */
  List<Plan.Change> changes() {
    if (old == null) {
      return ChangeList.creating(wanted.name(), described(wanted));
    }
    TransferDefinition was = old.definition();
    ChangeList changes = new ChangeList(wanted.name());
    changes.formerly(was.name());
    changes.set(null, "from", was.from(), wanted.from());
    changes.set(null, "to", was.to(), wanted.to());
    changes.set(null, "mode", was.mode(), wanted.mode());
    changes.set(null, "where", was.where(), wanted.where());
    for (String field : new TreeSet<>(Sets.union(was.map().keySet(), wanted.map().keySet()))) {
      changes.set(field, "rule", was.map().get(field), wanted.map().get(field));
    }
    for (String field :
        new TreeSet<>(Sets.union(was.update().keySet(), wanted.update().keySet()))) {
      changes.set(field, "update", was.update().get(field), wanted.update().get(field));
    }
    setQuality(changes, was.quality(), wanted.quality());
    Map<String, Object> before = stepOf(was);
    Map<String, Object> after = stepOf(wanted);
    for (String setting : new TreeSet<>(Sets.union(before.keySet(), after.keySet()))) {
      changes.set(null, setting, before.get(setting), after.get(setting));
    }
    return changes.toList();
  }

  private void setQuality(ChangeList changes, Quality was, Quality now) {
    for (String field :
        new TreeSet<>(Sets.union(was.cleansing().keySet(), now.cleansing().keySet()))) {
      changes.set(field, "cleanse", was.cleansing().get(field), now.cleansing().get(field));
    }
    Map<String, Check> before = Maps.uniqueIndex(was.checks(), Check::name);
    Map<String, Check> after = Maps.uniqueIndex(now.checks(), Check::name);
    for (String name : new TreeSet<>(Sets.union(before.keySet(), after.keySet()))) {
      changes.set(null, "check " + name, before.get(name), after.get(name));
    }
    changes.set(null, "errors", was.errors(), now.errors());
  }

  /** The change that removes a transfer. */
  static Plan.Change dropOf(StoredTransfer transfer) {
    return new Plan.Change(
        transfer.name(), Action.DROP, null, described(transfer.definition()), true);
  }

  private static Map<String, Object> stepOf(TransferDefinition transfer) {
    return transfer.step() == null ? Map.of() : transfer.step().settings();
  }

  private static String described(TransferDefinition transfer) {
    return "transfer from "
        + transfer.from()
        + " to "
        + transfer.to()
        + (transfer.step() == null ? "" : ", with " + transfer.step());
  }

  private static Check following(Check check, UnaryOperator<String> renamed) {
    return check.demand() instanceof Check.Exists exists
        ? new Check(
            check.name(), new Check.Exists(renamed.apply(exists.in()), exists.by()), check.warns())
        : check;
  }

  private static Rule following(Rule rule, UnaryOperator<String> renamed) {
    if (rule instanceof Rule.Lookup lookup) {
      return new Rule.Lookup(lookup.field(), renamed.apply(lookup.in()), lookup.by(), lookup.at());
    }
    return rule instanceof Rule.Convert convert
        ? new Rule.Convert(
            convert.amount(),
            convert.from(),
            convert.to(),
            convert.date(),
            renamed.apply(convert.rates()))
        : rule;
  }
}

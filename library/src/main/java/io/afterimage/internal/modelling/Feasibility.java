package io.afterimage.internal.modelling;

import io.afterimage.error.ModelException;
import io.afterimage.internal.catalog.Entry;
import io.afterimage.internal.catalog.LogMarks;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Sql;
import io.afterimage.internal.read.Conditions;
import io.afterimage.model.Conversion;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.StoreDefinition;
import io.afterimage.model.StoreType;
import io.afterimage.model.UpdateRule;
import io.afterimage.store.Request;
import java.util.List;
import java.util.Objects;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Refuses a change that the stored rows or their history could not follow. */
record Feasibility(Work work, Revised revised) {
  private static final String NEW_STORE =
      "Define a new store under another name, and load the rows into it";
  private static final String NEW_FIELD =
      "Add a field under another name, load its values, and then drop the old one";

  /** For a store that has had requests. */
  void check() {
    StoreDefinition was = work.store().definition();
    StoreDefinition wanted = revised.wanted();
    refuseIf(was.type() != wanted.type(), "its type cannot change", NEW_STORE);
    refuseIf(
        !renamed(was.key().stream().map(FieldDefinition::name).toList())
            .equals(wanted.key().stream().map(FieldDefinition::name).toList()),
        "its key cannot change",
        "If a key field was only renamed, say so with was. Otherwise: " + NEW_STORE);
    refuseIf(
        !Objects.equals(Differences.renamed(revised, was.sequence()), wanted.sequence()),
        "its sequence cannot change",
        NEW_STORE);
    refuseIf(
        !renamed(was.semanticKey()).equals(wanted.semanticKey()),
        "its semantic_key cannot change",
        NEW_STORE);
    refuseIf(wanted.unique() && !was.unique(), "it cannot become unique", NEW_STORE);
    for (FieldDefinition field : wanted.fields()) {
      StoredField former = revised.continued().get(field.name());
      if (former != null) {
        check(former, field);
      }
    }
    if (!revised.dropped().isEmpty()) {
      checkConditions();
    }
  }

  private void check(StoredField stored, FieldDefinition wanted) {
    FieldDefinition was = stored.definition();
    String name = wanted.name();
    String wayOut = was.isKey() ? NEW_STORE : NEW_FIELD;
    refuseIf(was.role() != wanted.role(), name + " cannot move between fields and figures", wayOut);
    refuseIf(
        (was.update() == UpdateRule.SUM) != (wanted.update() == UpdateRule.SUM),
        name + " cannot change from update: " + was.update() + " to " + wanted.update(),
        wayOut);
    refuseIf(
        was.conversion() != wanted.conversion(),
        "the conversion of " + name + " cannot change",
        wayOut);
    FieldType from = was.type();
    FieldType to = wanted.type();
    refuseIf(
        was.conversion() == Conversion.ALPHA && !from.equals(to),
        name + " cannot change its length, to which its values are padded",
        wayOut);
    if (!Differences.holds(to, from)) {
      refuseIf(
          !(from.isText() && to.isText()) && !(from.isExactNumber() && to.isExactNumber()),
          name + " cannot change from " + from + " to " + to,
          wayOut);
      StoreKinds.of(work.store())
          .holding(work, stored)
          .forEach(table -> checkFit(table, stored, wanted));
    }
  }

  private void checkFit(Table<?> table, StoredField stored, FieldDefinition wanted) {
    Field<Object> value = stored.column().in(table);
    FieldType type = wanted.type();
    Condition misfit;
    if (type.isText()) {
      Field<Object> length = DSL.field("length({0})", value);
      misfit =
          length.gt(Sql.number(type.size())).or(length.ne(DSL.field("length(trim({0}))", value)));
    } else {
      Dialect dialect = work.dialect();
      Condition inRange = dialect.isInRange(value, type);
      misfit =
          value
              .isNotNull()
              .and(Sql.isNotTrue(value.eq(dialect.cast(DSL.when(inRange, value), type))));
    }
    work.session()
        .first(DSL.select(value).from(table).where(misfit), List.of(stored.type()))
        .ifPresent(
            row ->
                refuseIf(
                    true,
                    wanted.name()
                        + " cannot become "
                        + type
                        + ": "
                        + table.getName()
                        + " has the value "
                        + Dialect.spell(Objects.requireNonNull(row.get(0))),
                    "Keep the wider type, or remove such values and purge their history"));
  }

  /** A replay evaluates slices and deletions again. */
  private void checkConditions() {
    long purged = LogMarks.of(work).purgedThrough();
    for (Entry request : work.requests().all()) {
      boolean replayable =
          request.step() == 0
              ? request.state() != Request.State.ROLLED_BACK
              : request.step() > purged;
      if (replayable && request.condition().isPresent()) {
        StoredObject then = work.definitions().at(work.store().id(), request.modelVersion());
        for (String name : Conditions.parse(then, request.condition().orElseThrow()).fields()) {
          revised.dropped().stream()
              .filter(field -> field.id() == then.field(name).id())
              .forEach(
                  field ->
                      refuseIf(
                          true,
                          field.name()
                              + " cannot be dropped while the condition of request "
                              + request.id()
                              + " reads it",
                          "Purge the history through that request first"));
        }
      }
    }
  }

  private List<@Nullable String> renamed(List<String> oldNames) {
    return oldNames.stream()
        .<@Nullable String>map(name -> Differences.renamed(revised, name))
        .toList();
  }

  private void refuseIf(boolean broken, String cause, String wayOut) {
    if (broken) {
      throw new ModelException(
          (work.store().definition().type() == StoreType.CUBE ? "cube " : "store ")
              + work.store().name()
              + " holds data, so "
              + cause
              + ".\nNothing was changed. "
              + wayOut
              + ".");
    }
  }
}

package io.afterimage.internal.transfer;

import com.google.common.collect.ImmutableMap;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.formula.Formula;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Derivation;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.FieldType;
import io.afterimage.model.MasterData;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** One rule as SQL, in up to three layers: its arguments, what it finds by them, and its value. */
sealed interface RuleSql {
  /** What it computes from the source's fields. */
  default Map<Column, Field<Object>> arguments(Layer source) {
    return Map.of();
  }

  /** What it reads from another object, by its arguments. */
  default Map<Column, Field<Object>> findings(Layer arguments) {
    return Map.of();
  }

  Field<Object> value(Layer findings);

  FieldType type();

  /** A field that is known to hold the value as it is, if there is one. */
  default @Nullable FieldDefinition like() {
    return null;
  }

  /** The units and the date of a rate that is needed and missing, as text; else NULL. */
  default Optional<Field<Object>> missingRate(Layer findings) {
    return Optional.empty();
  }

  /** What some rules compute in one layer. */
  static Map<Column, Field<Object>> gather(
      Collection<RuleSql> rules, Function<RuleSql, Map<Column, Field<Object>>> part) {
    Map<Column, Field<Object>> all = new LinkedHashMap<>();
    rules.forEach(rule -> all.putAll(part.apply(rule)));
    return all;
  }

  static RuleSql of(Dialect dialect, Mapping mapping, Assignment assignment) {
    StoredObject source = mapping.source();
    StoredField field = assignment.field();
    if (assignment.value() instanceof Derivation.Computed computed) {
      return new Computed(
          dialect, source, computed.formula(), mapping.original(assignment).orElse(null));
    }
    if (assignment.value() instanceof Derivation.LookedUp lookup) {
      return new LookedUp(dialect, source, field, lookup);
    }
    if (assignment.value() instanceof Derivation.Converted conversion) {
      return new Converted(dialect, source, field, conversion);
    }
    return new Called(field);
  }

  private static Field<Object> compute(
      Dialect dialect, StoredObject source, Formula formula, Layer rows) {
    return formula.toSql(dialect, name -> rows.get(source.field(name).column()));
  }

  /** A formula's value as a key field would store it. */
  private static Field<Object> asKey(
      Dialect dialect, StoredObject source, Formula formula, StoredField key, Layer rows) {
    return new Fit(dialect, key.definition(), true, formula.type(), null)
        .converted(compute(dialect, source, formula, rows));
  }

  private static Column column(StoredField field, String part, FieldType type) {
    return new Column("_" + part + "_" + field.id(), type);
  }

  /** Whether a row is its key's latest on or before a date. */
  private static Condition isLatest(
      StoredObject store, Table<?> row, Function<Table<?>, Condition> hasKey, Field<Object> date) {
    Table<?> other = store.table(Part.ACTIVE).as("_earlier");
    Column since = store.field(MasterData.VALID_FROM).column();
    return since
        .in(row)
        .eq(
            DSL.field(
                DSL.select(DSL.max(since.in(other)))
                    .from(other)
                    .where(hasKey.apply(other), since.in(other).le(date))));
  }

  /** A formula, a constant or a copy. */
  record Computed(
      Dialect dialect, StoredObject source, Formula formula, @Nullable FieldDefinition like)
      implements RuleSql {
    @Override
    public Field<Object> value(Layer findings) {
      return compute(dialect, source, formula, findings);
    }

    @Override
    public FieldType type() {
      return formula.type();
    }
  }

  /** A function's result, which {@link JavaRules} has fitted and joined to the rows. */
  record Called(StoredField field) implements RuleSql {
    @Override
    public Field<Object> value(Layer findings) {
      return findings.get(JavaRules.result(field));
    }

    @Override
    public FieldType type() {
      return field.type();
    }

    @Override
    public FieldDefinition like() {
      return field.definition();
    }
  }

  /** A field of another store's row. */
  record LookedUp(Dialect dialect, StoredObject source, StoredField field, Derivation.LookedUp rule)
      implements RuleSql {
    @Override
    public Map<Column, Field<Object>> arguments(Layer rows) {
      Map<Column, Field<Object>> arguments = new LinkedHashMap<>();
      for (int i = 0; i < rule.by().size(); i++) {
        arguments.put(
            by(i), asKey(dialect, source, rule.by().get(i), rule.store().keyFields().get(i), rows));
      }
      Formula at = rule.at();
      if (at != null) {
        arguments.put(date(), compute(dialect, source, at, rows));
      }
      return arguments;
    }

    @Override
    public Map<Column, Field<Object>> findings(Layer arguments) {
      StoredObject store = rule.store();
      Table<?> row = store.table(Part.ACTIVE).as("_looked_up");
      Function<Table<?>, Condition> hasKey =
          table ->
              DSL.and(
                  IntStream.range(0, rule.by().size())
                      .mapToObj(i -> store.key().get(i).in(table).eq(arguments.get(by(i))))
                      .toList());
      Condition wanted = hasKey.apply(row);
      if (rule.at() != null) {
        Field<Object> date = arguments.get(date());
        Field<Object> until = store.field(MasterData.VALID_TO).column().in(row);
        wanted =
            wanted.and(isLatest(store, row, hasKey, date)).and(until.isNull().or(until.ge(date)));
      }
      return Map.of(
          found(), DSL.field(DSL.select(rule.field().column().in(row)).from(row).where(wanted)));
    }

    @Override
    public Field<Object> value(Layer findings) {
      return findings.get(found());
    }

    @Override
    public FieldType type() {
      return rule.field().type();
    }

    @Override
    public FieldDefinition like() {
      return rule.field().definition();
    }

    private Column by(int position) {
      return column(field, "by" + position, rule.by().get(position).type());
    }

    private Column date() {
      return column(field, "date", FieldType.DATE);
    }

    private Column found() {
      return column(field, "found", type());
    }
  }

  /** An amount at the latest rate on or before a date, rounded once. */
  record Converted(
      Dialect dialect, StoredObject source, StoredField field, Derivation.Converted rule)
      implements RuleSql {
    @Override
    public Map<Column, Field<Object>> arguments(Layer rows) {
      return ImmutableMap.of(
          part("amount"), compute(dialect, source, rule.amount(), rows),
          part("had"),
              asKey(dialect, source, rule.from(), rule.rates().field(MasterData.FROM_UNIT), rows),
          part("wanted"),
              asKey(dialect, source, rule.to(), rule.rates().field(MasterData.TO_UNIT), rows),
          part("dated"), compute(dialect, source, rule.date(), rows));
    }

    @Override
    public Map<Column, Field<Object>> findings(Layer arguments) {
      StoredObject rates = rule.rates();
      Table<?> row = rates.table(Part.ACTIVE).as("_rate");
      Function<Table<?>, Condition> hasUnits =
          table ->
              rates
                  .field(MasterData.FROM_UNIT)
                  .column()
                  .in(table)
                  .eq(arguments.get(part("had")))
                  .and(
                      rates
                          .field(MasterData.TO_UNIT)
                          .column()
                          .in(table)
                          .eq(arguments.get(part("wanted"))));
      return Map.of(
          part("rate"),
          DSL.field(
              DSL.select(rates.field(MasterData.RATE).column().in(row))
                  .from(row)
                  .where(
                      hasUnits.apply(row),
                      isLatest(rates, row, hasUnits, arguments.get(part("dated"))))));
    }

    @Override
    public Field<Object> value(Layer findings) {
      return result().toSql(dialect, name -> findings.get(part(name)));
    }

    @Override
    public FieldType type() {
      return result().type();
    }

    @Override
    public Optional<Field<Object>> missingRate(Layer findings) {
      Formula missing =
          formula(
              "case when had = wanted or amount is null or rate is not null then null else 'from ' || coalesce(had, 'no unit')"
                  + " || ' to ' || coalesce(wanted, 'no unit') || ' on ' || coalesce(cast(dated as text), 'an empty date') end");
      return Optional.of(missing.toSql(dialect, name -> findings.get(part(name))));
    }

    private Formula result() {
      return formula(
          "round(case when had = wanted then amount else amount * rate end, "
              + field.type().scale()
              + ")");
    }

    private Formula formula(String text) {
      return Formula.parse(text, this::typeOf, List.of());
    }

    private Column part(String name) {
      return column(field, name, Objects.requireNonNull(typeOf(name)));
    }

    private @Nullable FieldType typeOf(String part) {
      return switch (part) {
        case "amount" -> rule.amount().type();
        case "rate" -> rule.rates().field(MasterData.RATE).type();
        case "had", "wanted" -> FieldType.TEXT;
        case "dated" -> FieldType.DATE;
        default -> null;
      };
    }
  }
}

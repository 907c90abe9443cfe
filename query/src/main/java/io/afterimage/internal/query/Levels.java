package io.afterimage.internal.query;

import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.Work;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.CalendarPart;
import io.afterimage.model.FieldType;
import io.afterimage.model.MasterData;
import io.afterimage.model.MasterData.Aspect;
import io.afterimage.model.Names;
import io.afterimage.model.StoreType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Finds the levels that a query names, and notes the objects that they make it read. */
final class Levels {
  private static final int MOST_DOTS = 8;
  private static final int MOST_NAMES = 1_000;

  private final Work work;
  private final Map<String, StoredObject> objects;
  private final Question question;
  private final Map<String, Level> found = new HashMap<>();
  private final Map<String, Hierarchy> hierarchies = new HashMap<>();
  private final Set<Long> read = new HashSet<>();

  Levels(Work work, Map<String, StoredObject> objects, Question question) {
    this.work = work;
    this.objects = objects;
    this.question = question;
    read.add(work.store().id());
  }

  Work work() {
    return work;
  }

  Set<Long> objectsRead() {
    return read;
  }

  /** The fields that can be levels. A cube's figures cannot: it keeps only their sums. */
  List<String> fieldNames() {
    boolean cube = work.store().definition().type() == StoreType.CUBE;
    return work.store().fields().stream()
        .filter(field -> !(cube && field.definition().isFigure()))
        .map(StoredField::name)
        .toList();
  }

  /** The level of a name, or a refusal. */
  Level get(String name) {
    Level level = found.get(name);
    if (level == null) {
      if (name.chars().filter(character -> character == '.').count() > MOST_DOTS) {
        throw Refusals.cannot(
            "A name in a query has at most "
                + MOST_DOTS
                + " dots. Store the attribute nearer to the facts.");
      }
      level = resolve(name);
      found.put(name, level);
    }
    return level;
  }

  /** For conditions, which word their own refusal of an unknown field. */
  @Nullable FieldType typeOf(String name) {
    return name.contains(".") || work.store().definition().field(name).isPresent()
        ? get(name).type()
        : null;
  }

  /** The store of rates that the query converts by. */
  StoredObject rates() {
    List<String> names =
        objects.values().stream()
            .filter(object -> object.definition().holds(Aspect.RATES))
            .map(StoredObject::name)
            .toList();
    if (names.isEmpty()) {
      throw Refusals.cannot(
          "The model has no rates to convert by. Declare them under rates, and load them.");
    }
    return reading(
        Objects.requireNonNull(
            objects.get(
                chosen(
                    question.last(Question.RateStore.class).map(Question.RateStore::name),
                    names,
                    "The model has",
                    "rates",
                    "--rates"))));
  }

  private Level resolve(String name) {
    int dot = name.lastIndexOf('.');
    if (dot < 0) {
      return own(name);
    }
    Level owner = get(name.substring(0, dot));
    String last = name.substring(dot + 1);
    if (owner.origin() instanceof Level.Node node && owner.overlaps()) {
      return node(name, node.owner(), node.hierarchy(), depth(owner, last));
    }
    Optional<CalendarPart> part = CalendarPart.named(last).filter(any -> hasCalendar(owner));
    if (part.isPresent()) {
      return level(
          name, Periods.type(part.get()), FieldType.INTEGER, new Level.Period(owner, part.get()));
    }
    return fromMasterData(name, owner, last);
  }

  private Level own(String name) {
    if (fieldNames().contains(name)) {
      StoredField field = work.store().field(name);
      return level(name, field.type(), field.type(), new Level.Own(field));
    }
    if (work.store().definition().field(name).isPresent()) {
      throw Refusals.cannot(
          name
              + " is a figure, and a cube keeps only its sums. Name it in --figures, or compare it in --having.");
    }
    throw Refusals.unknown(work.store().name() + " has no field " + name, fieldNames());
  }

  private Level fromMasterData(String name, Level owner, String last) {
    List<String> choices = new ArrayList<>();
    if (hasCalendar(owner)) {
      Stream.of(CalendarPart.values()).forEach(part -> choices.add(part.toString()));
    }
    for (Aspect aspect : List.of(Aspect.ATTRIBUTES, Aspect.TIMED, Aspect.TEXTS)) {
      Optional<StoredObject> store = masterData(owner, aspect);
      for (StoredField field : store.map(StoredObject::values).orElse(List.of())) {
        if (field.name().equals(last)) {
          return level(
              name,
              field.type(),
              field.type(),
              new Level.Attribute(
                  owner, reading(store.orElseThrow()), field, valid(store.orElseThrow(), aspect)));
        }
        choices.add(field.name());
      }
    }
    Optional<StoredObject> store = masterData(owner, Aspect.HIERARCHY).map(this::reading);
    List<String> names =
        store.map(nodes -> distinct(nodes, MasterData.HIERARCHY)).orElse(List.of());
    List<String> matching = names.stream().filter(each -> Names.fold(each).equals(last)).toList();
    if (matching.size() > 1) {
      throw Refusals.cannot(
          "The hierarchies "
              + Refusals.list(matching)
              + " of "
              + owner.name()
              + " differ only in letter case. Rename all but one.");
    }
    if (matching.isEmpty()) {
      choices.addAll(names);
      throw Refusals.unknown(
          owner.name() + " has no attribute, hierarchy or calendar part " + last, choices);
    }
    return node(
        name,
        owner,
        hierarchies.computeIfAbsent(
            name, any -> Hierarchy.read(work.session(), store.orElseThrow(), matching.get(0))),
        Level.Node.EVERY);
  }

  /** Master data belongs to a field or an attribute that has the name of its characteristic. */
  private Optional<StoredObject> masterData(Level owner, Aspect aspect) {
    if (owner.origin() instanceof Level.Period || owner.origin() instanceof Level.Node) {
      return Optional.empty();
    }
    String characteristic = owner.name().substring(owner.name().lastIndexOf('.') + 1);
    Optional<StoredObject> store =
        Optional.ofNullable(objects.get(aspect.storeOf(characteristic)))
            .filter(object -> object.definition().holds(aspect));
    if (store.isPresent() && aspect == Aspect.ATTRIBUTES) {
      FieldType type = store.get().key().get(0).type();
      FieldType own = owner.type();
      if (!(type.equals(own)
          || (type.isText() && own.isText())
          || (type.isExactNumber() && own.isExactNumber()))) {
        throw Refusals.cannot(
            owner.name()
                + " is "
                + own
                + ", but the characteristic "
                + characteristic
                + " is "
                + type
                + ". Give them one type.");
      }
    }
    return store;
  }

  /** What leaves at most one row for each value. */
  private Function<Table<?>, Condition> valid(StoredObject store, Aspect aspect) {
    if (aspect == Aspect.TIMED) {
      return rows -> validOnKeyDate(store, rows);
    }
    List<String> languages =
        aspect == Aspect.TEXTS ? distinct(store, MasterData.LANGUAGE) : List.of();
    if (languages.isEmpty()) {
      return rows -> DSL.noCondition();
    }
    String language =
        chosen(
            question.last(Question.Language.class).map(Question.Language::code),
            languages,
            store.name() + " has",
            "languages",
            "--language");
    return rows -> store.field(MasterData.LANGUAGE).column().in(rows).eq(Sql.text(language));
  }

  private Condition validOnKeyDate(StoredObject store, Table<?> rows) {
    Field<Object> day = work.dialect().literal(question.keyDate(), FieldType.DATE);
    Column from = store.field(MasterData.VALID_FROM).column();
    Field<Object> to = store.field(MasterData.VALID_TO).column().in(rows);
    Table<?> later = store.table(Part.ACTIVE).as("later");
    return DSL.and(
        from.in(rows).le(day),
        to.isNull().or(to.ge(day)),
        DSL.notExists(
            DSL.selectOne()
                .from(later)
                .where(
                    Sql.sameKey(store.key().subList(0, 1), later, rows),
                    from.in(later).gt(from.in(rows)),
                    from.in(later).le(day))));
  }

  private static String chosen(
      Optional<String> asked, List<String> choices, String holder, String plural, String option) {
    if (asked.isEmpty() && choices.size() > 1) {
      throw Refusals.cannot(
          holder
              + " several "
              + plural
              + ": "
              + Refusals.list(choices)
              + ". Choose with "
              + option
              + ".");
    }
    String choice = asked.orElse(choices.get(0));
    if (!choices.contains(choice)) {
      throw Refusals.unknown(holder + " no " + choice + " among its " + plural, choices);
    }
    return choice;
  }

  private List<String> distinct(StoredObject store, String field) {
    Column column = store.field(field).column();
    Table<?> rows = store.table(Part.ACTIVE);
    List<String> values =
        work.sql()
            .selectDistinct(column.in(rows))
            .from(rows)
            .limit(DSL.inline(MOST_NAMES + 1))
            .fetch(0, String.class);
    if (values.size() > MOST_NAMES) {
      throw Refusals.cannot(
          store.name()
              + " has more than "
              + MOST_NAMES
              + " values of "
              + field
              + ", which is the limit for a query. Delete some.");
    }
    return values.stream().sorted().toList();
  }

  private static int depth(Level hierarchy, String written) {
    if (written.equals("path")) {
      return Level.Node.PATH;
    }
    if (!written.matches("[1-9]\\d?")) {
      throw Refusals.unknown(
          hierarchy.name() + " has no part " + written, List.of("path", "a depth such as 1 or 2"));
    }
    return Integer.parseInt(written);
  }

  private Level node(String name, Level owner, Hierarchy hierarchy, int depth) {
    if (owner.type().equals(FieldType.TIMESTAMP)) {
      throw Refusals.cannot(
          owner.name()
              + " is a timestamp, which has no one spelling as a node. Use a date or a code.");
    }
    FieldType type = depth == Level.Node.PATH ? FieldType.TEXT : hierarchy.nodeType();
    return level(name, type, type, new Level.Node(owner, hierarchy, depth));
  }

  private Level level(String name, FieldType type, FieldType keyType, Level.Origin origin) {
    return new Level(name, type, new Column("k" + found.size(), keyType), origin);
  }

  private StoredObject reading(StoredObject store) {
    read.add(store.id());
    return store;
  }

  private static boolean hasCalendar(Level level) {
    return level.type().equals(FieldType.DATE) || level.type().equals(FieldType.TIMESTAMP);
  }
}

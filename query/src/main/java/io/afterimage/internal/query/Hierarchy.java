package io.afterimage.internal.query;

import com.google.common.collect.Lists;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.Part;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.engine.Column;
import io.afterimage.internal.engine.Cursor;
import io.afterimage.internal.engine.Dialect;
import io.afterimage.internal.engine.Operators;
import io.afterimage.internal.engine.Session;
import io.afterimage.internal.engine.Sql;
import io.afterimage.model.FieldType;
import io.afterimage.model.MasterData;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * One parent-child hierarchy. Derby has no recursive SQL, so a statement climbs it by one join for
 * each step. A parent with no row of its own is a root.
 *
 * @param height the most nodes from a leaf to its root, both included
 */
record Hierarchy(StoredObject store, String name, int height) {
  private static final int MOST_HEIGHT = 20;
  private static final int MOST_INNER_NODES = 200_000;

  /** Measures it by its inner nodes, which are few, and refuses a cycle. */
  static Hierarchy read(Session session, StoredObject store, String name) {
    Hierarchy unmeasured = new Hierarchy(store, name, 0);
    Map<String, @Nullable String> parents = unmeasured.innerNodes(session);
    int height = 2;
    for (String node : parents.keySet()) {
      height = Math.max(height, unmeasured.climb(node, parents) + 1);
    }
    return new Hierarchy(store, name, height);
  }

  FieldType nodeType() {
    return node().type();
  }

  /** Joins a value's node and its ancestors, and returns them upwards; NULL past the root. */
  List<Field<Object>> chain(Joins joins, Field<Object> value) {
    List<Field<Object>> chain = new ArrayList<>();
    for (int step = 1; step < height; step++) {
      Field<Object> below = chain.isEmpty() ? value : chain.get(chain.size() - 1);
      Table<?> rows =
          joins.leftJoin(
              store.table(Part.ACTIVE), joined -> isOwn(joined).and(node().in(joined).eq(below)));
      if (chain.isEmpty()) {
        chain.add(node().in(rows));
      }
      chain.add(parent().in(rows));
    }
    return chain;
  }

  /** The node of a chain at a depth. A value that hangs higher stands for itself. */
  static Field<Object> atDepth(List<Field<Object>> chain, int depth) {
    int top = chain.size() - 1;
    var choice = DSL.when(chain.get(top).isNotNull(), chain.get(Math.max(0, top + 1 - depth)));
    for (int root = top - 1; root >= depth; root--) {
      choice = choice.when(chain.get(root).isNotNull(), chain.get(root + 1 - depth));
    }
    return choice.otherwise(chain.get(0));
  }

  /** The node of a chain that lies so many steps up. */
  static Field<Object> atStep(List<Field<Object>> chain, Field<Object> step) {
    var choice = DSL.when(step.eq(Sql.number(0)), chain.get(0));
    for (int up = 1; up < chain.size(); up++) {
      choice = choice.when(step.eq(Sql.number(up)), chain.get(up));
    }
    return choice;
  }

  /** A chain from its root, as {@code /world/europe/ann/}. */
  static Field<Object> path(Dialect dialect, List<Field<Object>> chain) {
    Operators operators = dialect.operators();
    Field<Object> slash = Sql.text("/");
    List<Field<Object>> pieces = new ArrayList<>();
    Lists.reverse(chain)
        .forEach(
            node -> pieces.add(dialect.cast(DSL.field("{0} || {1}", slash, node), FieldType.TEXT)));
    pieces.add(DSL.when(chain.get(0).isNotNull(), slash));
    return operators.collated(operators.concat(pieces));
  }

  private Map<String, @Nullable String> innerNodes(Session session) {
    Table<?> rows = store.table(Part.ACTIVE).as("inner_nodes");
    Table<?> children = store.table(Part.ACTIVE).as("children");
    Select<?> inner =
        DSL.select(node().in(rows), parent().in(rows))
            .from(rows)
            .where(
                isOwn(rows),
                node()
                    .in(rows)
                    .in(DSL.select(parent().in(children)).from(children).where(isOwn(children))));
    Map<String, @Nullable String> parents = new TreeMap<>();
    try (Cursor cursor = session.cursor(inner, List.of(nodeType(), nodeType()))) {
      for (@Nullable Object[] row = cursor.next(); row != null; row = cursor.next()) {
        parents.put((String) Objects.requireNonNull(row[0]), (String) row[1]);
        if (parents.size() > MOST_INNER_NODES) {
          throw refusal(
              "has more than "
                  + MOST_INNER_NODES
                  + " nodes with children, which is the limit. Split it");
        }
      }
    }
    return parents;
  }

  /** The number of nodes from one to its root. */
  private int climb(String start, Map<String, @Nullable String> parents) {
    Set<String> passed = new LinkedHashSet<>();
    for (String node = start; node != null; node = parents.get(node)) {
      if (!passed.add(node)) {
        List<String> way = List.copyOf(passed);
        throw refusal(
            "has a cycle through "
                + Refusals.list(way.subList(way.indexOf(node), way.size()))
                + ". Give one of these another parent");
      }
    }
    if (passed.size() >= MOST_HEIGHT) {
      throw refusal(
          "is more than "
              + MOST_HEIGHT
              + " deep under "
              + start
              + ", which is the limit. Flatten it");
    }
    return passed.size();
  }

  private RefusedException refusal(String cause) {
    return Refusals.cannot("The hierarchy " + name + " in " + store.name() + " " + cause + ".");
  }

  private Condition isOwn(Table<?> rows) {
    return store.field(MasterData.HIERARCHY).column().in(rows).eq(Sql.text(name));
  }

  private Column node() {
    return store.field(MasterData.NODE).column();
  }

  private Column parent() {
    return store.field(MasterData.PARENT).column();
  }
}

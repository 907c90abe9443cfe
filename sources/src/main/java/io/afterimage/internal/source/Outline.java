package io.afterimage.internal.source;

import io.afterimage.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A path that occurs in a nested file, with the paths below it. Once surveyed, it stays as is. */
final class Outline {
  private static final int MOST_PATHS = 5 * Header.MOST_CELLS;
  private static final int MOST_LEVELS = 100;

  private final String name;
  private final @Nullable Outline parent;
  private final int number;
  private final int level;
  private final long firstLine;
  private final Map<String, Outline> children = new LinkedHashMap<>();
  private boolean opened;
  private boolean valued;
  private boolean list;
  private boolean entered;
  private boolean repeated;
  private long count;
  private long parentCount = -1;

  private Outline(String name, @Nullable Outline parent, int number, long firstLine) {
    this.name = name;
    this.parent = parent;
    this.number = number;
    this.level = parent == null ? 0 : parent.level + 1;
    this.firstLine = firstLine;
  }

  /**
   * Reads a file to its end, as any record may bring a new key.
   *
   * @param mayHoldRecords whether to look into a list, which otherwise is one value
   * @return the file itself, whose children are its roots
   */
  static Outline survey(Tree tree, TextFile text, Predicate<Outline> mayHoldRecords) {
    Outline top = new Outline("", null, 0, 1);
    Outline open = top;
    int paths = 1;
    for (Tree.Step step = tree.next(); step != Tree.Step.END; step = tree.next()) {
      if (step == Tree.Step.CLOSE) {
        open = open.parent();
      } else if (step == Tree.Step.TEXT) {
        open.valued = true;
      } else {
        Outline part = open.children.get(tree.name());
        if (part == null) {
          part = new Outline(tree.name(), open, paths++, tree.line());
          part.check(text);
          open.children.put(part.name, part);
        }
        if (part.note(step, mayHoldRecords)) {
          open = part;
        } else if (step == Tree.Step.LIST) {
          tree.skip();
        }
      }
    }
    return top;
  }

  /** Returns whether the survey goes into it. */
  private boolean note(Tree.Step step, Predicate<Outline> mayHoldRecords) {
    long visit = parent().count;
    repeated |= parentCount == visit;
    parentCount = visit;
    count++;
    if (step == Tree.Step.OPEN) {
      opened = true;
      return true;
    }
    valued |= step != Tree.Step.NULL;
    if (step == Tree.Step.LIST && !list) {
      list = true;
      entered = mayHoldRecords.test(this);
    }
    return step == Tree.Step.LIST && entered;
  }

  private void check(TextFile text) {
    text.checkBytes(name, text.place(firstLine));
    if (number > MOST_PATHS || level > MOST_LEVELS) {
      throw new Misfit(
              "the file has more than "
                  + (level > MOST_LEVELS
                      ? MOST_LEVELS + " levels"
                      : MOST_PATHS + " different names")
                  + ", which is the limit",
              "Send a list of records that have the same few names")
          .at(text.place(firstLine), ErrorCode.BAD_FILE);
    }
  }

  String name() {
    return name;
  }

  /** Its number among the file's paths, from 0. */
  int number() {
    return number;
  }

  long firstLine() {
    return firstLine;
  }

  long count() {
    return count;
  }

  Outline parent() {
    return Objects.requireNonNull(parent);
  }

  @Nullable Outline child(String childName) {
    return children.get(childName);
  }

  Collection<Outline> children() {
    return children.values();
  }

  boolean isRoot() {
    return level == 1;
  }

  /** Whether it is an object or an element somewhere. */
  boolean isOpened() {
    return opened;
  }

  /** Whether it has a value of its own somewhere. A list is one. */
  boolean isValued() {
    return valued;
  }

  boolean isList() {
    return list;
  }

  boolean isItem() {
    return name.equals(Tree.ITEM);
  }

  /** Whether one parent can have several of it. */
  boolean isRepeated() {
    return repeated || isItem();
  }

  boolean isBelow(Outline other) {
    return parent != null && (parent.number == other.number || parent.isBelow(other));
  }

  boolean isInList() {
    return isItem() || (parent != null && parent.isInList());
  }

  /** As {@code --records} names it. */
  String path() {
    String above = parent == null ? "" : parent.path();
    return isItem() ? above : above.isEmpty() ? name : above + "/" + name;
  }

  /** All that lies below it, the shallowest first. */
  List<Outline> descendants() {
    List<Outline> all = new ArrayList<>(children());
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).children());
    }
    return all;
  }

  /** The columns that it has as a record, each with its heading, such as customer.name. */
  Map<Outline, String> columns() {
    Map<Outline, String> columns = new LinkedHashMap<>();
    if (valued && !list) {
      columns.put(this, name);
    }
    addColumns("", columns);
    return columns;
  }

  private void addColumns(String prefix, Map<Outline, String> columns) {
    for (Outline child : children()) {
      if (!child.isItem()) {
        if (child.valued || child.children.isEmpty()) {
          columns.put(child, prefix + child.name);
        }
        child.addColumns(prefix + child.name + ".", columns);
      }
    }
  }
}

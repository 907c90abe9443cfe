package io.afterimage.internal.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** JSON or XML as a table: a column for each path that occurs in any record. */
final class TreeFile extends TextCells {
  private static final int NO_COLUMN = -1;

  private final Supplier<Tree> passes;
  private final Outline top;
  private final @Nullable Outline record;
  private final List<Outline> columns = new ArrayList<>();
  private final Header header;
  private final int[] columnOf;

  /** Whether records share lines, so that only their number tells them apart. */
  private final boolean counted;

  /**
   * What a survey needs to know of a format.
   *
   * @param elements whether the parts are XML's
   * @param mayHoldRecords whether to look into a list
   */
  record Syntax(Supplier<Tree> passes, boolean elements, Predicate<Outline> mayHoldRecords) {}

  TreeFile(TextFile text, Syntax syntax, Optional<String> named, Wanted wanted) {
    super(text);
    this.passes = syntax.passes();
    long lines;
    try (Tree tree = passes.get()) {
      this.top = Outline.survey(tree, text, syntax.mayHoldRecords());
      lines = tree.line();
    }
    this.record = top.children().isEmpty() ? null : find(syntax, named, wanted).orElse(null);
    Map<Outline, String> headings = record == null ? Map.of() : record.columns();
    if (headings.size() > Header.MOST_CELLS) {
      throw file()
          .refusal(
              "the records have more than " + Header.MOST_CELLS + " columns, which is the limit",
              "Name the path of the records with --records");
    }
    this.columnOf = new int[top.descendants().size() + 1];
    Arrays.fill(columnOf, NO_COLUMN);
    // Records from different hands may write a name as id and as ID.
    Map<String, Integer> taken = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headings.forEach(
        (part, heading) -> {
          columnOf[part.number()] = taken.computeIfAbsent(heading, free -> columns.size());
          if (taken.size() > columns.size()) {
            columns.add(part);
          }
        });
    this.header = new Header(1, columns.stream().map(headings::get).toList());
    this.counted = record != null && record.count() > lines - record.firstLine() + 1;
  }

  private Optional<Outline> find(Syntax syntax, Optional<String> named, Wanted wanted) {
    RecordPath paths = new RecordPath(file(), top, syntax.elements());
    Optional<Outline> found = named.isPresent() ? paths.named(named.get()) : paths.found(wanted);
    if (!syntax.elements() && found.filter(Outline::isValued).isPresent()) {
      throw file()
          .refusal(
              "a plain value or an array stands where a record is expected",
              "Send each record as an object, or name the path of the records with --records");
    }
    return found;
  }

  @Override
  public String place(long position) {
    return counted ? file().name() + ", record " + position : super.place(position);
  }

  @Override
  Header header() {
    return header;
  }

  @Override
  String headingPlace(int column) {
    return text().place(column < columns.size() ? columns.get(column).firstLine() : 1);
  }

  @Override
  String headerAdvice() {
    return "Rename them, or name the path of the records with --records";
  }

  @Override
  boolean isSparse() {
    return true;
  }

  @Override
  boolean isHollow(int column) {
    return top.descendants().stream()
        .noneMatch(part -> columnOf[part.number()] == column && part.isValued());
  }

  @Override
  boolean pointIsCustom() {
    return true;
  }

  @Override
  CellRows rows() {
    return new Rows(passes.get());
  }

  private final class Rows implements CellRows {
    private final Tree tree;
    private Outline open = top;
    private long records;

    Rows(Tree tree) {
      this.tree = tree;
    }

    @Override
    public @Nullable CellRow next() {
      if (record == null) {
        return null;
      }
      for (Tree.Step step = tree.next(); step != Tree.Step.END; step = tree.next()) {
        if (step == Tree.Step.CLOSE) {
          open = open.parent();
        } else if (step == Tree.Step.OPEN || step == Tree.Step.LIST) {
          Outline part = child(open);
          if (part.number() == record.number()) {
            return row(part);
          }
          if (step == Tree.Step.OPEN || record.isBelow(part)) {
            open = part;
          } else {
            tree.skip();
          }
        }
      }
      return null;
    }

    private CellRow row(Outline start) {
      long position = counted ? ++records : tree.line();
      String[] cells = new String[columns.size()];
      CellKind[] kinds = new CellKind[cells.length];
      Arrays.fill(cells, "");
      Outline at = start;
      for (int depth = 1; depth > 0; ) {
        switch (tree.next()) {
          case OPEN -> {
            at = child(at);
            depth++;
          }
          case CLOSE -> {
            at = at.parent();
            depth--;
          }
          case TEXT -> put(at, cells, kinds);
          case VALUE, LIST -> put(child(at), cells, kinds);
          case NULL -> {}
          case END -> throw changed();
        }
      }
      for (int column = 0; column < kinds.length; column++) {
        kinds[column] = kinds[column] == null ? CellKind.TEXT : kinds[column];
      }
      return new CellRow(position, cells, kinds);
    }

    private void put(Outline part, String[] cells, CellKind[] kinds) {
      int column = columnOf[part.number()];
      if (column == NO_COLUMN) {
        throw changed();
      }
      kinds[column] = kinds[column] == null ? tree.kind() : CellKind.REPEATED;
      cells[column] = tree.text();
    }

    private Outline child(Outline parent) {
      Outline child = parent.child(tree.name());
      if (child == null) {
        throw changed();
      }
      return child;
    }

    private RuntimeException changed() {
      return file().refusal("the file changed while it was read", "Load it once it is complete");
    }

    @Override
    public long bytesRead() {
      return tree.bytesRead();
    }

    @Override
    public void close() {
      tree.close();
    }
  }
}

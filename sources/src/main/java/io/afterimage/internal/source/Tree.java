package io.afterimage.internal.source;

/** One pass over a file of nested parts, in the terms that JSON and XML share. */
abstract class Tree implements AutoCloseable {
  /** What the members of a list are called. */
  static final String ITEM = "[]";

  final TextFile text;
  final TextFile.Pass pass;

  Tree(TextFile text) {
    this.text = text;
    this.pass = text.pass();
  }

  /** What comes next. */
  enum Step {
    /** An object or an element begins. */
    OPEN,
    /** An array begins. Its items follow, unless it is taken whole or skipped. */
    LIST,
    /** A member or an attribute that has a plain value. */
    VALUE,
    /** A member that is null. */
    NULL,
    /** The text of the open element. */
    TEXT,
    /** What began last ends. */
    CLOSE,
    /** The file ends. */
    END
  }

  /** Refuses a file whose syntax is broken. */
  abstract Step next();

  /** The name of what begins, or has a value. */
  abstract String name();

  /** The value or text; of a list, the whole of it, which then is over. */
  abstract String text();

  CellKind kind() {
    return CellKind.TEXT;
  }

  /** Passes over the list that has just begun. */
  void skip() {}

  abstract long line();

  final long bytesRead() {
    return pass.bytesRead();
  }

  @Override
  public final void close() {
    pass.close();
  }
}

package io.afterimage.internal.formula;

/**
 * An estimate of what a term costs to compile, so that one too large for any engine is refused on
 * all. Operands that are repeated make it grow exponentially with nesting.
 *
 * @param bytecode bytes on Derby, which compiles an expression into one Java method
 * @param nodes operations and operands on the other engines
 * @param calls how deep function calls nest
 */
record Size(int bytecode, int nodes, int calls) {
  private static final int MOST_BYTECODE = 65_000;
  private static final int MOST_NODES = 5_000;
  private static final int LEAF_BYTES = 26;
  private static final int CALL_BYTES = 312;
  private static final int BYTES_AN_INNER_CALL = 52;
  private static final int CHARACTERS_A_NODE = 100;

  /** A field, a literal or a comparison. */
  static final Size LEAF = new Size(LEAF_BYTES, 1, 0);

  Size {
    if (bytecode > MOST_BYTECODE || nodes > MOST_NODES) {
      throw new Refusal(
          "it is too large for an engine to compile. Use in (...) for a long run of or, shorten"
              + " its lists, or nest fewer functions");
    }
  }

  static Size of(String literal) {
    return new Size(LEAF_BYTES, 1 + literal.length() / CHARACTERS_A_NODE, 0);
  }

  Size plus(Size other) {
    return new Size(bytecode + other.bytecode, nodes + other.nodes, Math.max(calls, other.calls));
  }

  /** With a function around it. */
  Size inCall() {
    return new Size(bytecode + CALL_BYTES + calls * BYTES_AN_INNER_CALL, nodes + 1, calls + 1);
  }

  Size repeated(int times) {
    return new Size(bytecode, nodes * times, calls);
  }
}

package io.afterimage.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where an object or a field comes from, and what a change to it reaches. Both lists start with the
 * nearest links.
 *
 * @param upstream the links that lead to it
 * @param downstream the links that lead away from it: its impact
 */
public record Lineage(Node subject, List<Link> upstream, List<Link> downstream) {
  /** Whatever Mermaid could read as syntax, Markdown or HTML. */
  private static final Pattern MARKUP =
      Pattern.compile("[^A-Za-z0-9 .,:=+/'()_-]|(?<![A-Za-z0-9])_");

  /** An object, or one of its fields. */
  public record Node(String object, @Nullable String field) {
    /** As {@code orders} or {@code orders.price}. */
    @Override
    public String toString() {
      return field == null ? object : object + "." + field;
    }
  }

  /** How one end of a link bears on the other. */
  public enum Kind {
    /** An object's rows move into another. */
    ROWS,
    /** A field's value goes into a rule. */
    VALUE,
    /** A rule reads no field; the link starts at the transfer's source. */
    CONSTANT,
    /** A rule looks up an object or a field. */
    LOOKUP,
    /** A field decides which rows move. */
    FILTER;

    @Override
    public String toString() {
      return Names.fold(name());
    }
  }

  /**
   * One step of the way.
   *
   * @param rule the rule or the filter; between two objects, the transfer's mode and filter, or the
   *     fields that it looks up
   */
  public record Link(Node from, Node to, String transfer, Kind kind, String rule) {}

  /** Copies the lists. */
  public Lineage {
    upstream = List.copyOf(upstream);
    downstream = List.copyOf(downstream);
  }

  /** A Mermaid flowchart. Filters and lookups are dotted, and the subject has round corners. */
  public String toMermaid() {
    Map<Node, Integer> ids = new LinkedHashMap<>(Map.of(subject, 0));
    StringBuilder links = new StringBuilder();
    for (Link link : Stream.concat(upstream.stream(), downstream.stream()).distinct().toList()) {
      ids.putIfAbsent(link.from(), ids.size());
      ids.putIfAbsent(link.to(), ids.size());
      links
          .append("  n")
          .append(ids.get(link.from()))
          .append(link.kind() == Kind.FILTER || link.kind() == Kind.LOOKUP ? " -.->|" : " -->|")
          .append(quoted(link.transfer() + ": " + link.rule()))
          .append("| n")
          .append(ids.get(link.to()))
          .append('\n');
    }
    StringBuilder chart = new StringBuilder("flowchart LR\n");
    ids.forEach(
        (node, id) -> {
          String label = quoted(node.toString());
          chart
              .append("  n")
              .append(id)
              .append(id == 0 ? "(" + label + ")\n" : "[" + label + "]\n");
        });
    return chart.append(links).toString();
  }

  private static String quoted(String text) {
    return '"'
        + MARKUP.matcher(text).replaceAll(sign -> "#" + sign.group().codePointAt(0) + ";")
        + '"';
  }
}

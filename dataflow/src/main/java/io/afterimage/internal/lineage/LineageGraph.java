package io.afterimage.internal.lineage;

import com.google.common.collect.Streams;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableNetwork;
import com.google.common.graph.Network;
import com.google.common.graph.NetworkBuilder;
import com.google.common.graph.Traverser;
import io.afterimage.error.ErrorCode;
import io.afterimage.error.RefusedException;
import io.afterimage.internal.catalog.StoredField;
import io.afterimage.internal.catalog.StoredObject;
import io.afterimage.internal.catalog.StoredSource;
import io.afterimage.internal.formula.RowCondition;
import io.afterimage.internal.mapping.Assignment;
import io.afterimage.internal.mapping.Derivation;
import io.afterimage.internal.mapping.Mapping;
import io.afterimage.internal.mapping.StepRule;
import io.afterimage.model.FieldDefinition;
import io.afterimage.model.Lineage;
import io.afterimage.model.Lineage.Kind;
import io.afterimage.model.Lineage.Link;
import io.afterimage.model.Lineage.Node;
import io.afterimage.model.MasterData;
import io.afterimage.model.Names;
import io.afterimage.model.TransferDefinition;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The links between all objects, or between all fields. */
public final class LineageGraph {
  private static final Comparator<Link> IN_ORDER =
      Comparator.comparing(Link::transfer)
          .thenComparing(Link::kind)
          .thenComparing(link -> link.from() + " " + link.to());

  private final MutableNetwork<Node, Link> links =
      NetworkBuilder.directed().allowsParallelEdges(true).allowsSelfLoops(true).build();

  private LineageGraph() {}

  /** The lineage of an object, or of one of its fields, under these transfers. */
  public static Lineage of(List<Mapping> transfers, StoredObject object, @Nullable String field) {
    return of(transfers, object.name(), object.definition().fieldNames(), field);
  }

  /** The lineage of a source, whose fields may be those of its transfers' targets. */
  public static Lineage of(List<Mapping> transfers, StoredSource source, @Nullable String field) {
    List<String> fields =
        Stream.concat(
                source.definition().fields().stream().map(FieldDefinition::name),
                transfers.stream()
                    .map(Mapping::source)
                    .filter(read -> read.id() == source.id())
                    .flatMap(read -> read.definition().fieldNames().stream()))
            .distinct()
            .toList();
    return of(transfers, source.name(), fields, field);
  }

  private static Lineage of(
      List<Mapping> transfers, String object, List<String> fields, @Nullable String field) {
    if (field != null && !fields.contains(Names.fold(field))) {
      throw new RefusedException(
          ErrorCode.NOT_FOUND,
          "%s has no field %s. It has: %s.".formatted(object, field, String.join(", ", fields)));
    }
    Node subject = new Node(object, field == null ? null : Names.fold(field));
    LineageGraph graph = new LineageGraph();
    graph.links.addNode(subject);
    transfers.forEach(field == null ? graph::linkObjects : graph::linkFields);
    return new Lineage(
        subject, follow(Graphs.transpose(graph.links), subject), follow(graph.links, subject));
  }

  private static List<Link> follow(Network<Node, Link> links, Node start) {
    Traverser<Node> traverser =
        Traverser.forGraph(
            node -> leaving(links, node).map(link -> links.incidentNodes(link).target()).toList());
    return Streams.stream(traverser.breadthFirst(start))
        .flatMap(node -> leaving(links, node))
        .toList();
  }

  private static Stream<Link> leaving(Network<Node, Link> links, Node node) {
    return links.outEdges(node).stream().sorted(IN_ORDER);
  }

  private void linkObjects(Mapping mapping) {
    TransferDefinition transfer = mapping.transfer().definition();
    Node target = new Node(mapping.target().name(), null);
    String rows =
        transfer.mode()
            + (transfer.where() == null ? "" : " where " + transfer.where())
            + (transfer.step() == null ? "" : ", " + transfer.step());
    add(new Link(new Node(mapping.source().name(), null), target, mapping.name(), Kind.ROWS, rows));
    for (StoredObject consulted : mapping.consulted()) {
      String fields =
          mapping.assignments().stream()
              .filter(one -> one.value().consults().filter(consulted::equals).isPresent())
              .map(one -> one.field().name())
              .collect(Collectors.joining(", ", "for ", ""));
      add(new Link(new Node(consulted.name(), null), target, mapping.name(), Kind.LOOKUP, fields));
    }
  }

  private void linkFields(Mapping mapping) {
    String source = mapping.source().name();
    String name = mapping.name();
    RowCondition filter = mapping.filter();
    for (Assignment assignment : mapping.assignments()) {
      Node to = new Node(mapping.target().name(), assignment.field().name());
      String rule = mapping.rule(assignment).toString();
      Derivation value = assignment.value();
      value.reads().forEach(read -> linkValue(mapping, read, to, rule));
      lookedUp(value).forEach(from -> add(new Link(from, to, name, Kind.LOOKUP, rule)));
      if (value.reads().isEmpty() && value.consults().isEmpty()) {
        add(new Link(new Node(source, null), to, name, Kind.CONSTANT, rule));
      }
      if (filter != null) {
        String where = "where " + mapping.transfer().definition().where();
        filter
            .fields()
            .forEach(read -> add(new Link(new Node(source, read), to, name, Kind.FILTER, where)));
      }
    }
  }

  /** A field that a step gives leads back to those of the source that decide it. */
  private void linkValue(Mapping mapping, String read, Node to, String rule) {
    StepRule step = mapping.step();
    String how = step == null ? "" : step.describe(read);
    for (String field : step == null ? List.of(read) : step.behind(read)) {
      Node from = new Node(mapping.source().name(), field);
      add(new Link(from, to, mapping.name(), Kind.VALUE, how.isEmpty() ? rule : rule + ": " + how));
    }
  }

  /** The field that is looked up, and those by which its row is found. */
  private static Stream<Node> lookedUp(Derivation value) {
    String found =
        value instanceof Derivation.LookedUp lookup ? lookup.field().name() : MasterData.RATE;
    return value.consults().stream()
        .flatMap(
            store ->
                store.fields().stream()
                    .filter(field -> field.name().equals(found) || findsRow(store, field))
                    .map(field -> new Node(store.name(), field.name())));
  }

  private static boolean findsRow(StoredObject store, StoredField field) {
    return field.definition().isKey()
        || (store.definition().holds(MasterData.Aspect.TIMED)
            && field.name().equals(MasterData.VALID_TO));
  }

  private void add(Link link) {
    links.addEdge(link.from(), link.to(), link);
  }
}

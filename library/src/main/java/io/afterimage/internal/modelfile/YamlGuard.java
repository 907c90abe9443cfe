package io.afterimage.internal.modelfile;

import io.afterimage.error.ModelException;
import io.afterimage.internal.text.Spelling;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/**
 * Watches the parser's events before any tree is built, so that a file can exhaust neither the heap
 * nor the stack. An alias counts as all that it stands for.
 */
final class YamlGuard {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_NODES = 1_000_000;

  private record Open(Optional<Anchor> anchor, long nodesBefore) {}

  private final String file;
  private final Deque<Open> open = new ArrayDeque<>();
  private final Map<Anchor, Long> anchoredNodes = new HashMap<>();
  private long nodes;
  private int documents;
  private boolean afterMergeKey;

  YamlGuard(String file) {
    this.file = file;
  }

  void see(Event event) {
    // The composer refuses this too, but names the line after it.
    if (afterMergeKey && event instanceof ScalarEvent) {
      throw refusal(event, "'<<' merges other entries in, so it needs an alias such as *common");
    }
    afterMergeKey =
        event instanceof ScalarEvent key && key.isPlain() && key.getValue().equals("<<");
    switch (event.getEventId()) {
      case DocumentStart -> documents++;
      case Scalar -> {
        begin((NodeEvent) event);
        end();
      }
      case MappingStart, SequenceStart -> begin((NodeEvent) event);
      case MappingEnd, SequenceEnd -> end();
      case Alias -> expand((AliasEvent) event);
      default -> {}
    }
    if (documents > 1) {
      throw refusal(event, "a second document begins here. Remove the '---', or split the file");
    }
    if (open.size() > MAX_DEPTH) {
      throw refusal(event, "this is nested more than " + MAX_DEPTH + " deep. Check the brackets");
    }
    if (nodes > MAX_NODES) {
      throw refusal(
          event,
          "with its aliases written out, the file has over a million keys and values. Split it");
    }
  }

  private void begin(NodeEvent event) {
    event.getAnchor().ifPresent(anchoredNodes::remove);
    open.push(new Open(event.getAnchor(), nodes++));
  }

  private void end() {
    Open node = open.pop();
    node.anchor().ifPresent(anchor -> anchoredNodes.put(anchor, nodes - node.nodesBefore()));
  }

  private void expand(AliasEvent event) {
    Long size = anchoredNodes.get(event.getAlias());
    if (size == null) {
      String name = Spelling.shorten(event.getAlias().getValue());
      throw refusal(
          event, "the alias *" + name + " needs an anchor &" + name + " that ends before it");
    }
    nodes += size;
  }

  private ModelException refusal(Event event, String cause) {
    return YamlDocument.place(file, event.getStartMark()).refusal(cause);
  }
}

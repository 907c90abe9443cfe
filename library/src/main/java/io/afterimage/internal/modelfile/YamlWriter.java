package io.afterimage.internal.modelfile;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** A mapping being written, one entry to a line. */
public final class YamlWriter {
  private final List<NodeTuple> entries = new ArrayList<>();

  /** Adds a nested mapping. */
  public YamlWriter put(String key, YamlWriter mapping) {
    return add(key, mapping.node());
  }

  /** Adds a nested mapping, unless it has no entry. */
  public YamlWriter putUnlessEmpty(String key, YamlWriter mapping) {
    return mapping.entries.isEmpty() ? this : put(key, mapping);
  }

  /** Adds text, unless it is null. */
  YamlWriter put(String key, @Nullable String text) {
    return text == null ? this : add(key, scalar(text));
  }

  /** Adds a list, unless it is empty. */
  YamlWriter put(String key, List<String> names) {
    List<Node> items = names.stream().map(YamlWriter::scalar).toList();
    return items.isEmpty() ? this : add(key, new SequenceNode(Tag.SEQ, items, FlowStyle.FLOW));
  }

  /** Adds a list on one line, whose items are words, mappings or such lists. */
  YamlWriter putItems(String key, List<?> items) {
    return add(key, item(items));
  }

  /** Adds a flag, a number or an enum's constant, unless it is the default. */
  <T> YamlWriter put(String key, T value, T byDefault) {
    Tag number = value instanceof Double ? Tag.FLOAT : Tag.INT;
    Tag tag = value instanceof Boolean ? Tag.BOOL : value instanceof Number ? number : Tag.STR;
    return value.equals(byDefault)
        ? this
        : add(key, new ScalarNode(tag, value.toString(), ScalarStyle.PLAIN));
  }

  int size() {
    return entries.size();
  }

  /** This mapping as a document. */
  public String toYaml() {
    DumpSettings settings =
        DumpSettings.builder().setSchema(new CoreSchema()).setSplitLines(false).build();
    return new Present(settings)
        .emitToString(new Serialize(settings).serializeOne(node()).iterator());
  }

  private YamlWriter add(String key, Node value) {
    entries.add(new NodeTuple(scalar(key), value));
    return this;
  }

  private Node node() {
    return new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK);
  }

  private static Node item(Object item) {
    if (item instanceof List<?> items) {
      return new SequenceNode(
          Tag.SEQ, items.stream().map(YamlWriter::item).toList(), FlowStyle.FLOW);
    }
    return item instanceof YamlWriter mapping ? mapping.node() : scalar(item.toString());
  }

  private static Node scalar(String text) {
    // Only double quotes can escape a line break; the emitter adds any other quotes that it needs.
    boolean escapes = text.chars().anyMatch(Character::isISOControl);
    return new ScalarNode(Tag.STR, text, escapes ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN);
  }
}

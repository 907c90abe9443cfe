package io.afterimage.internal.modelfile;

import io.afterimage.error.ModelException;
import io.afterimage.internal.text.Spelling;
import io.afterimage.model.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * A YAML node with the line of its key, read as one shape or refused. Each {@code what} is how a
 * message names the value.
 */
public final class YamlValue {
  private final Node node;
  private final Place place;

  YamlValue(Node node, Place place) {
    this.node = node;
    this.place = place;
  }

  /** A mapping whose keys must be among these. */
  public YamlSettings settings(String what, String... keys) {
    return new YamlSettings(entries(what), what, List.of(keys));
  }

  Place place() {
    return place;
  }

  boolean isEmpty() {
    return node.getTag().equals(Tag.NULL);
  }

  boolean isMapping() {
    return node instanceof MappingNode;
  }

  /** A scalar as it was written, even if YAML takes it for a number or a boolean. */
  String text(String what) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw wrongShape(what, "one value");
  }

  String name(String what) {
    String text = text(what);
    return place.check(() -> Names.valid(text));
  }

  /** A list of names; one name needs no brackets. */
  List<String> names(String what) {
    return items(what).stream().map(item -> item.name(what)).toList();
  }

  /** A list of scalars; one needs no brackets. */
  List<String> texts(String what) {
    return items(what).stream().map(item -> item.text(what)).toList();
  }

  /** A list of values of any shape; one needs no brackets. */
  List<YamlValue> list(String what) {
    return isMapping() ? List.of(this) : items(what);
  }

  /** A mapping of scalars whose keys are data, so that letter case counts. No value is "". */
  Map<String, String> pairs(String what) {
    if (!(node instanceof MappingNode mapping)) {
      throw wrongShape(what, "entries of the form 'old: new'");
    }
    Map<String, String> pairs = new HashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      String key = at(entry.getKeyNode(), entry.getKeyNode()).text("a key in " + what);
      YamlValue value = at(entry.getKeyNode(), entry.getValueNode());
      if (pairs.put(key, value.isEmpty() ? "" : value.text(what)) != null) {
        throw value.place.refusal(
            what + " lists '" + Spelling.shorten(key) + "' twice. Remove one");
      }
    }
    return pairs;
  }

  private List<YamlValue> items(String what) {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream().map(item -> at(item, item)).toList();
    }
    if (isMapping() || text(what).contains(",")) {
      throw wrongShape(what, "a list such as [a, b]");
    }
    return List.of(this);
  }

  /** A whole number that is not negative. */
  int count(String what) {
    String text = text(what);
    if (!text.matches("\\d{1,9}")) {
      throw place.refusal(what + " cannot be '" + Spelling.shorten(text) + "'. Give it a number");
    }
    return Integer.parseInt(text);
  }

  boolean flag(String what) {
    return choice(what, true, false);
  }

  /** The choice that is spelt like this value, in any letter case. */
  @SafeVarargs
  final <T> T choice(String what, T... choices) {
    String word = text(what);
    List<String> spellings = new ArrayList<>();
    for (T choice : choices) {
      if (choice.toString().equalsIgnoreCase(word)) {
        return choice;
      }
      spellings.add(choice.toString());
    }
    throw place.refusal(
        what + " cannot be '" + Spelling.shorten(word) + "'. " + Spelling.advice(word, spellings));
  }

  /** A mapping's values by key, in order. Keys that differ only in letter case are doubles. */
  Map<String, YamlValue> entries(String what) {
    if (isEmpty()) {
      return Map.of();
    }
    if (!(node instanceof MappingNode mapping)) {
      throw wrongShape(what, "entries of the form 'name: value', indented under it or in braces");
    }
    Map<String, YamlValue> entries = new LinkedHashMap<>();
    Map<String, Place> seen = new HashMap<>();
    YamlValue previous = null;
    for (NodeTuple entry : mapping.getValue()) {
      String key = at(entry.getKeyNode(), entry.getKeyNode()).text("a key in " + what);
      YamlValue value = at(entry.getKeyNode(), entry.getValueNode());
      if (previous != null && value.isEmpty()) {
        previous.refuseIfCutOffFrom(key);
      }
      if (value.isEmpty() && key.contains(":")) {
        throw value.place.refusal(
            "'" + Spelling.shorten(key) + "' is read as one word. Put a space after the colon");
      }
      Place first = seen.putIfAbsent(Names.fold(key), value.place);
      if (first != null) {
        throw value.place.doubled(key, what, first);
      }
      entries.put(key, value);
      previous = value;
    }
    return entries;
  }

  /** In braces, YAML reads {@code a: decimal(9,2)} as {@code a: decimal(9} and a key {@code 2)}. */
  private void refuseIfCutOffFrom(String nextKey) {
    if (node instanceof ScalarNode scalar
        && scalar.getValue().lastIndexOf('(') > scalar.getValue().lastIndexOf(')')
        && nextKey.contains(")")) {
      String whole = Spelling.shorten(scalar.getValue() + "," + nextKey);
      throw place.refusal(
          "inside braces, YAML splits "
              + whole
              + " at its comma. Put it in quotes: \""
              + whole
              + "\"");
    }
  }

  private YamlValue at(Node key, Node value) {
    return new YamlValue(value, YamlDocument.place(place.file(), key.getStartMark()));
  }

  private ModelException wrongShape(String what, String expected) {
    String found =
        node instanceof ScalarNode scalar
            ? "'" + Spelling.shorten(scalar.getValue()) + "'"
            : isMapping() ? "entries" : "a list";
    return place.refusal(what + " has " + found + ", but needs " + expected);
  }
}

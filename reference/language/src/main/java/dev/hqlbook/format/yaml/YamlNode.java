package dev.hqlbook.format.yaml;

import dev.hqlbook.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/**
 * A node of a document with the events that place it in the text. A rewrite cannot use SnakeYAML's
 * node tree, in which an alias is the same object as its anchor's node and has no position.
 *
 * @param value what it reads as; for a key, its text
 * @param children a list's items, or a map's keys and values in turn
 */
record YamlNode(NodeEvent first, Event last, Value value, List<YamlNode> children) {
  boolean isAlias() {
    return first instanceof AliasEvent;
  }

  boolean isMap() {
    return first instanceof MappingStartEvent;
  }

  boolean isCollection() {
    return first instanceof CollectionStartEvent;
  }

  boolean isBlockCollection() {
    return first instanceof CollectionStartEvent start && !start.isFlow();
  }

  boolean isBlockScalar() {
    return first instanceof ScalarEvent scalar && (scalar.isLiteral() || scalar.isFolded());
  }

  /** Whether it is a null that takes up no text. */
  boolean isMissing() {
    return YamlReader.isBare(first, "") && anchor() == null;
  }

  /** The anchor that it sets or, if it is an alias, names. */
  @Nullable Anchor anchor() {
    return first.getAnchor().orElse(null);
  }
}

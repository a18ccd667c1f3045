package dev.hqlbook.format.yaml;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.yaml.YamlReader.Refusal;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.ScalarMark;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/**
 * Converts YAML scalars to values, and applies {@code <<} merges. See {@code
 * book/io/formats-yaml.md}.
 */
final class YamlValues {
  private YamlValues() {}

  /** A standard tag says which kind a scalar is. Under any other it reads as if it had none. */
  static Value of(ScalarEvent event) {
    if (event.getTag().isEmpty()) {
      return untagged(event);
    }
    String tag = YamlTags.spelt(event.getTag().get());
    return switch (tag) {
      case "!", "!!str", "!!timestamp", "!!binary" -> text(event);
      case "!!int", "!!float", "!!bool", "!!null" -> ofKind(tag, event);
      default -> untagged(event);
    };
  }

  private static Value untagged(ScalarEvent event) {
    Value value = event.isPlain() ? YamlScalars.resolve(event.getValue()) : null;
    return value == null ? text(event) : value;
  }

  /** A scalar that is a whole document has no map or list to hold its tag, so it stays text. */
  static Value alone(ScalarEvent event) {
    return YamlTags.kept(event.getTag().orElse(null)) == null ? of(event) : text(event);
  }

  /** The scalar as it is spelt, marked with what a writer needs to give it its meaning again. */
  static StringValue text(ScalarEvent event) {
    String text = event.getValue();
    String tag = YamlTags.kept(event.getTag().orElse(null));
    boolean plain =
        event.isPlain()
            && (tag != null || event.getTag().isEmpty())
            && !YamlScalars.isTextToAll(text);
    return tag == null && !plain
        ? new StringValue(text)
        : new StringValue(text, new ScalarMark(tag, plain));
  }

  private static Value ofKind(String tag, ScalarEvent event) {
    String text = event.getValue();
    Value value = YamlScalars.resolve(text);
    boolean numeric = tag.equals("!!int") || tag.equals("!!float");
    if (value == null && numeric && YamlScalars.isNumberToSome(text)) {
      return new StringValue(text, new ScalarMark(tag, true));
    }
    if (value == null || !fits(tag, value, text)) {
      throw new Refusal(Printer.cut(Printer.quoted(text)) + " is no " + tag);
    }
    return tag.equals("!!float") && value instanceof IntValue
        ? new DecimalValue(Order.exact(value))
        : value;
  }

  private static boolean fits(String tag, Value value, String text) {
    return switch (tag) {
      case "!!bool" -> value instanceof BoolValue;
      case "!!null" -> value == Empty.NULL;
      case "!!int" -> YamlScalars.isInteger(text);
      default -> Order.isNumber(value);
    };
  }

  /**
   * A map with the keys that {@code <<} brings, which stands before the own key at {@code
   * position}. The map's own keys win, and then those of the earlier maps.
   */
  static DataRecord merge(DataRecord own, int position, Value merged) {
    List<String> keys = own.keys().given();
    Map<String, Value> entries = new LinkedHashMap<>();
    CollectionMarks marks =
        new CollectionMarks(YamlTaggedValue.of(own).tag(), new HashMap<>(), new HashMap<>());
    keys.subList(0, position).forEach(key -> copy(own, key, entries, marks));
    for (Value other : Format.elementsOf(merged)) {
      if (!(other instanceof DataRecord map)) {
        throw new Refusal("`<<` merges maps, not " + Printer.brief(other));
      }
      for (String key : map.keys().given()) {
        if (own.get(key) == null && !entries.containsKey(key)) {
          copy(map, key, entries, marks);
        }
      }
    }
    keys.subList(position, keys.size()).forEach(key -> copy(own, key, entries, marks));
    return DataRecord.of(entries).marked(unlessEmpty(marks));
  }

  private static void copy(
      DataRecord from, String key, Map<String, Value> entries, CollectionMarks marks) {
    YamlTaggedValue member = YamlTaggedValue.of(from, key);
    entries.put(key, member.value());
    if (member.leaf() != null) {
      marks.leaves().put(key, member.leaf());
    }
    ScalarMark mark = CollectionMarks.ofKey(from.marks(), key);
    if (!mark.equals(ScalarMark.NONE)) {
      marks.keys().put(key, mark);
    }
  }

  private static @Nullable CollectionMarks unlessEmpty(CollectionMarks marks) {
    return marks.tag() == null && marks.keys().isEmpty() && marks.leaves().isEmpty() ? null : marks;
  }
}

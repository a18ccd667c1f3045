package dev.hqlbook.format;

import dev.hqlbook.format.Shapes.Shape;
import dev.hqlbook.host.Guard;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Turns SnakeYAML's events for one document into a value. */
final class YamlReader {
  private static final String STANDARD = "tag:yaml.org,2002:";
  private static final int SHORT = 1 << 10;

  /**
   * The parser copies a token again for each buffer that it spans, so long texts get a large one.
   */
  private static final int LONG = 1 << 20;

  /** An anchored value, with how many values it holds and how deep they nest. */
  private record Anchored(Value value, long size, int height) {}

  /** A fault that is found here, and not by the parser. */
  private static final class Refusal extends RuntimeException {
    Refusal(String detail) {
      super(detail, null, false, false);
    }
  }

  private final Parse forShortTexts = parser(SHORT);
  private final Shapes shapes = new Shapes(null);
  private final Map<Anchor, Anchored> anchors = new HashMap<>();
  private Iterator<Event> events = Collections.emptyIterator();
  private int line;
  private long made;
  private long aliased;
  private int deepest;

  /** The value of a document that starts on {@code firstLine} of a text; null if it is empty. */
  @Nullable Value read(String document, Utf8Input of, long firstLine) {
    Parse parser =
        document.length() <= 8 * SHORT ? forShortTexts : parser(Math.min(document.length(), LONG));
    anchors.clear();
    line = 0;
    aliased = 0;
    String detail;
    try {
      events = parser.parseString(document).iterator();
      return document();
    } catch (DataLimit.Exceeded e) {
      throw e.limit.at(of.origin(), firstLine + line);
    } catch (MarkedYamlEngineException e) {
      line = e.getProblemMark().map(Mark::getLine).orElse(line);
      detail = e.getProblem();
    } catch (ReaderException e) {
      line =
          (int) document.substring(0, document.indexOf(e.getCodePoint()) + 1).lines().count() - 1;
      detail = "found a control character";
    } catch (NumberFormatException fromTheScanner) {
      detail = "found an escape with no valid digits";
    } catch (Refusal | YamlEngineException e) {
      detail = e.getMessage();
    }
    throw of.malformed("not YAML: at line " + (firstLine + line) + ", " + detail);
  }

  private static Parse parser(int buffer) {
    return new Parse(
        LoadSettings.builder().setBufferSize(buffer).setCodePointLimit(Integer.MAX_VALUE).build());
  }

  private @Nullable Value document() {
    Value value = null;
    while (events.hasNext()) {
      Event event = nextEvent();
      boolean empty = event instanceof ScalarEvent scalar && isBare(scalar, "");
      if (event instanceof NodeEvent && !empty) {
        value = node(event, shapes.root(), 0);
      }
    }
    return value;
  }

  private Event nextEvent() {
    Guard.poll();
    Event event = events.next();
    line = event.getStartMark().isPresent() ? event.getStartMark().get().getLine() : line;
    return event;
  }

  private Value node(Event event, Shape place, int depth) {
    if (event instanceof AliasEvent alias) {
      return alias(alias.getAlias(), depth);
    }
    long madeBefore = made++;
    int deepestBefore = deepest;
    deepest = depth;
    Value value;
    if (event instanceof CollectionStartEvent start) {
      deepest = depth + 1;
      DataLimit.NESTING.check(deepest);
      String tag = start.getTag().orElse("!");
      if (!tag.equals("!") && !tag.startsWith(STANDARD)) {
        throw unknown(tag);
      }
      value =
          start instanceof SequenceStartEvent
              ? list(place, depth + 1)
              : record(place.inner(), depth + 1);
    } else {
      value = scalar((ScalarEvent) event);
    }
    Anchor anchor = ((NodeEvent) event).getAnchor().orElse(null);
    if (anchor != null) {
      anchors.put(anchor, new Anchored(value, made - madeBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  private Value alias(Anchor name, int depth) {
    Anchored known = anchors.get(name);
    if (known == null) {
      throw new Refusal("the alias *" + name.getValue() + " names no finished value above it");
    }
    made += known.size;
    aliased += known.size;
    deepest = Math.max(deepest, depth + known.height);
    DataLimit.ALIASED_VALUES.check(aliased);
    DataLimit.NESTING.check(deepest);
    return known.value;
  }

  private Value list(Shape place, int depth) {
    List<Value> items = new ArrayList<>();
    for (Event event = nextEvent(); !(event instanceof CollectionEndEvent); event = nextEvent()) {
      items.add(node(event, place, depth));
    }
    return new ListValue(items);
  }

  private Value record(Shape empty, int depth) {
    Shape shape = empty;
    List<Value> values = new ArrayList<>();
    List<Value> merged = new ArrayList<>();
    for (Event key = nextEvent(); !(key instanceof CollectionEndEvent); key = nextEvent()) {
      if (key instanceof ScalarEvent scalar && isBare(scalar, "<<")) {
        merged.addAll(Format.elementsOf(node(nextEvent(), shape, depth)));
      } else {
        shape = shape.then(keyText(key, shape, depth));
        values.add(node(nextEvent(), shape, depth));
      }
    }
    DataRecord own = shape.record(values.toArray(new Value[0]), 0);
    return merged.isEmpty() ? own : merge(own, merged);
  }

  /** The map's own keys win, and then those of the earlier maps. */
  private static DataRecord merge(DataRecord own, List<Value> others) {
    Map<String, Value> entries = own.toMap();
    for (Value other : others) {
      if (!(other instanceof DataRecord map)) {
        throw new Refusal("`<<` merges maps, not " + Printer.brief(other));
      }
      map.toMap().forEach(entries::putIfAbsent);
    }
    return DataRecord.of(entries);
  }

  /** Keys are strings, so a scalar key is taken as it is spelt. */
  private String keyText(Event key, Shape place, int depth) {
    if (key instanceof ScalarEvent scalar && scalar.getAnchor().isEmpty()) {
      return scalar.getValue();
    }
    Value value = node(key, place, depth);
    if (value instanceof DataRecord || value instanceof ListValue) {
      throw new Refusal("a key is a list or a map");
    }
    return key instanceof ScalarEvent scalar ? scalar.getValue() : Printer.bare(value);
  }

  private static Value scalar(ScalarEvent event) {
    String text = event.getValue();
    String tag = event.getTag().orElse(null);
    if (tag == null) {
      return event.isPlain() ? YamlScalars.resolve(text) : new StringValue(text);
    }
    return switch (shortened(tag)) {
      case "!", "!!str", "!!timestamp", "!!binary" -> new StringValue(text);
      case "!!int", "!!float", "!!bool", "!!null" -> tagged(shortened(tag), text);
      default -> throw unknown(tag);
    };
  }

  private static Value tagged(String tag, String text) {
    Value value = YamlScalars.resolve(text);
    boolean fits =
        switch (tag) {
          case "!!bool" -> value instanceof BoolValue;
          case "!!null" -> value == Empty.NULL;
          default -> Order.isNumber(value);
        };
    if (!fits) {
      throw new Refusal(Printer.cut(Printer.quoted(text)) + " is no " + tag);
    }
    return tag.equals("!!float") && value instanceof IntValue
        ? new DecimalValue(Order.exact(value))
        : value;
  }

  private static boolean isBare(ScalarEvent event, String text) {
    return event.isPlain() && event.getTag().isEmpty() && event.getValue().equals(text);
  }

  private static String shortened(String tag) {
    return tag.replace(STANDARD, "!!");
  }

  /** To drop the tag would silently change what the value means. */
  private static Refusal unknown(String tag) {
    return new Refusal("the tag " + shortened(tag) + " has no meaning in Data");
  }
}

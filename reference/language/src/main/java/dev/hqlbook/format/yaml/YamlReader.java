package dev.hqlbook.format.yaml;

import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.format.json.Shapes;
import dev.hqlbook.format.json.Shapes.Shape;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Builds the value of one document from SnakeYAML's events, expanding aliases and merges within the
 * limits. See {@code book/io/formats-yaml.md}.
 */
final class YamlReader {
  private static final String MERGE = YamlTags.STANDARD + "merge";
  private static final int SHORT = 1 << 10;

  /**
   * The parser copies a token again for each buffer that it spans, so long texts get a large one.
   */
  private static final int LONG = 1 << 20;

  /** An anchored value, with how many values and characters it holds, and how deep they nest. */
  private record Anchored(NodeEvent event, Value value, long size, long length, int height) {}

  private record Placed(String name, int line) {}

  private enum Role {
    ROOT,
    KEY,
    MEMBER
  }

  /** An error in the document that SnakeYAML's parser does not detect. */
  static final class Refusal extends RuntimeException {
    Refusal(String detail) {
      super(detail, null, false, false);
    }
  }

  private final LoadSettings forShortTexts = settings(SHORT);
  private final Shapes shapes = new Shapes(null);
  private final Map<Anchor, Anchored> anchors = new HashMap<>();
  private Iterator<Event> events = Collections.emptyIterator();
  private @Nullable Event latest;
  private int line;
  private long made;
  private long aliased;
  private long characters;
  private long aliasedCharacters;
  private long firstLine;

  /** Where finished nodes go while a tree is wanted. */
  private @Nullable List<YamlNode> siblings;

  private int deepest;

  /** The value of a document that starts on {@code firstLine} of a text; null if it is empty. */
  @Nullable Value read(String document, Utf8Input of, long firstLine) {
    LoadSettings settings =
        document.length() <= 8 * SHORT
            ? forShortTexts
            : settings(Math.min(document.length(), LONG));
    anchors.clear();
    line = 0;
    this.firstLine = firstLine;
    aliased = 0;
    aliasedCharacters = 0;
    String detail;
    try {
      events = new ParserImpl(settings, new StreamReader(settings, document));
      return document();
    } catch (DataLimit.Exceeded e) {
      throw e.limit.at(of.origin(), firstLine + line);
    } catch (MarkedYamlEngineException e) {
      line = e.getProblemMark().map(Mark::getLine).orElse(line);
      detail = e.getProblem() + likelyCause(document);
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

  /**
   * Names a Markdown fence or a no-break space on the failing line or the one above; else empty.
   */
  private String likelyCause(String document) {
    int first = Math.max(0, line - 1);
    List<String> near = document.lines().skip(first).limit(line - first + 1L).toList();
    for (int i = 0; i < near.size(); i++) {
      String start = "; line " + (firstLine + first + i);
      if (near.get(i).startsWith("```")) {
        return start + " is a Markdown fence";
      } else if (near.get(i).contains("\u00A0")) {
        return start + " has a no-break space, which is no space to YAML";
      }
    }
    return "";
  }

  /** As {@link #read}, with the place of each value in the document. */
  @Nullable YamlNode readTree(String document, Utf8Input of, long firstLine) {
    List<YamlNode> roots = new ArrayList<>();
    siblings = roots;
    return read(document, of, firstLine) == null ? null : roots.get(0);
  }

  private static LoadSettings settings(int buffer) {
    return LoadSettings.builder()
        .setBufferSize(buffer)
        .setCodePointLimit(Integer.MAX_VALUE)
        .build();
  }

  private @Nullable Value document() {
    Value value = null;
    while (events.hasNext()) {
      if (nextEvent() instanceof NodeEvent event && !isBare(event, "")) {
        value = node(event, Role.ROOT, shapes.root(), 0);
      }
    }
    return value;
  }

  private Event nextEvent() {
    Guard.poll();
    latest = events.next();
    line = latest.getStartMark().isPresent() ? latest.getStartMark().get().getLine() : line;
    return latest;
  }

  private Value node(NodeEvent event, Role role, Shape place, int depth) {
    List<YamlNode> around = siblings;
    List<YamlNode> children = around == null ? null : new ArrayList<>();
    siblings = children;
    Anchor anchor = event.getAnchor().orElse(null);
    Value value;
    if (anchor == null) {
      value = content(event, role, place, depth);
    } else if (event instanceof AliasEvent) {
      value = alias(anchor, role, depth);
    } else {
      value = anchoring(anchor, event, role, place, depth);
    }
    if (around != null && children != null) {
      around.add(new YamlNode(event, Objects.requireNonNull(latest), value, children));
    }
    siblings = around;
    return value;
  }

  private Value anchoring(Anchor anchor, NodeEvent event, Role role, Shape place, int depth) {
    anchors.remove(anchor);
    long madeBefore = made;
    long charactersBefore = characters;
    int deepestBefore = deepest;
    deepest = depth;
    Value value = content(event, role, place, depth);
    anchors.put(
        anchor,
        new Anchored(
            event,
            role == Role.KEY && event instanceof ScalarEvent key ? YamlValues.of(key) : value,
            made - madeBefore,
            characters - charactersBefore,
            deepest - depth));
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  private Value content(NodeEvent event, Role role, Shape place, int depth) {
    made += role == Role.KEY ? 0 : 1;
    if (event instanceof ScalarEvent scalar) {
      characters += scalar.getValue().length();
      return switch (role) {
        case KEY -> YamlValues.text(scalar);
        case MEMBER -> YamlValues.of(scalar);
        case ROOT -> YamlValues.alone(scalar);
      };
    }
    deepest = Math.max(deepest, depth + 1);
    DataLimit.NESTING.check(depth + 1);
    YamlMarksBuilder marks =
        new YamlMarksBuilder(((CollectionStartEvent) event).getTag().orElse(null));
    return event instanceof SequenceStartEvent
        ? list(marks, place, depth + 1)
        : record(marks, place.inner(), depth + 1);
  }

  private Value alias(Anchor name, Role role, int depth) {
    Anchored known = anchors.get(name);
    if (known == null) {
      throw new Refusal("the alias *" + name.getValue() + " names no finished value above it");
    }
    made += known.size;
    aliased += known.size;
    characters += known.length;
    aliasedCharacters += known.length;
    deepest = Math.max(deepest, depth + known.height);
    DataLimit.ALIASED_VALUES.check(aliased);
    DataLimit.ALIASED_TEXT.check(aliasedCharacters);
    DataLimit.NESTING.check(depth + known.height);
    return role == Role.KEY && known.event instanceof ScalarEvent key
        ? YamlValues.text(key)
        : known.value;
  }

  /** A member of a map or a list, whose tag goes to {@code marks} if it cannot carry it. */
  private Value member(NodeEvent event, YamlMarksBuilder marks, Object at, Value value) {
    Anchored known = event instanceof AliasEvent alias ? anchors.get(alias.getAlias()) : null;
    if ((known == null ? event : known.event) instanceof ScalarEvent scalar
        && scalar.getTag().isPresent()) {
      marks.noteScalar(at, value, scalar);
    }
    return value;
  }

  private Value list(YamlMarksBuilder marks, Shape place, int depth) {
    List<Value> items = new ArrayList<>();
    while (nextEvent() instanceof NodeEvent event) {
      items.add(member(event, marks, items.size(), node(event, Role.MEMBER, place, depth)));
    }
    return marks.on(items);
  }

  private Value record(YamlMarksBuilder marks, Shape empty, int depth) {
    Shape shape = empty;
    List<Value> values = new ArrayList<>();
    List<Placed> keys = new ArrayList<>();
    Value merged = null;
    int mergedAt = 0;
    int mergedLine = 0;
    while (nextEvent() instanceof NodeEvent event) {
      int keyLine = line;
      if (!(node(event, Role.KEY, shape, depth) instanceof StringValue key)) {
        line = keyLine;
        throw new Refusal("a key is a list or a map");
      }
      if (!isMergeKey(event)) {
        shape = shape.then(key.value());
        keys.add(new Placed(key.value(), keyLine));
        marks.noteKey(key);
        NodeEvent next = (NodeEvent) nextEvent();
        values.add(member(next, marks, key.value(), node(next, Role.MEMBER, shape, depth)));
      } else if (merged == null) {
        mergedAt = keys.size();
        mergedLine = keyLine;
        merged = node((NodeEvent) nextEvent(), Role.MEMBER, shape, depth);
      } else {
        throw repeated(new Placed("<<", keyLine), mergedLine);
      }
    }
    DataRecord own = shape.record(values.toArray(new Value[0]), 0);
    if (own.size() < keys.size()) {
      refuseRepeats(keys);
    }
    if (merged == null) {
      return marks.on(own);
    }
    line = mergedLine;
    return YamlValues.merge(marks.on(own), mergedAt, merged);
  }

  private void refuseRepeats(List<Placed> keys) {
    Map<String, Integer> lines = new HashMap<>();
    for (Placed key : keys) {
      Integer earlier = lines.putIfAbsent(key.name, key.line);
      if (earlier != null) {
        throw repeated(key, earlier);
      }
    }
  }

  private Refusal repeated(Placed key, int earlier) {
    line = key.line;
    String name = Printer.cut(Printer.quoted(key.name));
    return new Refusal("the key " + name + " is repeated from line " + (firstLine + earlier));
  }

  static boolean isMergeKey(Event event) {
    return isBare(event, "<<")
        || (event instanceof ScalarEvent key && key.getTag().filter(MERGE::equals).isPresent());
  }

  static boolean isBare(Event event, String text) {
    return event instanceof ScalarEvent scalar
        && scalar.isPlain()
        && scalar.getTag().isEmpty()
        && scalar.getValue().equals(text);
  }
}

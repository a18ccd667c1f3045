package dev.hqlbook.rolling;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text with holes, in the few forms of Go's templates that name a field or the date.
 *
 * @param texts the literal text before each hole, and after the last
 */
record Template(String property, List<String> texts, List<Hole> holes) {
  private static final Pattern FIELD = Pattern.compile("(?:\\.[\\p{L}_][\\p{L}\\p{Nd}_]*+)++");
  private static final Pattern INDEX = Pattern.compile("index\\s+\\.\\s+0\\s+\"([^\"\\\\]*)\"");
  private static final Pattern DATE = Pattern.compile("now\\s*\\|\\s*date\\s+\"([^\"\\\\]*)\"");

  /** What stands between a pair of double braces. */
  sealed interface Hole {}

  /** The keys that lead to a value. */
  record Field(List<String> keys) implements Hole {}

  /** The time at which the record is written. */
  record Now(DateTimeFormatter format) implements Hole {}

  /** How a hole's value becomes text. */
  interface Filler {
    String text(int hole, Value value);
  }

  /** Reads {@code text}, the value of the named property. */
  static Template parse(String property, String text) {
    List<String> texts = new ArrayList<>();
    List<Hole> holes = new ArrayList<>();
    int at = 0;
    for (int open = text.indexOf("{{"); open >= 0; open = text.indexOf("{{", at)) {
      int close = text.indexOf("}}", open);
      if (close < 0) {
        throw new Failure(Kind.INVALID_ARGUMENT, property + " has a {{ that is not closed");
      }
      texts.add(text.substring(at, open));
      holes.add(hole(property, text.substring(open + 2, close)));
      at = close + 2;
    }
    texts.add(text.substring(at));
    return new Template(property, List.copyOf(texts), List.copyOf(holes));
  }

  /** The text for one record. It fails if the record lacks a field. */
  String fill(Value record, long now, Filler filler) {
    if (holes.isEmpty()) {
      return texts.get(0);
    }
    StringBuilder filled = new StringBuilder(texts.get(0));
    for (int i = 0; i < holes.size(); i++) {
      Value value =
          holes.get(i) instanceof Now date
              ? new StringValue(date.format.format(Instant.ofEpochMilli(now)))
              : lookUp((Field) holes.get(i), record);
      filled.append(filler.text(i, value)).append(texts.get(i + 1));
    }
    return filled.toString();
  }

  private Value lookUp(Field field, Value record) {
    Value value = record;
    for (String key : field.keys) {
      value = value instanceof DataRecord map ? map.get(key) : null;
      if (value == null || value instanceof Empty) {
        String name = String.join(".", field.keys);
        throw new Failure(
            Kind.SHAPE_MISMATCH, property + " needs the field '" + name + "', which has no value");
      }
    }
    return value;
  }

  private static Hole hole(String property, String written) {
    String action = written.strip();
    if (FIELD.matcher(action).matches()) {
      return new Field(List.of(action.substring(1).split("\\.")));
    }
    Matcher index = INDEX.matcher(action);
    if (index.matches()) {
      return new Field(List.of(index.group(1)));
    }
    Matcher date = DATE.matcher(action);
    if (date.matches()) {
      return new Now(GoLayout.formatter(date.group(1)));
    }
    throw new Failure(
        Kind.INVALID_ARGUMENT,
        property + " has {{" + written + "}}, which is not a field, an index or a date");
  }
}

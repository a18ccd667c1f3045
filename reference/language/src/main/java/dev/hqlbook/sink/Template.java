package dev.hqlbook.sink;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text with holes, in the few forms of Go's templates that name a field or the date, or write JSON.
 * See {@code book/sink/paths.md}.
 *
 * @param texts the literal text before each hole, and after the last
 */
record Template(String property, List<String> texts, List<Hole> holes) {
  private static final Pattern FIELD = Pattern.compile("(?:\\.[\\p{L}_][\\p{L}\\p{Nd}_]*+)++");
  private static final Pattern INDEX = Pattern.compile("index\\s+\\.\\s+0\\s+\"([^\"\\\\]*)\"");
  private static final Pattern DATE = Pattern.compile("now\\s*\\|\\s*date\\s+\"([^\"\\\\]*)\"");
  private static final Pattern JSON =
      Pattern.compile("(?:json|toJson)\\s+(\\.\\S*)|(\\.[^\\s|]*)\\s*\\|\\s*(?:json|toJson)");

  /** What stands between a pair of double braces. */
  sealed interface Hole {}

  /** The keys that lead to a value. */
  record Field(List<String> keys) implements Hole {}

  /** The JSON text of the value under these keys; with no keys, of the whole message. */
  record Json(List<String> keys) implements Hole {}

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
    return fill(record, UnaryOperator.identity(), now, filler);
  }

  /** The same, where {@code {{json .}}} writes what {@code whole} makes of the record. */
  String fill(Value record, UnaryOperator<Value> whole, long now, Filler filler) {
    if (holes.isEmpty()) {
      return texts.get(0);
    }
    StringBuilder filled = new StringBuilder(texts.get(0));
    for (int i = 0; i < holes.size(); i++) {
      Value value;
      if (holes.get(i) instanceof Now date) {
        value = new StringValue(date.format.format(Instant.ofEpochMilli(now)));
      } else if (holes.get(i) instanceof Json json) {
        Value shown = json.keys.isEmpty() ? whole.apply(record) : find(json.keys, record);
        value = new StringValue(JsonText.compact(shown));
      } else {
        value = lookUp((Field) holes.get(i), record);
      }
      filled.append(filler.text(i, value)).append(texts.get(i + 1));
    }
    return filled.toString();
  }

  /** What its dates read at this time; empty if it has none. */
  List<String> dates(long now) {
    List<String> dates = new ArrayList<>();
    for (Hole hole : holes) {
      if (hole instanceof Now date) {
        dates.add(date.format.format(Instant.ofEpochMilli(now)));
      }
    }
    return dates;
  }

  private Value lookUp(Field field, Value record) {
    Value value = find(field.keys, record);
    if (value instanceof Empty) {
      String name = String.join(".", field.keys);
      throw new Failure(
          Kind.SHAPE_MISMATCH, property + " needs the field '" + name + "', which has no value");
    }
    return value;
  }

  /** The value under these keys, which is the null of Data if one is missing. */
  private static Value find(List<String> keys, Value record) {
    Value value = record;
    for (String key : keys) {
      Value member = value instanceof DataRecord map ? map.get(key) : null;
      value = member == null ? Empty.NULL : member;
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
    Matcher json = JSON.matcher(action);
    if (json.matches()) {
      String subject = json.group(1) != null ? json.group(1) : json.group(2);
      if (subject.equals(".")) {
        return new Json(List.of());
      } else if (hole(property, subject) instanceof Field field) {
        return new Json(field.keys);
      }
    }
    Matcher date = DATE.matcher(action);
    if (date.matches()) {
      return new Now(GoLayout.formatter(date.group(1)));
    }
    throw new Failure(
        Kind.INVALID_ARGUMENT,
        property
            + " has {{"
            + written
            + "}}, which is not a field, an index, a date or a json call");
  }
}

package dev.hqlbook.format;

import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.List;

/** Writes plain Data as block YAML, a scalar never spanning lines. */
final class YamlWriter {
  /** YAML allows no longer key without {@code ? } before it. */
  private static final int LONGEST_IMPLICIT_KEY = 1024;

  private static final String INDICATORS = ",[]{}#&*!|>'\"%@` ";

  private final Utf8Output out;

  YamlWriter(Utf8Output out) {
    this.out = out;
  }

  /** Puts a value where the line has reached {@code indent}, with no final line feed. */
  void put(Value data, int indent) {
    if (data instanceof DataRecord record) {
      putRecord(record, indent);
    } else if (data instanceof ListValue list) {
      putList(list.items(), indent);
    } else if (data instanceof StringValue string) {
      out.put(scalar(string.value()));
    } else {
      JsonWriter.putScalar(data, out);
    }
  }

  private void putList(List<Value> items, int indent) {
    out.put(items.isEmpty() ? "[]" : "");
    for (int i = 0; i < items.size(); i++) {
      if (i > 0) {
        out.newLine(indent);
      }
      out.put("- ");
      put(items.get(i), indent + 2);
    }
  }

  private void putRecord(DataRecord record, int indent) {
    out.put(record.size() == 0 ? "{}" : "");
    for (int i = 0; i < record.size(); i++) {
      if (i > 0) {
        out.newLine(indent);
      }
      putKey(scalar(record.keys().name(i)), indent);
      Value value = record.value(i);
      int inner = value instanceof ListValue ? indent : indent + 2;
      if ((value instanceof DataRecord map && map.size() > 0)
          || (value instanceof ListValue list && !list.items().isEmpty())) {
        out.newLine(inner);
      } else {
        out.put(' ');
      }
      put(value, inner);
    }
  }

  private void putKey(String written, int indent) {
    boolean explicit = written.length() >= LONGEST_IMPLICIT_KEY;
    out.put(explicit ? "? " + written : written);
    if (explicit) {
      out.newLine(indent);
    }
    out.put(':');
  }

  private static String scalar(String text) {
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if (needsEscape(text.codePointAt(i))) {
        return doubleQuoted(text);
      }
    }
    return canBePlain(text) ? text : "'" + text.replace("'", "''") + "'";
  }

  private static boolean canBePlain(String text) {
    if (!YamlScalars.readsAsString(text) || INDICATORS.indexOf(text.charAt(0)) >= 0) {
      return false;
    }
    boolean opensEntry =
        "-?:".indexOf(text.charAt(0)) >= 0 && (text.length() == 1 || text.charAt(1) == ' ');
    boolean marks = text.startsWith("---") || text.startsWith("...") || text.equals("<<");
    boolean breaks = text.contains(": ") || text.contains(" #");
    return !(opensEntry || marks || breaks || text.endsWith(":") || text.endsWith(" "));
  }

  /** What YAML does not let stand, and what its version 1.1 takes for a line break. */
  private static boolean needsEscape(int point) {
    return Character.isISOControl(point)
        || Utf8Output.isHalfAPair(point)
        || point == 0x2028
        || point == 0x2029
        || point == 0xFEFF
        || point == 0xFFFE
        || point == 0xFFFF;
  }

  private static String doubleQuoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            point -> {
              if (point == '"' || point == '\\' || needsEscape(point)) {
                quoted.append(JsonWriter.escape((char) point));
              } else {
                quoted.appendCodePoint(point);
              }
            });
    return quoted.append('"').toString();
  }
}

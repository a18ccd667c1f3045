package dev.hqlbook.format.json;

import dev.hqlbook.format.data.JsonString;
import dev.hqlbook.format.data.TagCheck;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes plain Data as JSON ({@code book/io/formats-json.md}). */
final class JsonWriter {
  private static final boolean[] UNESCAPED = new boolean[128];
  private static final int REMEMBERED_SHAPES = 64;

  static {
    for (char unit = ' '; unit < UNESCAPED.length; unit++) {
      UNESCAPED[unit] = unit != '"' && unit != '\\';
    }
  }

  private final Utf8Output out;

  /** A cache of recent keys. One seen twice has its encoded prefix, such as {@code ,"name":}. */
  private final @Nullable Keys[] seen = new Keys[REMEMBERED_SHAPES];

  private final byte[] @Nullable [][] labels = new byte[REMEMBERED_SHAPES][][];

  JsonWriter(Utf8Output out) {
    this.out = out;
  }

  void putCompact(Value data) {
    if (data instanceof StringValue string) {
      putString(string);
    } else if (data instanceof DataRecord record) {
      putRecord(record);
    } else if (data instanceof ListValue list) {
      TagCheck.refuse(list);
      List<Value> items = list.items();
      out.put('[');
      for (int i = 0; i < items.size(); i++) {
        if (i > 0) {
          out.put(',');
        }
        putCompact(items.get(i));
      }
      out.put(']');
    } else if (data instanceof IntValue integer) {
      out.putLong(integer.value());
    } else {
      putOther(data);
    }
  }

  /**
   * Tests the usual leaves by class. A cast to {@link Scalar} writes to a cache that the JVM keeps
   * for each class, which the decoding threads then have to fetch again.
   */
  private void putOther(Value data) {
    if (data instanceof DecimalValue decimal) {
      out.putWhile(UNESCAPED, decimal.text(), 0);
    } else if (data instanceof BoolValue bool) {
      out.putWhile(UNESCAPED, bool.text(), 0);
    } else {
      putLeaf(data == Empty.NULL ? null : Data.leaf(data));
    }
  }

  void putIndented(Value data, int indent) {
    if (data instanceof DataRecord record && record.size() > 0) {
      TagCheck.refuse(record);
      for (int i = 0; i < record.size(); i++) {
        out.put(i == 0 ? '{' : ',');
        out.newLine(indent + 2);
        putString(record.keys().name(i));
        out.put(':');
        out.put(' ');
        putIndented(record.value(i), indent + 2);
      }
      out.newLine(indent);
      out.put('}');
    } else if (data instanceof ListValue list && !list.items().isEmpty()) {
      TagCheck.refuse(list);
      for (int i = 0; i < list.items().size(); i++) {
        out.put(i == 0 ? '[' : ',');
        out.newLine(indent + 2);
        putIndented(list.items().get(i), indent + 2);
      }
      out.newLine(indent);
      out.put(']');
    } else {
      putCompact(data);
    }
  }

  private void putLeaf(@Nullable Scalar leaf) {
    if (leaf != null && isQuoted(leaf)) {
      putString(leaf.text());
    } else {
      out.putWhile(UNESCAPED, leaf == null ? "null" : leaf.text(), 0);
    }
  }

  private static boolean isQuoted(Scalar scalar) {
    return switch (scalar.scalarKind()) {
      case STRING, BYTES, DATE, DATE_TIME, INSTANT, DURATION -> true;
      case INT, DECIMAL, FLOAT, BOOL -> false;
    };
  }

  private void putRecord(DataRecord record) {
    TagCheck.refuse(record);
    byte[][] known = labelsOf(record.keys());
    out.put('{');
    for (int i = 0; i < record.size(); i++) {
      if (known == null) {
        putLabel(record.keys(), i);
      } else {
        out.put(known[i]);
      }
      putCompact(record.value(i));
    }
    out.put('}');
  }

  private void putLabel(Keys keys, int index) {
    if (index > 0) {
      out.put(',');
    }
    putString(keys.name(index));
    out.put(':');
  }

  private byte[] @Nullable [] labelsOf(Keys keys) {
    int slot = keys.hashCode() & (REMEMBERED_SHAPES - 1);
    if (!keys.equals(seen[slot])) {
      seen[slot] = keys;
      labels[slot] = null;
    } else if (labels[slot] == null) {
      labels[slot] = encodeLabels(keys);
    }
    return labels[slot];
  }

  private static byte[][] encodeLabels(Keys keys) {
    JsonWriter scratch = new JsonWriter(new Utf8Output());
    byte[][] encoded = new byte[keys.size()][];
    for (int i = 0; i < encoded.length; i++) {
      scratch.out.cutTo(0);
      scratch.putLabel(keys, i);
      encoded[i] = scratch.out.toBytes();
    }
    return encoded;
  }

  private void putString(StringValue string) {
    byte[] unescaped = JsonString.bytesOf(string);
    if (unescaped == null) {
      if (!string.isCell()) {
        TagCheck.refuse(string);
      }
      putString(string.value());
    } else {
      out.put('"');
      out.put(unescaped);
      out.put('"');
    }
  }

  private void putString(String text) {
    out.put('"');
    int at = out.putWhile(UNESCAPED, text, 0);
    if (at < text.length()) {
      putRest(text, at);
    }
    out.put('"');
  }

  private void putRest(String text, int from) {
    int at = from;
    while (at < text.length()) {
      int point = text.codePointAt(at);
      if (point < UNESCAPED.length || Utf8Output.isHalfAPair(point)) {
        out.put(escape((char) point));
      } else {
        out.putCodePoint(point);
      }
      at = out.putWhile(UNESCAPED, text, at + Character.charCount(point));
    }
  }

  /** The escape of a character, which YAML's double quotes take too. */
  static String escape(char unit) {
    return switch (unit) {
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      case '\b' -> "\\b";
      case '\f' -> "\\f";
      default -> "\\u" + HexFormat.of().toHexDigits(unit);
    };
  }
}

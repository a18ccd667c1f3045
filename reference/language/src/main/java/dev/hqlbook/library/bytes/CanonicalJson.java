package dev.hqlbook.library.bytes;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes Data as the JSON that a fingerprint is taken of. Stored fingerprints depend on every
 * character, so it shares no choice with the JSON format. See {@code book/library/digests.md}.
 */
final class CanonicalJson {
  private final StringBuilder text = new StringBuilder();

  private CanonicalJson() {}

  static String of(Value value) {
    CanonicalJson json = new CanonicalJson();
    json.put(Data.of(value));
    Guard.requireCharacters(json.text.length());
    return json.text.toString();
  }

  private void put(Value data) {
    Guard.poll();
    Guard.requireCharacters(text.length());
    String separator = "";
    if (data instanceof DataRecord record) {
      text.append('{');
      // Java orders strings by their UTF-16 units, as RFC 8785 does.
      for (Map.Entry<String, Value> entry : new TreeMap<>(record.toMap()).entrySet()) {
        text.append(separator).append(quoted(entry.getKey())).append(':');
        put(entry.getValue());
        separator = ",";
      }
      text.append('}');
    } else if (data instanceof ListValue list) {
      text.append('[');
      for (Value item : list.items()) {
        text.append(separator);
        put(item);
        separator = ",";
      }
      text.append(']');
    } else {
      Scalar scalar = Data.leaf(data);
      text.append(scalar == null ? "null" : textOf(scalar));
    }
  }

  private static String textOf(Scalar scalar) {
    return switch (scalar.scalarKind()) {
      case STRING, BYTES, DATE, DATE_TIME, INSTANT, DURATION -> quoted(scalar.text());
      case INT, BOOL -> scalar.text();
      case DECIMAL, FLOAT -> plain(Order.exact(scalar).stripTrailingZeros());
    };
  }

  private static String plain(BigDecimal number) {
    Guard.requireCharacters(Math.abs((long) number.scale()));
    return number.toPlainString();
  }

  private static String quoted(String string) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < string.length(); i = string.offsetByCodePoints(i, 1)) {
      int point = string.codePointAt(i);
      int brief = "\"\\\b\f\n\r\t".indexOf(point);
      if (brief >= 0) {
        quoted.append('\\').append("\"\\bfnrt".charAt(brief));
      } else if (point < ' ' || Character.getType(point) == Character.SURROGATE) {
        quoted.append("\\u").append(HexFormat.of().toHexDigits((char) point));
      } else {
        quoted.appendCodePoint(point);
      }
    }
    return quoted.append('"').toString();
  }
}

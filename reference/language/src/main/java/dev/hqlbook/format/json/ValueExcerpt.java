package dev.hqlbook.format.json;

import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.ScalarMark;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A value as a diagnostic's note shows it: one line of JSON, cut short. Making it never runs a lazy
 * value, and looks no further into a large one than will show.
 */
public final class ValueExcerpt {
  /** Each part takes at least one character, so what comes after this many is cut anyway. */
  private int partsLeft = 125;

  private ValueExcerpt() {}

  public static String of(Value value) {
    return Printer.cut(JsonText.compact(new ValueExcerpt().abridge(value)));
  }

  private Value abridge(Value wrapped) {
    partsLeft--;
    Value value = Some.unwrap(wrapped);
    if (value instanceof Flow) {
      return new StringValue("<stream>");
    } else if (value instanceof BytesValue bytes) {
      // Keys are made from Bytes, and no redaction would know a secret in Base64.
      return new StringValue("<" + bytes.value().length + " bytes>");
    } else if (value instanceof Elements elements) {
      List<Value> shown = new ArrayList<>();
      try (Cursor cursor = Flow.of(elements).open()) {
        for (Value item = cursor.next(); item != null && partsLeft > 0; item = cursor.next()) {
          shown.add(abridge(item));
        }
      }
      return new ListValue(shown);
    } else if (value instanceof ResultValue result) {
      return new ResultValue(result.ok(), abridge(result.content()));
    } else if (value instanceof Mapping || value instanceof RecordValue) {
      Map<String, Value> shown = new TreeMap<>();
      entries(value)
          .forEach(
              (key, item) -> {
                if (partsLeft > 0) {
                  shown.put(key, Data.of(abridge(item)));
                }
              });
      return DataRecord.of(shown);
    }
    // A message may leave out a YAML tag, which the writer of JSON would refuse to.
    return value instanceof StringValue string && ScalarMark.of(string.origin()).tag() != null
        ? new StringValue(string.value())
        : value;
  }

  private static Map<String, Value> entries(Value keyed) {
    Map<String, Value> entries = new TreeMap<>(Order::compareText);
    Mapping mapping = keyed instanceof RecordValue record ? record.extras() : (Mapping) keyed;
    mapping.forEach((key, item) -> entries.put(Printer.bare(key), item));
    if (keyed instanceof RecordValue record) {
      for (int i = 0; i < record.def().fields().size(); i++) {
        Value field = record.isComputed(i) ? record.field(i) : new StringValue("<unread>");
        entries.put(record.def().fields().get(i).name(), field);
      }
    }
    return entries;
  }
}

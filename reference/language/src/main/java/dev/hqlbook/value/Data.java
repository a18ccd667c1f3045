package dev.hqlbook.value;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.Value.ValueKind;
import dev.hqlbook.value.storage.GrowingList;
import dev.hqlbook.value.storage.Keys;
import dev.hqlbook.value.text.ScalarMark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts any value to Data, reads its keys and names its shape. See {@code
 * book/language/data.md}.
 */
public final class Data {
  private Data() {}

  /**
   * The value as plain Data: at every depth a scalar, {@link Empty#NULL}, a {@link ListValue} or a
   * {@link DataRecord}. What is plain already comes back as it is.
   */
  public static Value of(Value wrapped) {
    Value value = Some.unwrap(wrapped);
    if (isPlainAtAGlance(value)) {
      return value;
    }
    return switch (value.kind()) {
      case SCALAR -> ofScalar((Scalar) value);
      case ABSENT, UNIT -> Empty.NULL;
      case SOME -> throw new AssertionError("unwrapped above");
      case RESULT -> ofResult((ResultValue) value);
      case LIST, SET -> listOf((Elements) value);
      case MAPPING -> ofMap((MapValue) value);
      case RECORD -> ((RecordValue) value).toData();
      case OPAQUE -> ((Opaque) value).asData();
      case STREAM, FUNCTION -> new StringValue(Printer.of(value));
    };
  }

  private static Value ofScalar(Scalar scalar) {
    return switch (scalar.scalarKind()) {
      case STRING, INT, DECIMAL, FLOAT, BOOL, BYTES, DATE, DATE_TIME, INSTANT, DURATION -> scalar;
    };
  }

  private static Value ofResult(ResultValue result) {
    return DataRecord.of(Map.of(result.ok() ? "ok" : "err", of(result.content())));
  }

  private static Value ofMap(MapValue map) {
    return map.flavor() == Mapping.Flavor.DATA ? map.asRecord() : recordOf(map);
  }

  /** Whether the value is known to be plain Data without traversing it. */
  public static boolean isPlainAtAGlance(Value value) {
    return value instanceof StringValue
        || value instanceof DataRecord
        || value instanceof BoolValue
        || value == Empty.NULL
        || Order.isNumber(value)
        || (value instanceof ListValue list
            ? GrowingList.isPlain(list.items())
            : value instanceof Scalar);
  }

  /** A leaf of plain Data as a scalar, or null for Data's null. Writers use it to miss no kind. */
  public static @Nullable Scalar leaf(Value data) {
    return switch (data.kind()) {
      case SCALAR -> (Scalar) data;
      case ABSENT, UNIT -> null;
      case SOME, RESULT, LIST, SET, STREAM, MAPPING, RECORD, FUNCTION, OPAQUE ->
          throw new IllegalArgumentException("not a leaf of Data: " + data.kind());
    };
  }

  /** Whether the value is a List or a lazy Seq. */
  public static boolean isList(Value value) {
    return value.kind() == ValueKind.LIST;
  }

  /** A map as it is, or a declared record as a Data record. */
  public static Mapping mapping(Value keyed) {
    return keyed instanceof RecordValue record ? record.toData() : (Mapping) keyed;
  }

  /** {@code data.key}, an Option. It passes absence along, and fails on a scalar or a list. */
  public static Value get(Value data, String key) {
    Value value = Some.unwrap(data);
    if (value instanceof DataRecord record) {
      return Some.orNone(record.get(key));
    }
    if (value instanceof Empty) {
      return Empty.NONE;
    }
    if (value instanceof Mapping || value instanceof RecordValue) {
      return Some.orNone(mapping(value).get(new StringValue(key)));
    }
    throw misshapen(key, "map", value);
  }

  /** The failure of {@code what}, which needs Data of another shape than {@code found} has. */
  public static Failure misshapen(String what, String needed, Value found) {
    return new Failure(
        Kind.SHAPE_MISMATCH,
        "`" + what + "` needs a " + needed + " here, not Data of shape " + shape(found));
  }

  /** What kind of Data the value is, as messages say it. */
  public static String shape(Value value) {
    return switch (value.kind()) {
      case SCALAR ->
          switch (((Scalar) value).scalarKind()) {
            case STRING -> "string";
            case INT -> "int";
            case DECIMAL -> "decimal";
            case FLOAT -> "float";
            case BOOL -> "bool";
            case BYTES -> "bytes";
            case DATE -> "date";
            case DATE_TIME -> "datetime";
            case INSTANT -> "instant";
            case DURATION -> "duration";
          };
      case ABSENT, UNIT -> "null";
      case LIST, SET, STREAM -> "list";
      case SOME, RESULT, MAPPING, RECORD, FUNCTION, OPAQUE -> "map";
    };
  }

  private static Value listOf(Elements elements) {
    List<Value> items = elements.toList();
    List<Value> stored = null;
    for (int i = 0; i < items.size(); i++) {
      Guard.poll();
      Value item = items.get(i);
      Value plain = of(item);
      if (stored == null && !isSame(item, plain)) {
        stored = new ArrayList<>(items.subList(0, i));
      }
      if (stored != null) {
        stored.add(plain);
      }
    }
    return stored == null && elements instanceof ListValue
        ? elements
        : CollectionMarks.listLike(elements, stored == null ? items : stored);
  }

  @SuppressWarnings("ReferenceEquality") // Asks whether `of` made a new value, not for equality.
  private static boolean isSame(Value a, Value b) {
    return a == b;
  }

  static DataRecord recordOf(MapValue map) {
    Map<String, Value> entries = new LinkedHashMap<>();
    Map<String, ScalarMark> marked = new HashMap<>();
    map.forEachAsGiven(
        (key, value) -> {
          String name =
              Some.unwrap(key) instanceof BytesValue bytes ? bytes.text() : Printer.bare(key);
          if (Some.unwrap(key) instanceof StringValue text
              && !ScalarMark.asKey(text.origin()).equals(ScalarMark.NONE)) {
            marked.put(name, ScalarMark.asKey(text.origin()));
          }
          if (entries.put(name, of(value)) != null) {
            throw new Failure(
                Kind.INVALID_ARGUMENT,
                "two keys of this map are both " + Printer.quoted(name) + " as text");
          }
        });
    CollectionMarks ofKeys = marked.isEmpty() ? null : new CollectionMarks(null, marked, Map.of());
    return DataRecord.of(Keys.of(entries.keySet(), map.layout()), entries)
        .marked(CollectionMarks.merge(map.marks(), ofKeys));
  }
}

package dev.hqlbook.spark.wire;

import com.esotericsoftware.kryo.io.Output;
import dev.hqlbook.format.data.JsonString;
import dev.hqlbook.format.parquet.ParquetProvider;
import dev.hqlbook.io.fs.PathValue;
import dev.hqlbook.time.TimePattern;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.MapValue;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Descending;
import dev.hqlbook.value.storage.Keys;
import dev.hqlbook.value.text.DatedNotation;
import dev.hqlbook.value.text.Notation;
import dev.hqlbook.value.text.Provenance;
import dev.hqlbook.value.text.ScalarMark;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Encodes values with all that a later step or a writer can tell about them, such as the order of
 * keys and whether a string is a cell. {@link ValueReader} decodes them. One thread may use it.
 */
public final class ValueWriter {
  /** How many sets of keys a message spells out only once. */
  static final int SHARED_SHAPES = 32;

  static final int MOST_CACHED = 1024;

  private final TypeTable types;
  private final boolean needsSchemas;
  private final Output out = new Output(256, -1);
  private final IdentityHashMap<Keys, byte[]> shapes = new IdentityHashMap<>();
  private final List<Keys> sent = new ArrayList<>();

  /** {@code needsSchemas} says that the program may write the Parquet types of what it has read. */
  public ValueWriter(TypeTable types, boolean needsSchemas) {
    this.types = types;
    this.needsSchemas = needsSchemas;
  }

  /**
   * The bytes of a value, which depend on nothing that was encoded before.
   *
   * @throws GiveUp if it is or holds a function, a lazy value or the like
   */
  public byte[] encode(Value value) {
    out.clear();
    sent.clear();
    write(value);
    return out.toBytes();
  }

  private Output write(Value value) {
    return switch (value.kind()) {
      case SCALAR -> scalar((Scalar) value);
      case ABSENT -> tag(value == Empty.NONE ? Tag.NONE : Tag.NULL);
      case UNIT -> tag(Tag.UNIT);
      case SOME -> around(Tag.SOME, ((Some) value).content());
      case RESULT ->
          around(((ResultValue) value).ok() ? Tag.OK : Tag.ERR, ((ResultValue) value).content());
      case LIST -> list(value);
      case SET -> all(tag(Tag.SET), ((SetValue) value).toList());
      case MAPPING -> value instanceof DataRecord record ? data(record) : map((MapValue) value);
      case RECORD -> record((RecordValue) value);
      case OPAQUE -> opaque((Opaque) value);
      case STREAM, FUNCTION -> throw new GiveUp("a stream or a function cannot be sent");
    };
  }

  private Output scalar(Scalar scalar) {
    return switch (scalar.scalarKind()) {
      case STRING -> string((StringValue) scalar);
      case INT -> number(tag(Tag.INT), ((IntValue) scalar).value());
      case FLOAT -> real(((FloatValue) scalar).value());
      case DECIMAL -> decimal(((DecimalValue) scalar).value());
      case BOOL -> tag(scalar == BoolValue.TRUE ? Tag.TRUE : Tag.FALSE);
      case BYTES -> bytes(tag(Tag.BYTES), ((BytesValue) scalar).value());
      case DATE -> time(Tag.DATE, (TimeValue) scalar);
      case DATE_TIME -> time(Tag.DATE_TIME, (TimeValue) scalar);
      case INSTANT -> time(Tag.INSTANT, (TimeValue) scalar);
      case DURATION -> time(Tag.DURATION, (TimeValue) scalar);
    };
  }

  private Output string(StringValue string) {
    byte[] json = JsonString.bytesOf(string);
    if (json != null) {
      return bytes(tag(Tag.JSON_STRING), json);
    }
    Provenance origin = string.origin();
    if (origin instanceof StringValue.Origin plain) {
      tag(plain == StringValue.Origin.PLAIN ? Tag.STRING : Tag.FORMATTED);
    } else if (origin instanceof Notation notation) {
      tag(Tag.CELL).writeString(notation.name());
    } else if (origin instanceof DatedNotation dated) {
      TimePattern pattern = dated.dates().stated();
      tag(Tag.DATED_CELL).writeString(dated.numbers().name());
      out.writeString(pattern == null ? null : pattern.text());
    } else if (origin instanceof ScalarMark mark) {
      mark(tag(Tag.MARKED), mark);
    } else if (origin instanceof ScalarMark.OfKey key) {
      mark(tag(Tag.MARKED_KEY), key.mark());
    } else if (needsSchemas) {
      throw new GiveUp("a Parquet value of a type that HQL lacks cannot be sent");
    } else {
      tag(Tag.STRING);
    }
    out.writeString(string.value());
    return out;
  }

  private static void mark(Output to, ScalarMark mark) {
    to.writeString(mark.tag());
    to.writeBoolean(mark.plain());
  }

  private Output real(double value) {
    tag(Tag.FLOAT).writeDouble(value);
    return out;
  }

  private Output decimal(BigDecimal value) {
    return value.precision() <= 18
        ? number(number(tag(Tag.DECIMAL), value.unscaledValue().longValue()), value.scale())
        : number(bytes(tag(Tag.LONG_DECIMAL), value.unscaledValue().toByteArray()), value.scale());
  }

  private Output time(Tag tag, TimeValue time) {
    return number(number(tag(tag), time.seconds()), time.nanos());
  }

  private Output list(Value value) {
    if (!(value instanceof ListValue list)) {
      throw new GiveUp("a lazy sequence cannot be sent");
    }
    marks(list);
    if (list.items() instanceof Totals) {
      tag(Tag.TOTALS);
    } else if (list.columns().isEmpty()) {
      tag(Tag.LIST);
    } else {
      names(tag(Tag.TABLE), list.columns());
    }
    return all(out, list.items());
  }

  private Output all(Output after, List<Value> values) {
    number(after, values.size());
    for (Value value : values) {
      write(value);
    }
    return after;
  }

  private Output data(DataRecord record) {
    marks(record);
    Keys keys = record.keys();
    int known = sent.indexOf(keys);
    number(tag(Tag.DATA), known);
    if (known < 0) {
      bytes(out, shape(keys));
      if (sent.size() < SHARED_SHAPES) {
        sent.add(keys);
      }
    }
    for (int i = 0; i < keys.size(); i++) {
      write(record.value(i));
    }
    return out;
  }

  private byte[] shape(Keys keys) {
    byte[] shape = shapes.get(keys);
    if (shape == null) {
      Output text = new Output(64, -1);
      names(text, keys.given());
      text.writeBoolean(keys.isFixed());
      Map<String, Boolean> fields = new TreeMap<>(keys.layout().fields());
      names(text, List.copyOf(fields.keySet()));
      fields.values().forEach(text::writeBoolean);
      bytes(text, schema(keys.layout()));
      shape = text.toBytes();
      if (shapes.size() == MOST_CACHED) {
        shapes.clear();
      }
      shapes.put(keys, shape);
    }
    return shape;
  }

  private Output map(MapValue map) {
    marks(map);
    if (!map.layout().fields().isEmpty() || schema(map.layout()).length > 0) {
      throw new GiveUp("a map that was a typed record cannot be sent");
    }
    tag(Tag.MAP).writeString(map.flavor().name());
    out.writeBoolean(map.layout().fixed());
    number(out, map.size());
    map.forEachAsGiven(
        (key, value) -> {
          write(key);
          write(value);
        });
    return out;
  }

  private Output record(RecordValue record) {
    number(tag(Tag.RECORD), types.numberOf(record.def()));
    for (int i = 0; i < record.def().fields().size(); i++) {
      if (!record.isComputed(i)) {
        throw new GiveUp("a branch that has not run cannot be sent");
      }
      write(record.field(i));
    }
    DataRecord document = record.document();
    return write(document == null ? Empty.NONE : document);
  }

  private Output opaque(Opaque value) {
    if (value instanceof Descending descending) {
      return around(Tag.DESCENDING, descending.key());
    } else if (value instanceof PathValue path) {
      tag(Tag.PATH).writeString(path.text());
      return out;
    }
    throw new GiveUp(value.show() + " cannot be sent");
  }

  /** The Parquet types of a row, or no bytes if it has none that matter. */
  private byte[] schema(Keys.Layout layout) {
    Keys.Schema schema = layout.schema();
    try {
      byte[] bytes =
          needsSchemas && schema != null ? ParquetProvider.encodeSchema(schema) : new byte[0];
      if (bytes == null) {
        throw new GiveUp("the types of a Parquet map or of GeoParquet cannot be sent");
      }
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes what YAML has said of a collection, if anything, ahead of the collection itself. */
  private void marks(Value collection) {
    CollectionMarks marks = CollectionMarks.of(collection);
    if (marks == null) {
      return;
    }
    tag(Tag.MARKS).writeString(marks.tag());
    number(out, marks.keys().size());
    new TreeMap<>(marks.keys())
        .forEach(
            (key, mark) -> {
              out.writeString(key);
              mark(out, mark);
            });
    number(out, marks.leaves().size());
    for (Object place :
        marks.leaves().keySet().stream().sorted(Comparator.comparing(Object::toString)).toList()) {
      CollectionMarks.Leaf leaf = Objects.requireNonNull(marks.leaves().get(place));
      write(place instanceof Integer index ? new IntValue(index) : new StringValue((String) place));
      out.writeString(leaf.tag());
      out.writeString(leaf.text());
      write(leaf.value());
    }
  }

  private Output around(Tag tag, Value content) {
    tag(tag);
    return write(content);
  }

  @SuppressWarnings("EnumOrdinal") // Both ends run the same jar.
  private Output tag(Tag tag) {
    out.writeByte(tag.ordinal());
    return out;
  }

  private static Output number(Output to, long value) {
    to.writeVarLong(value, false);
    return to;
  }

  private static Output bytes(Output to, byte[] bytes) {
    number(to, bytes.length).writeBytes(bytes);
    return to;
  }

  private static void names(Output to, List<String> names) {
    number(to, names.size());
    names.forEach(to::writeString);
  }
}

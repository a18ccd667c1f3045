package dev.hqlbook.spark.wire;

import com.esotericsoftware.kryo.io.Input;
import dev.hqlbook.format.data.JsonString;
import dev.hqlbook.format.parquet.ParquetProvider;
import dev.hqlbook.io.fs.PathValue;
import dev.hqlbook.time.SavedDates;
import dev.hqlbook.time.TimePattern;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.MapValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Descending;
import dev.hqlbook.value.storage.Keys;
import dev.hqlbook.value.storage.TableRows;
import dev.hqlbook.value.text.DatedNotation;
import dev.hqlbook.value.text.Notation;
import dev.hqlbook.value.text.Provenance;
import dev.hqlbook.value.text.ScalarMark;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Decodes what a {@link ValueWriter} has encoded. One thread may use it. */
public final class ValueReader {
  private static final Tag[] TAGS = Tag.values();

  private final TypeTable types;
  private final Input in = new Input();

  /** Records of one shape get one {@link Keys} again, on which their speed depends. */
  private final Map<ByteBuffer, Keys> shapes = new HashMap<>();

  private final Map<String, SavedDates> datePatterns = new HashMap<>();
  private final List<Keys> received = new ArrayList<>();

  public ValueReader(TypeTable types) {
    this.types = types;
  }

  /** Kryo changes the bytes while it reads a string, so no other thread may be reading them. */
  public Value decode(byte[] bytes) {
    in.setBuffer(bytes);
    received.clear();
    return read();
  }

  private Value read() {
    return switch (TAGS[in.readByte()]) {
      case NONE -> Empty.NONE;
      case NULL -> Empty.NULL;
      case UNIT -> Empty.UNIT;
      case TRUE -> BoolValue.TRUE;
      case FALSE -> BoolValue.FALSE;
      case INT -> new IntValue(number());
      case FLOAT -> new FloatValue(in.readDouble());
      case DECIMAL -> new DecimalValue(number(), count());
      case LONG_DECIMAL -> new DecimalValue(new BigDecimal(new BigInteger(bytes()), count()));
      case STRING -> string(StringValue.Origin.PLAIN);
      case JSON_STRING -> JsonString.of(bytes());
      case FORMATTED -> string(StringValue.Origin.FORMATTED);
      case CELL -> string(Notation.valueOf(in.readString()));
      case DATED_CELL -> string(new DatedNotation(Notation.valueOf(in.readString()), dates()));
      case MARKED -> string(mark());
      case MARKED_KEY -> string(new ScalarMark.OfKey(mark()));
      case BYTES -> new BytesValue(bytes());
      case DATE -> new TimeValue.DateValue(LocalDate.ofInstant(instant(), ZoneOffset.UTC));
      case DATE_TIME ->
          new TimeValue.DateTimeValue(LocalDateTime.ofInstant(instant(), ZoneOffset.UTC));
      case INSTANT -> new TimeValue.InstantValue(instant());
      case DURATION -> new TimeValue.DurationValue(Duration.ofSeconds(number(), number()));
      case SOME -> new Some(read());
      case OK -> new ResultValue(true, read());
      case ERR -> new ResultValue(false, read());
      case LIST -> new ListValue(all());
      case TABLE -> new ListValue(new TableRows<>(names(in), all()));
      case TOTALS -> new ListValue(new Totals(all()));
      case MARKS -> marked();
      case SET -> SetValue.of(all());
      case MAP -> map();
      case DATA -> data();
      case RECORD -> record();
      case DESCENDING -> new Descending(read());
      case PATH -> new PathValue(in.readString());
    };
  }

  private Value string(Provenance origin) {
    return new StringValue(in.readString(), origin);
  }

  private ScalarMark mark() {
    return new ScalarMark(in.readString(), in.readBoolean());
  }

  private Value marked() {
    String tag = in.readString();
    Map<String, ScalarMark> keys = new HashMap<>();
    for (int i = count(); i > 0; i--) {
      keys.put(in.readString(), mark());
    }
    Map<Object, CollectionMarks.Leaf> leaves = new HashMap<>();
    for (int i = count(); i > 0; i--) {
      Value place = read();
      leaves.put(
          place instanceof IntValue index
              ? (Object) (int) index.value()
              : ((StringValue) place).value(),
          new CollectionMarks.Leaf(in.readString(), in.readString(), read()));
    }
    CollectionMarks marks = new CollectionMarks(tag, keys, leaves);
    Value collection = read();
    return collection instanceof Mapping map
        ? map.marked(marks)
        : marks.on(((ListValue) collection).items());
  }

  private SavedDates dates() {
    String pattern = in.readString();
    return pattern == null
        ? SavedDates.UNSTATED
        : datePatterns.computeIfAbsent(pattern, text -> new SavedDates(TimePattern.compile(text)));
  }

  private Instant instant() {
    return Instant.ofEpochSecond(number(), number());
  }

  private List<Value> all() {
    return Arrays.asList(values(count()));
  }

  private Value[] values(int count) {
    Value[] values = new Value[count];
    for (int i = 0; i < count; i++) {
      values[i] = read();
    }
    return values;
  }

  private Value data() {
    int known = count();
    Keys keys = known < 0 ? shape() : received.get(known);
    return new DataRecord(keys, values(keys.size()));
  }

  private Keys shape() {
    if (shapes.size() == ValueWriter.MOST_CACHED) {
      shapes.clear();
    }
    byte[] shape = bytes();
    Keys keys = shapes.computeIfAbsent(ByteBuffer.wrap(shape), first -> keysOf(new Input(shape)));
    if (received.size() < ValueWriter.SHARED_SHAPES) {
      received.add(keys);
    }
    return keys;
  }

  private static Keys keysOf(Input shape) {
    List<String> given = names(shape);
    boolean fixed = shape.readBoolean();
    Map<String, Boolean> fields = new HashMap<>();
    names(shape).forEach(name -> fields.put(name, shape.readBoolean()));
    byte[] schema = shape.readBytes((int) shape.readVarLong(false));
    try {
      return Keys.of(
          given,
          new Keys.Layout(
              fixed, fields, schema.length == 0 ? null : ParquetProvider.decodeSchema(schema)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Value map() {
    Mapping.Flavor flavor = Mapping.Flavor.valueOf(in.readString());
    boolean fixed = in.readBoolean();
    Map<Key, Value> entries = MapValue.newEntries(flavor);
    for (int i = count(); i > 0; i--) {
      entries.put(new Key(read()), read());
    }
    MapValue map = new MapValue(flavor, entries);
    return fixed ? map.fixedAsGiven(UnaryOperator.identity()) : map;
  }

  private Value record() {
    TypeDef def = types.get(count());
    Value[] fields = values(def.fields().size());
    return read() instanceof DataRecord document
        ? RecordValue.open(def, fields, document)
        : RecordValue.of(def, fields);
  }

  private long number() {
    return in.readVarLong(false);
  }

  private int count() {
    return (int) number();
  }

  private byte[] bytes() {
    return in.readBytes(count());
  }

  private static List<String> names(Input from) {
    List<String> names = new ArrayList<>();
    for (long i = from.readVarLong(false); i > 0; i--) {
      names.add(from.readString().intern());
    }
    return names;
  }
}

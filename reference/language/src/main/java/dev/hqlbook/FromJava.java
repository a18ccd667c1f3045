package dev.hqlbook;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.MapValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.TimeValue.InstantValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Fault;
import dev.hqlbook.value.convert.Rules;
import dev.hqlbook.value.convert.TypedReader;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Copies a binding out of plain Java, by the table in {@code book/start/embedding.md}. The copy is
 * then read as the parameter's type, as a document would be.
 */
final class FromJava {
  /** Also what stops a collection that holds itself. */
  private static final int DEEPEST = 1000;

  private final String name;

  /** How many maps so far could not be Data, for a key that is no string or a map like that. */
  private int typedMaps;

  private FromJava(String name) {
    this.name = name;
  }

  /** The value of the parameter {@code name}, or an IllegalArgumentException that says why not. */
  static Value read(String name, Type type, @Nullable Object given, Rules rules) {
    FromJava binding = new FromJava(name);
    try {
      Value copy = binding.copy(given, 0);
      List<Fault> faults = new ArrayList<>();
      Value typed = new TypedReader(type).read(copy, rules, faults);
      if (typed == null) {
        throw binding.refusal(Fault.describe(faults));
      }
      return typed;
    } catch (Failure failure) {
      throw binding.refusal(failure.getMessage());
    }
  }

  private Value copy(@Nullable Object given, int depth) {
    if (depth > DEEPEST) {
      throw refusal("it nests more than " + DEEPEST + " deep");
    } else if (given == null) {
      return Empty.NULL;
    } else if (given instanceof CharSequence || given instanceof Character) {
      return new StringValue(given.toString());
    } else if (given instanceof Enum<?> constant) {
      return new StringValue(constant.name());
    } else if (given instanceof Boolean truth) {
      return truth ? BoolValue.TRUE : BoolValue.FALSE;
    } else if (given instanceof Number number) {
      return number(number);
    } else if (given instanceof byte[] octets) {
      return new BytesValue(octets.clone());
    } else if (given instanceof Temporal || given instanceof Duration) {
      return time(given);
    } else if (given instanceof Optional<?> optional) {
      return copy(optional.orElse(null), depth + 1);
    } else if (given instanceof Collection<?> collection) {
      List<Value> items = new ArrayList<>(collection.size());
      collection.forEach(item -> items.add(copy(item, depth + 1)));
      return new ListValue(items);
    } else if (given instanceof Map<?, ?> map) {
      return mapping(map, depth + 1);
    } else if (given instanceof Record record) {
      return mapping(components(record), depth + 1);
    }
    throw foreign(given);
  }

  private Value number(Number number) {
    Value value;
    if (number instanceof Long
        || number instanceof Integer
        || number instanceof Short
        || number instanceof Byte
        || (number instanceof BigInteger whole && whole.bitLength() < Long.SIZE)) {
      value = new IntValue(number.longValue());
    } else if (number instanceof BigInteger whole) {
      value = DecimalValue.inRange(new BigDecimal(whole));
    } else if (number instanceof BigDecimal exact) {
      value = DecimalValue.inRange(exact);
    } else if (number instanceof Double || number instanceof Float) {
      // By way of its digits, so that 0.1f stays 0.1.
      double near = number instanceof Double same ? same : Double.parseDouble(number.toString());
      value = Double.isFinite(near) ? new FloatValue(near) : null;
    } else {
      throw foreign(number);
    }
    if (value == null) {
      throw refusal(number + " is out of range");
    }
    return value;
  }

  private Value time(Object given) {
    Value value;
    if (given instanceof LocalDate date) {
      value = DateValue.inRange(date);
    } else if (given instanceof LocalDateTime time) {
      value = DateTimeValue.inRange(time);
    } else if (given instanceof Instant
        || given instanceof OffsetDateTime
        || given instanceof ZonedDateTime) {
      value = InstantValue.inRange(Instant.from((Temporal) given));
    } else if (given instanceof Duration duration) {
      value = new DurationValue(duration);
    } else {
      throw foreign(given);
    }
    if (value == null) {
      throw refusal(given + " is out of range");
    }
    return value;
  }

  private Value mapping(Map<?, ?> map, int depth) {
    int before = typedMaps;
    Map<Key, Value> entries = MapValue.newEntries(Mapping.Flavor.ORDERED_MAP);
    Map<String, Value> named = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Value key = copy(entry.getKey(), depth);
      Value item = copy(entry.getValue(), depth);
      if (entries.put(new Key(key), item) != null) {
        throw refusal("two keys of a map are both " + entry.getKey());
      } else if (key instanceof StringValue text) {
        named.put(text.value(), item);
      }
    }
    if (named.size() == entries.size() && typedMaps == before) {
      return DataRecord.of(named);
    }
    typedMaps++;
    return new MapValue(Mapping.Flavor.ORDERED_MAP, entries);
  }

  private Map<String, @Nullable Object> components(Record record) {
    Map<String, @Nullable Object> components = new LinkedHashMap<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      Method accessor = component.getAccessor();
      accessor.trySetAccessible();
      try {
        components.put(component.getName(), accessor.invoke(record));
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException("`" + name + "`: cannot call " + accessor, e);
      }
    }
    return components;
  }

  private IllegalArgumentException foreign(Object given) {
    return refusal("HQL has no value for a " + given.getClass().getTypeName());
  }

  private IllegalArgumentException refusal(String reason) {
    return new IllegalArgumentException("`" + name + "` cannot be bound: " + reason);
  }
}

package dev.hqlbook;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.TimeValue.InstantValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Copies results into plain Java, by the table in {@code book/start/embedding.md}. */
final class ToJava {
  private ToJava() {}

  /** Hands over the elements of a result, or the result itself if it has none. */
  static void each(Value result, Predicate<@Nullable Object> receiver) {
    Value value = Some.unwrap(result);
    if (value instanceof Elements elements) {
      Flow.of(elements).drain(element -> receiver.test(of(element)));
    } else if (!(value instanceof Empty)) {
      boolean unused = receiver.test(of(value));
    }
  }

  static @Nullable Object of(Value value) {
    Guard.poll();
    return switch (value.kind()) {
      case SCALAR -> scalar((Scalar) value);
      case ABSENT, UNIT -> null;
      case SOME -> of(Some.unwrap(value));
      case RESULT -> result((ResultValue) value);
      case LIST, SET, STREAM -> collection((Elements) value);
      case MAPPING -> withEntries(new LinkedHashMap<>(), (Mapping) value);
      case RECORD -> fields((RecordValue) value);
      // Whatever Java has no class for, such as a path, is what it would be in JSON.
      case FUNCTION, OPAQUE -> of(Data.of(value));
    };
  }

  private static Object scalar(Scalar scalar) {
    return switch (scalar.scalarKind()) {
      case STRING -> scalar.text();
      case INT -> ((IntValue) scalar).value();
      case DECIMAL -> ((DecimalValue) scalar).value();
      case FLOAT -> ((FloatValue) scalar).value();
      case BOOL -> ((BoolValue) scalar).value();
      case BYTES -> ((BytesValue) scalar).value().clone();
      case DATE -> ((DateValue) scalar).value();
      case DATE_TIME -> ((DateTimeValue) scalar).value();
      case INSTANT -> ((InstantValue) scalar).value();
      case DURATION -> ((DurationValue) scalar).value();
    };
  }

  private static Object result(ResultValue result) {
    return Collections.singletonMap(result.ok() ? "ok" : "err", of(result.content()));
  }

  private static Object collection(Elements elements) {
    if (elements instanceof Flow flow && !flow.isFinite()) {
      throw new Failure(
          Kind.INVALID_ARGUMENT, "a stream inside a result may never end, so it has no Java value");
    }
    List<@Nullable Object> items = new ArrayList<>();
    Flow.of(elements)
        .drain(
            element -> {
              Guard.requireElements(items.size() + 1L);
              return items.add(of(element));
            });
    return elements instanceof SetValue
        ? Collections.unmodifiableSet(new LinkedHashSet<>(items))
        : Collections.unmodifiableList(items);
  }

  private static Object fields(RecordValue record) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    List<TypeDef.Field> declared = record.def().fields();
    for (int i = 0; i < declared.size(); i++) {
      entries.put(declared.get(i).name(), of(record.field(i)));
    }
    return withEntries(entries, record.extras());
  }

  private static Object withEntries(Map<@Nullable Object, @Nullable Object> entries, Mapping more) {
    int expected = entries.size() + more.size();
    more.forEach((key, item) -> entries.put(of(key), of(item)));
    if (entries.size() < expected) {
      throw new Failure(Kind.INVALID_ARGUMENT, "two keys of this map are the same in Java");
    }
    return Collections.unmodifiableMap(entries);
  }
}

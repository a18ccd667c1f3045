package dev.hqlbook.library;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.List;

/**
 * Implements indexing, {@code x[i]}, and slicing, {@code x[a:b]}. They have no names, so the
 * catalog does not list them. See {@code book/language/collections.md}.
 */
public final class Indexing {
  private static final Family FAMILY = new Family("Positions");

  public static final Builtin INDEX =
      FAMILY.function(
          "index<T>(values: Seq<T>, position: Int): Option<T>",
          "The element or character at a position; a negative one counts from the end.",
          Indexing::index);

  public static final Builtin SLICE =
      FAMILY.function(
          "slice<T>(values: Seq<T>, start?: Int, end?: Int): Seq<T>",
          "The elements or characters from one position up to another.",
          Indexing::slice);

  public static final Builtin SLICE_STREAM =
      FAMILY.stage(
          "slice<T>(values: Stream<T>, start?: Int, end?: Int): Stream<T>",
          "The values of a stream from one position up to another.",
          Indexing::sliceStream);

  private Indexing() {}

  private static Value index(Call call) {
    return at(call.value(0), declared(call), call.integer(1));
  }

  /** {@code x[position]}. A string or Bytes inside Data cannot be indexed, so the type matters. */
  public static Value at(Value value, Type declared, long position) {
    if (value instanceof StringValue text && declared.isSubtypeOf(Types.STRING)) {
      long at = position < 0 ? position + text.length() : position;
      return at < 0 || at >= text.length() ? Empty.NONE : new Some(text.slice(at, at + 1));
    }
    if (value instanceof BytesValue bytes && declared.isSubtypeOf(Types.BYTES)) {
      byte[] octets = bytes.value();
      long at = position < 0 ? position + octets.length : position;
      return at < 0 || at >= octets.length
          ? Empty.NONE
          : new Some(new IntValue(Byte.toUnsignedInt(octets[(int) at])));
    }
    if (value == Empty.NULL) {
      return Empty.NONE;
    }
    Elements elements = list(value, "[" + position + "]");
    if (elements instanceof Flow flow && position >= 0 && position < Long.MAX_VALUE) {
      List<Value> one = flow.through(between(position, position + 1)).toList();
      return one.isEmpty() ? Empty.NONE : new Some(one.get(0));
    }
    List<Value> items = elements.toList();
    long at = position < 0 ? position + items.size() : position;
    return at < 0 || at >= items.size() ? Empty.NONE : new Some(items.get((int) at));
  }

  private static Value slice(Call call) {
    return slice(call.value(0), declared(call), start(call), end(call));
  }

  /** {@code x[range]}. */
  public static Value slice(Value value, Type declared, RecordValue range) {
    return slice(
        value,
        declared,
        Some.unwrap(range.field(0)) instanceof IntValue start ? start.value() : 0,
        Some.unwrap(range.field(1)) instanceof IntValue end ? end.value() : Long.MAX_VALUE);
  }

  private static Value slice(Value value, Type declared, long from, long to) {
    if (value instanceof StringValue text && declared.isSubtypeOf(Types.STRING)) {
      return text.slice(clamp(from, text.length()), clamp(to, text.length()));
    }
    if (value instanceof BytesValue bytes && declared.isSubtypeOf(Types.BYTES)) {
      return bytes.slice(from, to);
    }
    if (value == Empty.NULL) {
      return Empty.NULL;
    }
    List<Value> items = list(value, "[:]").toList();
    int start = clamp(from, items.size());
    return new ListValue(items.subList(start, Math.max(start, clamp(to, items.size()))));
  }

  private static long start(Call call) {
    return call.has(1) ? call.integer(1) : 0;
  }

  private static long end(Call call) {
    return call.has(2) ? call.integer(2) : Long.MAX_VALUE;
  }

  private static Stage sliceStream(Call call) {
    long start = start(call);
    long end = end(call);
    if (start < 0 || end < 0) {
      throw call.failure(
          Kind.INVALID_ARGUMENT,
          "a stream has no end to count from, so its bounds cannot be negative");
    }
    return between(start, end);
  }

  private static Stage between(long start, long end) {
    return next -> {
      long[] seen = {0};
      return start >= end
          ? Receiver.SATISFIED
          : value -> (seen[0]++ < start || next.accept(value)) && seen[0] < end;
    };
  }

  private static Type declared(Call call) {
    return call.site().argumentTypes().get(0);
  }

  private static Elements list(Value value, String what) {
    if (value instanceof Elements elements) {
      return elements;
    }
    throw Data.misshapen(what, "list", value);
  }

  private static int clamp(long position, int length) {
    return (int) Math.max(0, Math.min(length, position < 0 ? position + length : position));
  }
}

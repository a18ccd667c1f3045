package dev.hqlbook.library;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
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
    long position = call.integer(1);
    if (isString(call)) {
      StringValue text = call.text(0);
      long at = position < 0 ? position + text.length() : position;
      return at < 0 || at >= text.length() ? Empty.NONE : new Some(text.slice(at, at + 1));
    }
    if (call.value(0) == Empty.NULL) {
      return Empty.NONE;
    }
    Elements elements = list(call, "[" + position + "]");
    if (elements instanceof Flow flow && position >= 0 && position < Long.MAX_VALUE) {
      List<Value> one = flow.through(between(position, position + 1)).toList();
      return one.isEmpty() ? Empty.NONE : new Some(one.get(0));
    }
    List<Value> items = elements.toList();
    long at = position < 0 ? position + items.size() : position;
    return at < 0 || at >= items.size() ? Empty.NONE : new Some(items.get((int) at));
  }

  private static Value slice(Call call) {
    if (isString(call)) {
      int length = call.text(0).length();
      return call.text(0).slice(bound(call, 1, 0, length), bound(call, 2, length, length));
    }
    if (call.value(0) == Empty.NULL) {
      return Empty.NULL;
    }
    List<Value> items = list(call, "[:]").toList();
    int start = bound(call, 1, 0, items.size());
    int end = Math.max(start, bound(call, 2, items.size(), items.size()));
    return new ListValue(items.subList(start, end));
  }

  private static Stage sliceStream(Call call) {
    long start = call.has(1) ? call.integer(1) : 0;
    long end = call.has(2) ? call.integer(2) : Long.MAX_VALUE;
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

  /** Whether the receiver has the type String. A string inside Data cannot be indexed. */
  private static boolean isString(Call call) {
    return call.value(0) instanceof StringValue
        && call.site().argumentTypes().get(0).isSubtypeOf(Types.STRING);
  }

  private static Elements list(Call call, String what) {
    if (call.value(0) instanceof Elements elements) {
      return elements;
    }
    throw Data.misshapen(what, "list", call.value(0));
  }

  private static int bound(Call call, int parameter, int missing, int length) {
    long given = call.has(parameter) ? call.integer(parameter) : missing;
    return (int) Math.max(0, Math.min(length, given < 0 ? given + length : given));
  }
}

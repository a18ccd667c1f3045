package dev.hqlbook.builtin;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and validates arguments, for several families of built-ins. */
public final class CallArguments {
  private CallArguments() {}

  /** An argument that may not be negative. */
  public static long count(Call call, int parameter) {
    if (call.integer(parameter) < 0) {
      throw call.invalid(parameter, "a count cannot be negative");
    }
    return call.integer(parameter);
  }

  /** An argument that must be at least 1. */
  public static long size(Call call, int parameter) {
    if (call.integer(parameter) < 1) {
      throw call.invalid(parameter, "`" + call.site().name() + "` needs a size of at least 1");
    }
    return call.integer(parameter);
  }

  /** A step's input, if it is available. In a tee's branch, the input may still be arriving. */
  public static @Nullable Value input(Call call) {
    return call.has(0) ? call.value(0) : null;
  }

  /** The size of a collection, or -1 if only a pass over it can tell. */
  public static int knownSize(Call call, int parameter) {
    Value input = call.has(parameter) ? call.value(parameter) : null;
    if (input instanceof ListValue list) {
      return list.items().size();
    }
    return input instanceof SetValue set ? set.members().size() : -1;
  }

  /** Fails at the call if a collection that holds {@code size} elements may not take another. */
  public static void requireRoom(Call call, int size) {
    try {
      Guard.requireElements(size + 1L);
    } catch (Failure failure) {
      throw failure.at(call.site().span());
    }
  }

  /** A fold that holds every element, and gives what {@code result} makes of them. */
  public static Fold gathering(Call call, Function<List<Value>, Value> result) {
    List<Value> all = new ArrayList<>();
    return Fold.of(
        value -> {
          requireRoom(call, all.size());
          return all.add(value);
        },
        () -> result.apply(all));
  }
}

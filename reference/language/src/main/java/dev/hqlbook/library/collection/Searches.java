package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.StepFunction;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Equality;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.DataTimes;
import java.util.function.Predicate;

/**
 * Steps that count elements or look for one. Each stops as soon as it knows its answer. See {@code
 * book/language/aggregates.md}.
 */
public final class Searches {
  private Searches() {}

  public static Family family() {
    Family family = new Family("Counting and searching");
    family.fold("size<T>(values: Collection<T>): Int", "The number of elements.", Searches::size);
    family.fold("count<T>(values: Collection<T>): Int", "The same as `size`.", Searches::size);
    family
        .fold(
            "count<T>(values: Collection<T>, value: Like<T>): Int",
            "The number of elements that equal the value.",
            call -> new Count(equalTo(call.value(1))))
        .is(Builtin.Trait.COUNTS_REPEATS);
    family.fold(
        "approx_distinct<T>(values: Collection<T>): Int",
        "The number of different elements: exact up to 65,536, and beyond that an estimate, made"
            + " in bounded memory.",
        call -> new DistinctCounter());
    family.fold(
        "is_empty<T>(values: Collection<T>): Bool",
        "Whether there are no elements.",
        call -> seeking(value -> true, (value, at) -> BoolValue.FALSE, BoolValue.TRUE));
    family.fold(
        "contains<T>(values: Collection<T>, value: Like<T>): Bool",
        "Whether an element equals the value.",
        Searches::contains);
    family.fold(
        "any<T>(values: Collection<T>, by: T -> Bool): Bool",
        "Whether the function is true for some element.",
        call -> any(new StepFunction(call, 1)::test));
    family.fold(
        "all<T>(values: Collection<T>, by: T -> Bool): Bool",
        "Whether the function is true for every element.",
        call -> all(new StepFunction(call, 1)));
    family.fold(
        "first<T>(values: Seq<T>): Option<T>",
        "The first element, if there is one.",
        call -> find(value -> true));
    family.fold(
        "last<T>(values: Seq<T>): Option<T>", "The last element, if there is one.", Searches::last);
    family.fold(
        "one<T>(values: Seq<T>): T",
        "The only element. It fails unless there is exactly one.",
        Searches::one);
    family.fold(
        "find<T>(values: Seq<T>, by: T -> Bool): Option<T>",
        "The first element for which the function is true.",
        call -> find(new StepFunction(call, 1)::test));
    family.fold(
        "position<T>(values: Seq<T>, by: T -> Bool): Option<Int>",
        "The position, from 0, of the first element for which the function is true.",
        call ->
            seeking(
                new StepFunction(call, 1)::test,
                (value, at) -> new Some(new IntValue(at)),
                Empty.NONE));
    family.markAll(Builtin.Trait.RESUMABLE, "size", "count", "any", "all", "find", "last");
    return family;
  }

  /** The answer once an element is found. */
  private interface Found {
    Value answer(Value element, long position);
  }

  private static Fold seeking(Predicate<Value> wanted, Found found, Value otherwise) {
    Value[] answer = {otherwise};
    long[] position = {0};
    return Fold.of(
        value -> {
          if (wanted.test(value)) {
            answer[0] = found.answer(value, position[0]);
            return false;
          }
          position[0]++;
          return true;
        },
        () -> answer[0]);
  }

  private static Fold any(Predicate<Value> wanted) {
    return seeking(wanted, (value, at) -> BoolValue.TRUE, BoolValue.FALSE);
  }

  private static Fold all(StepFunction by) {
    return seeking(value -> !by.test(value), (value, at) -> BoolValue.FALSE, BoolValue.TRUE);
  }

  private static Fold find(Predicate<Value> wanted) {
    return seeking(wanted, (value, at) -> new Some(value), Empty.NONE);
  }

  private static Fold contains(Call call) {
    Value wanted = call.value(1);
    if (!(CallArguments.input(call) instanceof SetValue set)) {
      return any(equalTo(wanted));
    }
    boolean found = set.contains(wanted);
    if (!found && !set.members().isEmpty()) {
      DataTimes.requireAlike(set.members().iterator().next().value(), wanted);
    }
    return Fold.known(BoolValue.of(found));
  }

  private static Predicate<Value> equalTo(Value wanted) {
    return value -> {
      DataTimes.requireAlike(value, wanted);
      return Equality.equal(value, wanted);
    };
  }

  private static Fold size(Call call) {
    int size = CallArguments.knownSize(call, 0);
    return size < 0 ? Count.ofAll() : Fold.known(new IntValue(size));
  }

  private static Fold one(Call call) {
    Value[] last = {Empty.NONE};
    long[] count = {0};
    return Fold.of(
        value -> {
          last[0] = value;
          count[0]++;
          return true;
        },
        () -> {
          if (count[0] != 1) {
            throw call.failure(
                Kind.INVALID_ARGUMENT, "`one` needs exactly one element, not " + count[0]);
          }
          return last[0];
        });
  }

  private static Fold last(Call call) {
    if (CallArguments.input(call) instanceof ListValue list && !list.items().isEmpty()) {
      return Fold.known(new Some(list.items().get(list.items().size() - 1)));
    }
    return Reductions.folding(Empty.NONE, (before, value) -> new Some(value));
  }
}

package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.ElementPosition;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.StepFunction;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.HashSet;
import java.util.Set;

/**
 * Steps that map or filter one element at a time, and keep their input's kind of collection. See
 * {@code book/language/steps.md}.
 */
public final class Transforms {
  private static final String[] EVERY_SHAPE = {"List", "Seq", "Set", "Collection", "Stream"};

  private Transforms() {}

  public static Family family() {
    Family family = new Family("Transforming and selecting");
    family
        .stage(
            "map<T, U>(values: $<T>, by: T -> U): $<U>",
            "The function of each element. A mapped set drops duplicates.",
            call -> next -> map(new StepFunction(call, 1), next))
        .over(EVERY_SHAPE)
        .is(Builtin.Trait.MAY_MERGE);
    family
        .stage(
            "filter<T>(values: $<T>, by: T -> Bool): $<T>",
            "The elements for which the function is true.",
            call -> next -> filter(new StepFunction(call, 1), next))
        .over(EVERY_SHAPE);
    family
        .stage(
            "somes<T>(values: $<Option<T>>): $<T>",
            "The contents of the Options that have one.",
            call ->
                next ->
                    value -> {
                      Value content = Some.contentOf(value);
                      return content == null || next.accept(content);
                    })
        .over(EVERY_SHAPE);
    family
        .stage(
            "oks<T, E>(values: $<Result<T, E>>): $<T>",
            "The contents of the Results that are `ok`.",
            call -> side(true))
        .over(EVERY_SHAPE);
    family
        .stage(
            "errs<T, E>(values: $<Result<T, E>>): $<E>",
            "The contents of the Results that are `err`.",
            call -> side(false))
        .over(EVERY_SHAPE);
    family
        .stage(
            "distinct<T>(values: $<T>): $<T>",
            "The first of each group of equal elements.",
            call -> next -> distinct(call, next))
        .over("List", "Seq")
        .is(Builtin.Trait.DROPS_REPEATS);
    family.stage(
        "finite<T>(values: Stream<T>): Seq<T>",
        "A stream as a Seq that ends when the input does, so that `size`, `sum`, `count_by` and"
            + " the other whole-input steps accept it.",
        call -> Stage.UNCHANGED);
    family.markAll(Builtin.Trait.RESUMABLE, "map", "filter", "somes", "oks", "errs", "distinct");
    family
        .stage(
            "retry<T, U, E>(values: $<T>, operation: T -> Result<U, E>, attempts: Int,"
                + " when?: E -> Bool): $<Result<U, E>>",
            "The last Result of calling the operation on each element until it gives `ok`, `when`"
                + " refuses the error, or `attempts` calls have been made. It never waits.",
            Transforms::retry)
        .over(EVERY_SHAPE)
        .is(Builtin.Trait.MAY_MERGE);
    family
        .stage(
            "partition<T, K>(values: $<T>, by: T -> K): $<T>",
            "The same values in the same order. It only states a key, and never calls `by`; to"
                + " split values, use `group` or `fork`.",
            call -> Stage.UNCHANGED)
        .over("List", "Seq", "Stream");
    return family;
  }

  private static Receiver map(StepFunction by, Receiver next) {
    return value -> {
      Value mapped = by.applyOrRecover(value);
      return mapped == null || next.accept(mapped);
    };
  }

  private static Receiver filter(StepFunction by, Receiver next) {
    return value -> by.applyOrRecover(value) != BoolValue.TRUE || next.accept(value);
  }

  /** See {@code book/language/operations.md}. */
  private static Stage retry(Call call) {
    long attempts = call.integer(2);
    if (attempts < 1) {
      throw call.invalid(2, "`attempts` is at least 1");
    }
    return next -> {
      ElementPosition position = new ElementPosition(call, 0);
      return value -> {
        position.advance();
        ResultValue result;
        long made = 0;
        try {
          do {
            result = (ResultValue) position.call(call.function(1), value);
          } while (!result.ok()
              && ++made < attempts
              && isWorthRetrying(call, position, result, value));
        } catch (Failure failure) {
          call.run().recover(failure);
          return true;
        }
        return next.accept(result);
      };
    };
  }

  private static boolean isWorthRetrying(
      Call call, ElementPosition position, ResultValue failed, Value element) {
    try {
      return !call.has(3) || call.function(3).call(failed.content()) == BoolValue.TRUE;
    } catch (Failure failure) {
      throw position.blame(failure, element);
    }
  }

  private static Stage side(boolean ok) {
    return next ->
        value -> {
          ResultValue result = (ResultValue) value;
          return result.ok() != ok || next.accept(result.content());
        };
  }

  private static Receiver distinct(Call call, Receiver next) {
    Set<Key> seen = new HashSet<>();
    return value -> {
      if (!seen.add(new Key(value))) {
        return true;
      }
      CallArguments.requireRoom(call, seen.size() - 1);
      return next.accept(value);
    };
  }
}

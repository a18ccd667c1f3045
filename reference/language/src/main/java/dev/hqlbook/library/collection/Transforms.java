package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.StepFunction;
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

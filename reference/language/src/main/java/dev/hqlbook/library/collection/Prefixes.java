package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.StepFunction;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.List;

/**
 * Steps that take or drop the first elements of their input. See {@code book/language/steps.md}.
 */
public final class Prefixes {
  private Prefixes() {}

  public static Family family() {
    Family family = new Family("Taking and dropping");
    String take = "The first `n` elements, or all of them if there are fewer.";
    family.stage("take<T>(values: $<T>, n: Int): $<T>", take, Prefixes::take).over("List", "Seq");
    family.stage("take<T>(values: Stream<T>, n: Int): List<T>", take, Prefixes::take);
    family.fold(
        "take<T : Orderable>(values: Collection<T>, n: Int): List<T>",
        "The `n` least members of a set, in order.",
        call -> afterSorting(call, take(call)));
    String takeWhile = "The elements before the first for which the function is false.";
    family
        .stage("take_while<T>(values: $<T>, by: T -> Bool): $<T>", takeWhile, Prefixes::takeWhile)
        .over("List", "Seq");
    family.stage(
        "take_while<T>(values: Stream<T>, by: T -> Bool): List<T>", takeWhile, Prefixes::takeWhile);
    family.fold(
        "take_while<T : Orderable>(values: Collection<T>, by: T -> Bool): List<T>",
        "The same for the members of a set, sorted first.",
        call -> afterSorting(call, takeWhile(call)));
    family
        .stage("drop<T>(values: $<T>, n: Int): $<T>", "All but the first `n`.", Prefixes::drop)
        .over("List", "Seq", "Stream");
    family
        .stage(
            "drop_while<T>(values: $<T>, by: T -> Bool): $<T>",
            "The elements from the first for which the function is false.",
            Prefixes::dropWhile)
        .over("List", "Seq");
    return family;
  }

  private static Stage take(Call call) {
    long count = CallArguments.count(call, 1);
    return next -> {
      long[] left = {count};
      return count == 0 ? Receiver.SATISFIED : value -> next.accept(value) && --left[0] > 0;
    };
  }

  private static Stage takeWhile(Call call) {
    return next -> {
      StepFunction by = new StepFunction(call, 1);
      return value -> by.test(value) && next.accept(value);
    };
  }

  private static Stage drop(Call call) {
    long count = CallArguments.count(call, 1);
    return new Stage() {
      @Override
      public Receiver into(Receiver next) {
        long[] seen = {0};
        return value -> seen[0]++ < count || next.accept(value);
      }

      /** Shares the rest of a list, so that eating one from the front is linear. */
      @Override
      public List<Value> over(Elements input) {
        return input instanceof ListValue list
            ? list.items().subList((int) Math.min(count, list.items().size()), list.items().size())
            : Stage.super.over(input);
      }
    };
  }

  private static Stage dropWhile(Call call) {
    return next -> {
      StepFunction by = new StepFunction(call, 1);
      boolean[] dropping = {true};
      return value -> {
        dropping[0] = dropping[0] && by.test(value);
        return dropping[0] || next.accept(value);
      };
    };
  }

  private static Fold afterSorting(Call call, Stage stage) {
    return CallArguments.gathering(
        call, all -> new ListValue(Flow.of(Sorting.ascending(all)).through(stage).toList()));
  }
}

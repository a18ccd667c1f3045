package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.StepFunction;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Descending;
import dev.hqlbook.value.operator.Ordering;
import dev.hqlbook.value.operator.RankSort;
import dev.hqlbook.value.operator.SortKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Steps that sort elements, or pick the least or greatest. See {@code book/language/ordering.md}.
 */
public final class Sorting {
  private static final Comparator<Ranked> BY_KEY = (a, b) -> SortKeys.compare(a.key, b.key);

  private Sorting() {}

  /** An element with what it is ordered by, and its position for ties. */
  private record Ranked(Value key, long position, Value element) {}

  public static Family family() {
    Family family = new Family("Ordering");
    sort(family, "<T : Sortable>", "", "The elements in ascending order.", Sorting::sort);
    sort(
        family,
        "<T, K : SortKey>",
        ", by: T -> K",
        "The elements in ascending order of a key. Ties keep their order, and absent keys come"
            + " first. A list as a key compares member by member, and `desc` reverses a key.",
        Sorting::sortByKey);
    sort(
        family,
        "<T>",
        ", by: (T, T) -> Ordering",
        "The elements in the order that a comparison gives. Ties keep their order.",
        Sorting::sortByComparison);
    family
        .fold(
            "reverse<T>(values: $<T>): $<T>",
            "The elements from last to first.",
            call -> CallArguments.gathering(call, Sorting::reversed))
        .over("List", "Seq");
    extremes(family, "min", "least", -1);
    extremes(family, "max", "greatest", 1);
    family.fold(
        "top_k<T : Sortable>(values: Collection<T>, k: Int): List<T>",
        "The `k` greatest elements, greatest first. It holds only `k` at a time.",
        call -> top(call, SortKeys.forExtremes()::rank));
    family.fold(
        "top_k<T, K : SortKey>(values: Collection<T>, k: Int, by: T -> K): List<T>",
        "The `k` elements with the greatest keys, greatest first. Ties keep their order.",
        call -> top(call, extremeKey(call, 2)));
    family.function(
        "desc<K : SortKey>(key: K): SortKey",
        "The key in descending order, for `sort` and the other steps that order by a key.",
        call -> new Descending(call.value(0)));
    family.function(
        "compare<T : Orderable>(a: T, b: T): Ordering",
        "Whether `a` is `Less` than `b`, `Equal` to it or `Greater`.",
        call -> Ordering.of(Order.compare(call.value(0), call.value(1))));
    family.function(
        "then(first: Ordering, second: Ordering): Ordering",
        "The first Ordering, or the second if the first is `Equal`.",
        call -> call.value(call.value(0) == Ordering.EQUAL ? 1 : 0));
    family.constant("Less: Ordering", "The first value comes before the second.", Ordering.LESS);
    family.constant("Equal: Ordering", "Neither value comes first.", Ordering.EQUAL);
    family.constant(
        "Greater: Ordering", "The first value comes after the second.", Ordering.GREATER);
    family.markAll(Builtin.Trait.RESUMABLE, "min", "min_by", "max", "max_by");
    return family;
  }

  private static void sort(
      Family family, String variables, String by, String description, Builtin.Folding body) {
    family
        .fold("sort" + variables + "(values: $<T>" + by + "): $<T>", description, body)
        .over("List", "Seq");
    family.fold(
        "sort" + variables + "(values: Collection<T>" + by + "): List<T>", description, body);
  }

  /** Declares one end of the order: {@code sign} is that of a comparison which a new best wins. */
  private static void extremes(Family family, String name, String word, int sign) {
    family.fold(
        name + "<T : Sortable>(values: Collection<T>): Option<T>",
        "The "
            + word
            + " element, or `none` if there are no elements. What is absent is passed over.",
        call -> best(SortKeys.forExtremes()::rank, sign));
    family.function(
        name + "<T : Orderable>(a: T, b: T): T",
        "The " + word + " of two values; the first if they are equal.",
        call -> call.value(wins(call.value(1), call.value(0), sign) ? 1 : 0));
    family.fold(
        name + "_by<T, K : SortKey>(values: Collection<T>, by: T -> K): Option<T>",
        "The first element with the " + word + " key. One whose key is absent is passed over.",
        call -> best(extremeKey(call, 1), sign));
    family.fold(
        name + "_by<T>(values: Collection<T>, by: (T, T) -> Ordering): Option<T>",
        "The first of the " + word + " elements by a comparison.",
        call -> bestByComparison(new StepFunction(call, 1), sign));
  }

  static ListValue ascending(List<Value> all) {
    SortKeys keys = SortKeys.forSorting();
    List<Value> ranks = new ArrayList<>(all.size());
    all.forEach(value -> ranks.add(keys.rank(value)));
    return new ListValue(RankSort.sorted(all, ranks));
  }

  private static Fold sort(Call call) {
    return CallArguments.gathering(call, Sorting::ascending);
  }

  private static Fold sortByKey(Call call) {
    return new SortByKey(call, () -> UnaryOperator.identity());
  }

  private static Fold sortByComparison(Call call) {
    FunctionValue by = call.function(1);
    return CallArguments.gathering(
        call,
        all -> {
          sortInPlace(all, (a, b) -> ((Ordering) by.call(a, b)).sign(), call, 1);
          return new ListValue(all);
        });
  }

  /** Sorts stably by an order that the call's argument at {@code parameter} decides. */
  public static <T> void sortInPlace(List<T> all, Comparator<T> order, Call call, int parameter) {
    try {
      all.sort(polling(order));
    } catch (IllegalArgumentException contradiction) {
      throw call.invalid(parameter, "this comparison contradicts itself, so it gives no order");
    }
  }

  private static Value reversed(List<Value> all) {
    Collections.reverse(all);
    return new ListValue(all);
  }

  private static boolean wins(Value challenger, Value holder, int sign) {
    return Integer.signum(SortKeys.compare(challenger, holder)) == sign;
  }

  private static UnaryOperator<Value> extremeKey(Call call, int parameter) {
    StepFunction by = new StepFunction(call, parameter);
    SortKeys keys = SortKeys.forExtremes();
    return element -> by.rank(keys, element);
  }

  private static Fold best(UnaryOperator<Value> keyOf, int sign) {
    return new Fold() {
      private Value best = Empty.NONE;
      private @Nullable Value bestKey;

      @Override
      public boolean accept(Value value) {
        Value key = keyOf.apply(value);
        if (!SortKeys.isGap(key) && (bestKey == null || wins(key, bestKey, sign))) {
          best = new Some(value);
          bestKey = key;
        }
        return true;
      }

      @Override
      public Value result() {
        return best;
      }
    };
  }

  private static Fold bestByComparison(StepFunction by, int sign) {
    return Reductions.fromFirst(
        by,
        (best, value) -> ((Ordering) by.apply(value, best, value)).sign() == sign ? value : best);
  }

  private static Fold top(Call call, UnaryOperator<Value> keyOf) {
    long count = CallArguments.count(call, 1);
    Comparator<Ranked> bestFirst = BY_KEY.reversed().thenComparingLong(Ranked::position);
    PriorityQueue<Ranked> kept = new PriorityQueue<>(bestFirst.reversed());
    long[] position = {0};
    return Fold.of(
        value -> {
          Ranked ranked = new Ranked(keyOf.apply(value), position[0]++, value);
          if (kept.size() < count) {
            CallArguments.requireRoom(call, kept.size());
            kept.add(ranked);
          } else if (count > 0 && BY_KEY.compare(ranked, kept.element()) > 0) {
            kept.remove();
            kept.add(ranked);
          }
          return true;
        },
        () -> inOrder(new ArrayList<>(kept), bestFirst));
  }

  private static ListValue inOrder(List<Ranked> all, Comparator<Ranked> order) {
    Order.sort(all, polling(order));
    List<Value> elements = new ArrayList<>(all.size());
    for (Ranked ranked : all) {
      elements.add(ranked.element);
    }
    return new ListValue(elements);
  }

  private static <T> Comparator<T> polling(Comparator<T> order) {
    return (a, b) -> {
      Guard.poll();
      return order.compare(a, b);
    };
  }
}

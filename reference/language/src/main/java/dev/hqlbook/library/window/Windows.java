package dev.hqlbook.library.window;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallSite;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.IntValue;
import java.util.HashSet;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Declares {@code over} and the functions of a Window. See {@code book/language/windows.md}. */
public final class Windows {
  private Windows() {}

  public static Family family() {
    Family family = new Family("Window functions");
    family
        .fold(
            "over<T, K, O : SortKey, U>(values: Seq<T>, *, by?: T -> K, order: T -> O,"
                + " into: (T, Window<T>) -> U): List<U>",
            "A result for each row, in input order, from the row and its Window: the rows with the"
                + " same `by`, sorted by `order`.",
            call -> new Over(call, true))
        .refinedBy(Windows::keepWindowInside);
    family
        .fold(
            "over<T, K, U>(values: Seq<T>, *, by?: T -> K, order: (T, T) -> Ordering,"
                + " into: (T, Window<T>) -> U): List<U>",
            "The same, with each partition in the order that a comparison gives.",
            call -> new Over(call, false))
        .refinedBy(Windows::keepWindowInside);
    number(family, "row_number", "The row's place in its partition, from 1.", w -> w.index() + 1);
    number(
        family, "rank", "The row's rank, from 1. Ties share one, and leave a gap.", Window::rank);
    number(family, "dense_rank", "The row's rank, with no gap after a tie.", Window::denseRank);
    family.function(
        "lag<T>(window: Window<T>, n: Int = 1): Option<T>",
        "The row `n` before this one in its partition.",
        call -> window(call).neighbour(-count(call, 1, "n")));
    family.function(
        "lead<T>(window: Window<T>, n: Int = 1): Option<T>",
        "The row `n` after this one in its partition.",
        call -> window(call).neighbour(count(call, 1, "n")));
    family
        .function(
            "running<T>(window: Window<T>): List<T>",
            "The partition's rows up to and including this one.",
            call -> window(call).prefix(window(call).index() + 1))
        .is(Builtin.Trait.GIVES_PREFIX);
    family.function(
        "rows<T>(window: Window<T>, before: Int, after: Int): List<T>",
        "This row with up to `before` earlier rows and `after` later ones.",
        call -> window(call).around(count(call, 1, "before"), count(call, 2, "after")));
    family
        .function(
            "whole<T>(window: Window<T>): List<T>",
            "All the rows of the partition, in order.",
            call -> window(call).prefix(window(call).partition().size()))
        .is(Builtin.Trait.GIVES_PREFIX);
    return family;
  }

  private static void number(
      Family family, String name, String description, ToIntFunction<Window> number) {
    family.function(
        name + "<T>(window: Window<T>): Int",
        description,
        call -> new IntValue(number.applyAsInt(window(call))));
  }

  private static Window window(Call call) {
    return (Window) call.value(0);
  }

  private static long count(Call call, int parameter, String name) {
    long count = call.integer(parameter);
    if (count < 0) {
      throw call.failure(
          Kind.INVALID_ARGUMENT,
          "`" + call.site().name() + "` takes `" + name + "` of 0 or more, not " + count);
    }
    return count;
  }

  private static Type keepWindowInside(CallSite site) {
    Type given = site.result().parts().get(0);
    if (holdsWindow(given, new HashSet<>())) {
      throw site.mismatch(
          "`over`'s `into` gives "
              + given
              + ": a window is a view of its partition during the call and does not leave it",
          site.span());
    }
    return site.result();
  }

  /** Looks through type arguments, the fields of records and the members of unions. */
  private static boolean holdsWindow(Type type, Set<TypeDef> seen) {
    return type.mentions(
        part ->
            part instanceof Type.Named named
                && seen.add(named.def())
                && (named.is(Types.WINDOW)
                    || named.def().fields().stream().anyMatch(f -> holdsWindow(f.type(), seen))
                    || named.def().members().stream().anyMatch(m -> holdsWindow(m, seen))));
  }
}

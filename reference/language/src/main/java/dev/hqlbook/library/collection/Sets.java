package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.SetValue;
import java.util.LinkedHashSet;
import java.util.Set;

/** Built-ins that make and combine sets. See {@code book/language/collections.md}. */
public final class Sets {
  private Sets() {}

  public static Family family() {
    Family family = new Family("Sets");
    family
        .stage(
            "Set<T>(values: Collection<T>): Set<T>",
            "The different elements, each where it was first seen.",
            call -> Stage.UNCHANGED)
        .is(Builtin.Trait.DROPS_REPEATS);
    family.function(
        "union<T>(values: Set<T>, others: Set<T>): Set<T>",
        "The members of the first set, then the new ones of the second.",
        call -> set(call, 0).union(set(call, 1)));
    family.function(
        "intersection<T>(values: Set<T>, others: Set<T>): Set<T>",
        "The members of the first set that the second has too.",
        call -> set(call, 0).intersection(set(call, 1)));
    family.function(
        "difference<T>(values: Set<T>, others: Set<T>): Set<T>",
        "The members of the first set that the second lacks.",
        call -> set(call, 0).difference(set(call, 1)));
    family.fold(
        "union_all<T>(values: Collection<Set<T>>): Set<T>",
        "The union of all the sets.",
        call -> {
          Set<Key> all = new LinkedHashSet<>();
          return Fold.of(
              value -> {
                all.addAll(((SetValue) value).members());
                Guard.requireElements(all.size());
                return true;
              },
              () -> new SetValue(all));
        });
    return family;
  }

  private static SetValue set(Call call, int parameter) {
    return (SetValue) call.value(parameter);
  }
}

package dev.hqlbook.library.window;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Value;
import java.util.List;

/**
 * Declares the type Window, and its functions that share a name with a collection's. They stand
 * apart from {@link Windows} because every program that says {@code size} or {@code first} loads
 * them. See {@code book/language/windows.md}.
 */
public final class Partitions {
  private Partitions() {}

  public static Family family() {
    Family family = new Family("A window's partition");
    family.type(Types.WINDOW);
    family.function(
        "first<T>(window: Window<T>): T", "The partition's first row.", call -> rows(call).get(0));
    family.function(
        "last<T>(window: Window<T>): T",
        "The partition's last row.",
        call -> rows(call).get(rows(call).size() - 1));
    Builtin.Plain size = call -> new IntValue(rows(call).size());
    family.function(
        "size<T>(window: Window<T>): Int", "The number of rows in the partition.", size);
    family.function("count<T>(window: Window<T>): Int", "The same as `size`.", size);
    family.markAll(Builtin.Trait.UNLISTED, "first", "last", "size", "count");
    return family;
  }

  private static List<Value> rows(Call call) {
    return ((Window) call.value(0)).partition();
  }
}

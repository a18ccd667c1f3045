package dev.hqlbook.value;

import java.util.List;

/**
 * A list, a set, a lazy Seq or a stream. Its {@link #kind} says which. See {@code
 * book/language/collections.md}.
 */
public non-sealed interface Elements extends Value {
  /** The columns that {@code Table} gave it, which an empty table has too; else none. */
  default List<String> columns() {
    return List.of();
  }

  /** All the values, which the caller must not change. */
  List<Value> toList();
}

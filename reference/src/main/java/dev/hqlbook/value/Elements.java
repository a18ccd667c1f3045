package dev.hqlbook.value;

import java.util.ArrayList;
import java.util.List;

/** A collection or a stream: anything that gives values one after another. */
public sealed interface Elements extends Value permits ListValue, SetValue, Flow {
  /** Starts a new pass over the values. */
  Cursor open();

  /** Gives each value to {@code receiver} until it has had enough, and then ends it. */
  default void drain(Receiver receiver) {
    Flow.of(this).drain(receiver);
  }

  /** The columns that {@code Table} gave it, which an empty table has too; else none. */
  default List<String> columns() {
    return List.of();
  }

  /** All the values, which the caller must not change. */
  default List<Value> toList() {
    List<Value> all = new ArrayList<>();
    drain(Receiver.appendingTo(all));
    return all;
  }
}

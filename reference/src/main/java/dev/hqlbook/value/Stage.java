package dev.hqlbook.value;

import java.util.List;

/** A step that works on one value at a time, the same over a list, a stream or a tee branch. */
public interface Stage {
  /** Passes each value on. Its receiver is not {@code next} itself, which would be ended twice. */
  Stage UNCHANGED = next -> value -> next.accept(value);

  /** Begins a pass. Whatever the step counts or holds belongs to the receiver that this returns. */
  Receiver into(Receiver next);

  /** The columns of all that it gives, if it makes a table; else none. */
  default List<String> columns() {
    return List.of();
  }

  /** What one pass makes of a collection. A stage may know a shorter way. */
  default List<Value> over(Elements input) {
    return Flow.of(input).through(this).toList();
  }
}

package dev.hqlbook.stream;

import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Value;
import java.util.List;

/**
 * A step that transforms one value at a time. It works alike on a list, a stream and a tee branch.
 * See {@code book/language/steps.md}.
 */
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

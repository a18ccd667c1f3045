package dev.hqlbook.eval;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.json.ValueExcerpt;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Value;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Adds a function's name and the values of its variables to a failure that propagates out of it.
 * See {@code book/language/diagnostics.md}.
 */
final class FrameNotes {
  private FrameNotes() {}

  static Failure leaving(Failure failure, Routine routine, Value[] frame) {
    if (!failure.has(Note.BINDINGS)) {
      Map<String, Value> bound = new TreeMap<>(Order::compareText);
      for (Variable variable : routine.slots()) {
        Value value = frame[variable.slot()];
        if (value != null && variable.isWritten() && !(value instanceof Pending)) {
          bound.put(variable.name(), value);
        }
      }
      StringJoiner shown = new StringJoiner(", ");
      bound.forEach((name, value) -> shown.add(name + " = " + ValueExcerpt.of(value)));
      if (!bound.isEmpty()) {
        failure.with(Note.BINDINGS, shown.toString());
      }
    }
    return routine.name() == null ? failure : failure.leaving(routine.name());
  }
}

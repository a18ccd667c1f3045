package dev.hqlbook.eval;

import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.DataTimes;
import org.jspecify.annotations.Nullable;

/** Reads the operands of one comparison in a short function, where one of them is a time. */
final class TimeOperands {
  private record Reading(StringValue text, Scalar.Kind beside, Value time) {}

  private final String operator;

  /** The text is mostly a literal, so it is parsed once. Threads may race to replace this. */
  private @Nullable Reading last;

  TimeOperands(String operator) {
    this.operator = operator;
  }

  /** The operand as the kind of time that the other is, if it is one. */
  Value beside(Value operand, Value other) {
    if (!(Some.unwrap(other) instanceof TimeValue time)) {
      return operand;
    }
    Value value = Some.unwrap(operand);
    if (!(value instanceof StringValue text)) {
      return DataTimes.beside(value, time, operator);
    }
    Reading known = last;
    if (known == null || !known.text.equals(text) || known.beside != time.scalarKind()) {
      known = new Reading(text, time.scalarKind(), DataTimes.beside(text, time, operator));
      last = known;
    }
    return known.time;
  }
}

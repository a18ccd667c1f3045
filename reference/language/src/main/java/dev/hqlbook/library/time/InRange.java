package dev.hqlbook.library.time;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.Value;
import java.time.DateTimeException;

/** The body of a built-in whose result may be out of range, which then fails under its name. */
record InRange(Builtin.Plain body) implements Builtin.Plain {
  @Override
  public Value apply(Call call) {
    try {
      return body.apply(call);
    } catch (DateTimeException | ArithmeticException outOfRange) {
      String name = call.site().name();
      throw TimeValue.outOfRange(name.substring(name.lastIndexOf('.') + 1));
    }
  }
}

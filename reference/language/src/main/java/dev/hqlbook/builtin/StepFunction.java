package dev.hqlbook.builtin;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.SortKeys;
import org.jspecify.annotations.Nullable;

/** A step's function during one pass, called once for each element. */
public final class StepFunction {
  private final Run run;
  private final FunctionValue function;
  private final ElementPosition position;

  public StepFunction(Call call, int parameter) {
    this.run = call.run();
    this.function = call.function(parameter);
    this.position = new ElementPosition(call, 0);
  }

  /** The function of the next element. */
  public Value apply(Value element) {
    position.advance();
    return position.call(function, element);
  }

  /** The function of two values, on behalf of the next element. */
  public Value apply(Value first, Value second, Value element) {
    position.advance();
    return position.call(function, first, second, element);
  }

  /** Counts an element that the function is not called for. */
  public void skip() {
    position.advance();
  }

  public boolean test(Value element) {
    return apply(element) == BoolValue.TRUE;
  }

  /** As {@link #apply}, but null for an element whose failure the run goes on past. */
  public @Nullable Value applyOrRecover(Value element) {
    try {
      return apply(element);
    } catch (Failure failure) {
      run.recover(failure);
      return null;
    }
  }

  /** The rank among {@code keys} of the next element's key. */
  public Value rank(SortKeys keys, Value element) {
    Value key = apply(element);
    try {
      return keys.rank(key);
    } catch (Failure failure) {
      throw blame(failure, element);
    }
  }

  /** Names the current element in the failure. */
  public Failure blame(Failure failure, Value element) {
    return position.blame(failure, element);
  }
}

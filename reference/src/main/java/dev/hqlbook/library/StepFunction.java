package dev.hqlbook.library;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/** A step's function during one pass, called once for each element. */
final class StepFunction {
  private final Run run;
  private final FunctionValue function;
  private final Position position;
  private @Nullable Value firstKey;

  StepFunction(Call call, int parameter) {
    this.run = call.run();
    this.function = call.function(parameter);
    this.position = new Position(call, 0);
  }

  /** The function of the next element. */
  Value apply(Value element) {
    position.advance();
    return position.call(function, element);
  }

  /** The function of two values, on behalf of the next element. */
  Value apply(Value first, Value second, Value element) {
    position.advance();
    return position.call(function, first, second, element);
  }

  /** Counts an element that the function is not called for. */
  void skip() {
    position.advance();
  }

  boolean test(Value element) {
    return apply(element) == BoolValue.TRUE;
  }

  /** As {@link #apply}, but null for an element whose failure the run goes on past. */
  @Nullable Value applyOrRecover(Value element) {
    try {
      return apply(element);
    } catch (Failure failure) {
      run.recover(failure);
      return null;
    }
  }

  /**
   * The next element's sort key. Each is compared with the first, so that a key of another kind
   * fails here, at its own element, whatever order a sort would have met it in.
   */
  Value sortKey(Value element) {
    Value key = Some.unwrap(apply(element));
    if (!Some.isAbsent(key)) {
      firstKey = firstKey == null ? key : firstKey;
      try {
        Order.compare(firstKey, key);
      } catch (Failure failure) {
        throw blame(failure, element);
      }
    }
    return key;
  }

  /** Names the current element in the failure. */
  Failure blame(Failure failure, Value element) {
    return position.blame(failure, element);
  }
}

package dev.hqlbook.builtin;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.json.ValueExcerpt;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.Value;

/** Counts the elements in one pass of a step, so that a failure can name the current element. */
public final class ElementPosition {
  private final Call call;
  private final int parameter;
  private long position;

  /** For a pass over the elements of this parameter. */
  public ElementPosition(Call call, int parameter) {
    this.call = call;
    this.parameter = parameter;
  }

  public void advance() {
    position++;
  }

  /** Makes the element at this position, from 1, the current one. */
  public void moveTo(long other) {
    position = other;
  }

  /** The function of the current element. */
  public Value call(FunctionValue function, Value element) {
    try {
      return function.call(element);
    } catch (Failure failure) {
      throw blame(failure, element);
    }
  }

  /** The function of two values, on behalf of the current element. */
  public Value call(FunctionValue function, Value first, Value second, Value element) {
    try {
      return function.call(first, second);
    } catch (Failure failure) {
      throw blame(failure, element);
    }
  }

  /** Names the current element in the failure, unless an inner step has named its own. */
  public Failure blame(Failure failure, Value element) {
    if (!failure.has(Note.ELEMENT)) {
      String where = ValueExcerpt.of(element) + ", position " + position;
      failure.with(Note.ELEMENT, () -> where + ofSize() + " in `" + call.site().name() + "`");
    }
    return failure.at(call.site().span());
  }

  private String ofSize() {
    long size = CallArguments.knownSize(call, parameter);
    size = size < 0 && parameter == 0 ? call.countedInput() : size;
    return size < 0 ? "" : " of " + size;
  }
}

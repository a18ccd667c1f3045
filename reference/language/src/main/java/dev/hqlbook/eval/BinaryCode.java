package dev.hqlbook.eval;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.syntax.Operator;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Equality;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import dev.hqlbook.value.operator.DataNumbers;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates arithmetic and comparisons. The span of a failure covers both operands. See {@code
 * book/language/numbers.md} and {@code book/language/logic.md}.
 */
record BinaryCode(Typed.Binary binary, Code left, Code right, @Nullable TimeOperands times)
    implements Code {
  @Override
  public Value run(Value[] frame) {
    Value a = left.run(frame);
    Value b = right.run(frame);
    try {
      if (times != null
          && !(Some.unwrap(a) instanceof StringValue && Some.unwrap(b) instanceof StringValue)) {
        // The left is read twice, since a date is midnight if the right has a time of day.
        a = times.beside(a, b);
        b = times.beside(b, a);
        a = times.beside(a, b);
      }
      return apply(binary.operator(), a, b);
    } catch (Failure failure) {
      throw failure.at(binary.span());
    }
  }

  private static Value apply(Operator operator, Value a, Value b) {
    return switch (operator) {
      case ADD -> Arithmetic.ADD.apply(a, b);
      case SUBTRACT -> Arithmetic.SUBTRACT.apply(a, b);
      case MULTIPLY -> Arithmetic.MULTIPLY.apply(a, b);
      case DIVIDE -> Arithmetic.DIVIDE.apply(a, b);
      case REMAINDER -> Arithmetic.REMAINDER.apply(a, b);
      case EQUAL -> BoolValue.of(Equality.equal(a, b));
      case NOT_EQUAL -> BoolValue.of(!Equality.equal(a, b));
      default -> BoolValue.of(isOrdered(operator, a, b));
    };
  }

  /** Evaluates an ordering comparison, which is false if either operand is absent or empty. */
  private static boolean isOrdered(Operator operator, Value a, Value b) {
    if (DataNumbers.isAbsent(a) || DataNumbers.isAbsent(b)) {
      return false;
    }
    int order = Order.compare(a, b);
    return switch (operator) {
      case LESS -> order < 0;
      case AT_MOST -> order <= 0;
      case GREATER -> order > 0;
      default -> order >= 0;
    };
  }
}

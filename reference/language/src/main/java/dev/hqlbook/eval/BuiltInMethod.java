package dev.hqlbook.eval;

import dev.hqlbook.library.Indexing;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Equality;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Arithmetic;
import dev.hqlbook.value.operator.Ordering;

/**
 * The function of an operator's trait for a built-in type, such as {@code rem} in {@code 7.rem(3)}.
 * See {@code book/language/operator-traits.md}.
 */
record BuiltInMethod(Trait trait, Type self, Type.Function type) implements FunctionValue {
  @Override
  public Value call(Value a, Value b) {
    return switch (trait.name()) {
      case "Add" -> Arithmetic.ADD.apply(a, b);
      case "Sub" -> Arithmetic.SUBTRACT.apply(a, b);
      case "Mul" -> Arithmetic.MULTIPLY.apply(a, b);
      case "Div" -> Arithmetic.DIVIDE.apply(a, b);
      case "Rem" -> Arithmetic.REMAINDER.apply(a, b);
      case "Eq" -> BoolValue.of(Equality.equal(a, b));
      case "Ord" -> Ordering.of(Order.compare(a, b));
      case "Index" -> Indexing.at(a, self, ((IntValue) b).value());
      case "Slice" -> Indexing.slice(a, self, (RecordValue) b);
      default -> throw new IllegalStateException("no built-in type implements " + trait);
    };
  }

  @Override
  public Value call(Value argument) {
    throw new IllegalStateException("an operator takes two values");
  }

  @Override
  public Value callWith(Value... arguments) {
    return call(arguments[0], arguments[1]);
  }

  @Override
  public String name() {
    return trait.name();
  }
}

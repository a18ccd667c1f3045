package dev.hqlbook.check.shortform;

import dev.hqlbook.check.pipeline.ExpressionChecker;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedPattern;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Empty;
import java.util.ArrayList;
import java.util.List;

/**
 * Lifts an operation over any of its operands: if one of them is {@code none}, so is the result.
 */
final class Unwrapping {
  private record Operand(Typed option, TypedPattern pattern) {}

  private static final Typed NONE = new Typed.Constant(Empty.NONE, Types.option(Types.NEVER));

  private final ExpressionChecker checker;
  private final List<Operand> operands = new ArrayList<>();

  Unwrapping(ExpressionChecker checker) {
    this.checker = checker;
  }

  /** What the operation reads in the place of an operand, which is itself if it is no Option. */
  Typed content(Typed operand) {
    if (!Coercer.isOption(operand.type())) {
      return operand;
    }
    Type type = Types.withoutOption(operand.type());
    Variable content = checker.scope().block().declare("$content", type);
    TypedPattern pattern = new TypedPattern.Bind(content);
    for (Type left = operand.type(); !left.equals(type); left = left.parts().get(0)) {
      pattern = new TypedPattern.Present(pattern);
    }
    operands.add(new Operand(operand, pattern));
    return checker.read(content, new Span(Source.IMPLIED, 0, 0));
  }

  /** The operation, inside a match on each operand whose content it reads. */
  Typed around(Typed operation) {
    Typed result = operation;
    for (int i = operands.size() - 1; i >= 0; i--) {
      Typed present = Coercer.asOption(result);
      Variable rest = checker.scope().block().declare("_", Types.ANY);
      List<Typed.Arm> arms =
          List.of(
              new Typed.Arm(operands.get(i).pattern, null, present),
              new Typed.Arm(new TypedPattern.Bind(rest), null, NONE));
      result = new Typed.Match(operands.get(i).option, arms, present.type());
    }
    return result;
  }
}

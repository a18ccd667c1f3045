package dev.hqlbook.plan;

import dev.hqlbook.format.Bound;
import dev.hqlbook.syntax.Operator;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds the comparisons of a key with a constant that a route's filters begin with. A file that
 * knows the range of each column can then skip the stretches that pass none.
 */
final class Comparisons {
  /** {@code element.key operator constant}, where the constant may be computed. */
  record Comparison(String key, Operator operator, Typed constant) {
    Bound with(Scalar value) {
      return new Bound(
          key,
          value,
          operator == Operator.LESS || operator == Operator.AT_MOST,
          operator != Operator.LESS && operator != Operator.GREATER,
          operator == Operator.GREATER || operator == Operator.AT_LEAST);
    }
  }

  /** Each comparison, and the one that it is with its operands exchanged. */
  private static final Map<Operator, Operator> MIRRORS =
      Map.of(
          Operator.EQUAL, Operator.EQUAL,
          Operator.LESS, Operator.GREATER,
          Operator.GREATER, Operator.LESS,
          Operator.AT_MOST, Operator.AT_LEAST,
          Operator.AT_LEAST, Operator.AT_MOST);

  private Comparisons() {}

  /** Those before anything else is done with a document, since anything else might fail. */
  static List<Comparison> leading(Plan plan) {
    List<Comparison> found = new ArrayList<>();
    if (!Types.DATA.equals(Types.element(plan.read().type()))) {
      return found;
    }
    for (Route.Step step : plan.route().stages()) {
      String name = step.call().builtin().name();
      boolean passed =
          name.equals("finite")
              || (name.equals("filter")
                  && step.call().children().get(1) instanceof Typed.Function test
                  && test.children().size() == 1
                  && add(test.children().get(0), test.routine().slots().get(0), found));
      if (!passed) {
        break;
      }
    }
    return found;
  }

  /** Adds the comparisons that a condition begins with, and says whether they are all of it. */
  private static boolean add(Typed condition, Variable element, List<Comparison> found) {
    if (condition instanceof Typed.Choice and
        && and.whenFalse() instanceof Typed.Constant otherwise
        && otherwise.value() == BoolValue.FALSE) {
      return add(and.condition(), element, found) && add(and.whenTrue(), element, found);
    }
    if (!(condition instanceof Typed.Binary test && MIRRORS.containsKey(test.operator()))) {
      return false;
    }
    boolean mirrored = isConstant(test.left());
    Typed constant = mirrored ? test.left() : test.right();
    Operator operator = mirrored ? MIRRORS.get(test.operator()) : test.operator();
    return (mirrored ? test.right() : test.left()) instanceof Typed.Key key
        && key.receiver() instanceof Typed.Read read
        && read.variable().original().equals(element)
        && isConstant(constant)
        && found.add(new Comparison(key.key(), Objects.requireNonNull(operator), constant));
  }

  /** Whether it can be evaluated outside the filter. It is pure, as all of a route is. */
  private static boolean isConstant(Typed typed) {
    if (typed instanceof Typed.BuiltinCall || typed instanceof Typed.Binary) {
      return typed.children().stream().allMatch(Comparisons::isConstant);
    }
    return typed instanceof Typed.Read read
        ? read.variable().isGlobal()
        : typed instanceof Typed.Constant || typed instanceof Typed.Omitted;
  }
}

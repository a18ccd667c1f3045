package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;
import static dev.hqlbook.types.Types.ANY;
import static dev.hqlbook.types.Types.BOOL;
import static dev.hqlbook.types.Types.DECIMAL;
import static dev.hqlbook.types.Types.FLOAT;
import static dev.hqlbook.types.Types.INT;
import static dev.hqlbook.types.Types.NEVER;
import static dev.hqlbook.types.Types.STRING;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.Operator;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Comparability;
import dev.hqlbook.types.CoreTraits;
import dev.hqlbook.types.Instances;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Empty;
import java.util.List;

/**
 * Checks arithmetic, comparisons, the connectives and {@code given}. See {@code
 * book/language/numbers.md} and {@code book/language/logic.md}.
 */
final class Operators {
  private static final Typed TRUE = new Typed.Constant(BoolValue.TRUE, BOOL);
  private static final Typed FALSE = new Typed.Constant(BoolValue.FALSE, BOOL);
  static final Typed NONE = new Typed.Constant(Empty.NONE, Types.option(NEVER));

  private final Context context;

  Operators(Context context) {
    this.context = context;
  }

  Typed binary(Expr.Binary binary) {
    Operator operator = binary.operator();
    Typed left = context.expressions.check(binary.left(), ANY);
    if (operator == Operator.IMPLIES) {
      requireRule(left, binary.left().span());
      Typed right = context.expressions.checkInOwnScope(binary.right(), BOOL);
      requireRule(right, binary.right().span());
      return new Typed.Choice(left, right, TRUE, BOOL);
    }
    if (operator == Operator.AND || operator == Operator.OR) {
      left = asBool(operator.symbol(), left, binary.left());
      Typed right = context.expressions.checkInOwnScope(binary.right(), BOOL);
      right = asBool(operator.symbol(), right, binary.right());
      return operator == Operator.AND
          ? new Typed.Choice(left, right, FALSE, BOOL)
          : new Typed.Choice(left, TRUE, right, BOOL);
    }
    Typed right = context.expressions.check(binary.right(), ANY);
    return context.coercer.arithmetic(binary, left, right, (a, b) -> apply(binary, a, b));
  }

  private Typed apply(Expr.Binary binary, Typed left, Typed right) {
    Operator operator = binary.operator();
    Type a = left.type();
    Type b = right.type();
    Typed own = Instances.mayHaveOwn(a) ? context.traitCalls.operator(binary, left, right) : null;
    if (own != null) {
      return own;
    }
    Type type =
        switch (operator) {
          case ADD -> arithmetic(binary, a, b, "addition", "Add");
          case SUBTRACT -> arithmetic(binary, a, b, "subtraction", "Sub");
          case MULTIPLY -> arithmetic(binary, a, b, "multiplication", "Mul");
          case DIVIDE -> arithmetic(binary, a, b, "division", "Div");
          case REMAINDER -> arithmetic(binary, a, b, "remainder", "Rem");
          case EQUAL, NOT_EQUAL -> equality(a, b, binary.span());
          default -> order(operator, a, b, binary.span());
        };
    return new Typed.Binary(
        operator, left, right, context.coercer.readsTimes(a, b), type, binary.span());
  }

  Typed not(Expr.Not not) {
    Typed operand = context.expressions.check(not.operand(), BOOL);
    return new Typed.Choice(asBool("not", operand, not.operand()), FALSE, TRUE, BOOL);
  }

  Typed given(Expr.Given given, Type expected) {
    Expr otherwise = given.otherwise();
    Typed value =
        context.expressions.checkInOwnScope(
            given.value(), endsOpen(given) ? Types.withoutOption(expected) : expected);
    Typed condition = condition(given.condition());
    if (otherwise == null) {
      Typed present = asOption(value);
      return new Typed.Choice(condition, present, NONE, present.type());
    }
    Typed other = context.expressions.checkInOwnScope(otherwise, expected);
    if (endsOpen(given)) {
      value = asOption(value);
    }
    List<Typed> both = context.coercer.alike(List.of(value, other), given.span());
    value = both.get(0);
    other = both.get(1);
    String refusal = "`given` and `otherwise` give %s and %s, which have no common type";
    Type type = Literals.common(value.type(), other.type(), expected, refusal, otherwise.span());
    return new Typed.Choice(condition, value, other, type);
  }

  /** Whether the last {@code given} of a chain has no {@code otherwise}. */
  private static boolean endsOpen(Expr.Given given) {
    Expr otherwise = given.otherwise();
    return otherwise == null || (otherwise instanceof Expr.Given next && endsOpen(next));
  }

  /** The condition of a {@code given}, in an expression or in an arm. */
  Typed condition(Expr written) {
    Typed condition =
        context.coercer.condition(
            context.expressions.checkInOwnScope(written, BOOL), written.span());
    if (!condition.type().isSubtypeOf(BOOL)) {
      throw mismatch(
          "a `given` condition is a Bool, not %s; ".formatted(condition.type())
              + "an optional one says what absence means with `unwrap_or`",
          written.span());
    }
    return condition;
  }

  /** The value as an Option. A value that is already an Option is not wrapped again. */
  static Typed asOption(Typed value) {
    return Lift.overOption(value.type()) == Lift.OPTION ? value : new Typed.Wrap(value);
  }

  /** A contract's rule is a Bool, and so is each side of its {@code =>}. */
  static void requireRule(Typed condition, Span span) {
    if (!condition.type().isSubtypeOf(BOOL)) {
      throw mismatch("a rule is a Bool, not " + condition.type(), span);
    }
  }

  private Typed asBool(String operator, Typed value, Expr written) {
    Typed operand = context.coercer.condition(value, written.span());
    if (!operand.type().isSubtypeOf(BOOL)) {
      throw mismatch(
          "`%s` requires a Bool operand, not %s".formatted(operator, operand.type()),
          written.span());
    }
    return operand;
  }

  private static Type arithmetic(
      Expr.Binary binary, Type left, Type right, String operation, String trait) {
    Type a = Types.upperBound(left);
    Type b = Types.upperBound(right);
    if (a.equals(NEVER) || b.equals(NEVER)) {
      return NEVER;
    }
    boolean adds = binary.operator() == Operator.ADD;
    if (((a.equals(STRING) || a.equals(Types.BYTES)) && adds)
        || (a.equals(Types.DURATION) && (adds || binary.operator() == Operator.SUBTRACT))) {
      if (!b.equals(a)) {
        throw mismatch(
            "`%s` for %s takes %s, not %s".formatted(trait, a, a, right), binary.right().span());
      }
      return a;
    }
    if (isNumber(a) && a.equals(b)) {
      return a;
    }
    String needs = operation + " requires two Int, two Float or two Decimal operands";
    if (!isNumber(a)) {
      Failure failure =
          mismatch(
              needs + ", or two values of a type implementing `" + trait + "`, not " + left,
              binary.left().span());
      throw Types.isTime(a) && !a.equals(Types.DURATION)
          ? failure.with(Note.HELP, TypeErrors.TIME_ARITHMETIC)
          : failure;
    }
    refuseFloatWithDecimal(a, b, binary.right().span());
    if (!isNumber(b) || a.equals(FLOAT) || b.equals(FLOAT)) {
      throw mismatch(needs, binary.right().span());
    }
    return DECIMAL;
  }

  static Type equality(Type a, Type b, Span span) {
    if (Comparability.canEqual(a, b)) {
      return BOOL;
    }
    refuseFloatWithDecimal(a, b, span);
    if (Comparability.hasNoEquality(a) || Comparability.hasNoEquality(b)) {
      throw mismatch((Comparability.hasNoEquality(a) ? a : b) + " cannot be compared", span);
    }
    throw mismatch(
        isNumber(a)
                || a.equals(STRING)
                || a.equals(BOOL)
                || a.equals(Types.BYTES)
                || Types.isTime(a)
                || (Instances.mayHaveOwn(a) && !Instances.of(CoreTraits.EQ, a).isEmpty())
            ? "`Eq` for %s compares with %s, not %s".formatted(a, a, b)
            : a + " and " + b + " are never equal",
        span);
  }

  private static Type order(Operator operator, Type a, Type b, Span span) {
    if (Comparability.canOrder(a, b)) {
      return BOOL;
    }
    refuseFloatWithDecimal(a, b, span);
    throw mismatch(
        "`%s` requires two values of the same Orderable type, not %s and %s"
            .formatted(operator.symbol(), a, b),
        span);
  }

  private static void refuseFloatWithDecimal(Type a, Type b, Span span) {
    if ((a.equals(FLOAT) && b.equals(DECIMAL)) || (a.equals(DECIMAL) && b.equals(FLOAT))) {
      throw mismatch(
          "a Decimal and a Float do not mix: write `decimal(x)` to read the Float as a Decimal, "
              + "or `float(d)` to read the Decimal as a Float",
          span);
    }
  }

  private static boolean isNumber(Type type) {
    return type.equals(INT) || type.equals(FLOAT) || type.equals(DECIMAL);
  }
}

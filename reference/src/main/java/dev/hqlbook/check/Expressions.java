package dev.hqlbook.check;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.host.Guard;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sends each kind of expression to the part that checks it. The expected type is only advice, for
 * lambdas and literals, with Any where nothing is known; whoever expects it tests the outcome.
 */
final class Expressions {
  /** A type can double in size with each statement, so its size needs a limit of its own. */
  private static final int MAX_TYPE_SIZE = 10_000;

  /** No program can write this name, which stands for the input of a tee's step. */
  private static final String HOLE = "$input";

  private final Context context;
  private @Nullable Expr declaredValue;
  private Type declaredType = Types.ANY;

  Expressions(Context context) {
    this.context = context;
  }

  Typed check(Expr expression, Type expected) {
    Guard.poll();
    Typed typed = dispatch(expression, expected);
    if (size(typed.type(), MAX_TYPE_SIZE) > MAX_TYPE_SIZE) {
      String message = "a type has at most " + MAX_TYPE_SIZE + " parts";
      throw new Failure(Kind.LIMIT_EXCEEDED, message, expression.span());
    }
    return typed;
  }

  /** Checks what may not be evaluated, or not in its place: its tees' names end with it. */
  Typed apart(Expr expression, Type expected) {
    return context.within(context.scope.block(), () -> check(expression, expected));
  }

  /** Checks the whole value of something declared as {@code type}, which makes a read typed. */
  Typed declaredAs(Expr expression, Type type) {
    declaredValue = type.equals(Types.ANY) ? null : expression;
    declaredType = type;
    return check(expression, type);
  }

  /** The type that {@link #declaredAs} gave this very expression. Ask before checking its parts. */
  @SuppressWarnings("ReferenceEquality")
  @Nullable Type declaredFor(Expr expression) {
    return expression == declaredValue ? declaredType : null;
  }

  private Typed dispatch(Expr expression, Type expected) {
    if (expression instanceof Expr.Pipe pipe) {
      return context.calls.pipe(pipe, expected);
    } else if (expression instanceof Expr.Call call) {
      return context.calls.call(call, expected);
    } else if (expression instanceof Expr.Name name) {
      return new Names(context).value(name, expected);
    } else if (expression instanceof Expr.OperatorName operator) {
      return new Names(context).operator(operator, expected);
    } else if (expression instanceof Expr.Lambda lambda) {
      return new Functions(context).lambda(lambda, expected);
    } else if (expression instanceof Expr.Binary binary) {
      return new Operators(context).binary(binary);
    } else if (expression instanceof Expr.Not not) {
      return new Operators(context).not(not);
    } else if (expression instanceof Expr.Given given) {
      return new Operators(context).given(given, expected);
    } else if (expression instanceof Expr.Match match) {
      return new Matches(context).match(match, expected);
    } else if (expression instanceof Expr.Field field) {
      return new Access(context).field(field, expected);
    } else if (expression instanceof Expr.Index index) {
      return new Access(context).index(index);
    } else if (expression instanceof Expr.Slice slice) {
      return new Access(context).slice(slice);
    } else if (expression instanceof Expr.Tee tee) {
      return tee(tee);
    } else if (expression instanceof Expr.Hole hole) {
      return context.read(Objects.requireNonNull(context.scope.find(HOLE)), hole.span());
    }
    return new Literals(context).check(expression, expected);
  }

  private Typed tee(Expr.Tee tee) {
    Typed input = check(tee.input(), Types.ANY);
    Scope inside = context.scope.block();
    Variable hole = inside.declare(HOLE, input.type());
    Variable reached = hole;
    List<Step.Bind> branch = new ArrayList<>();
    for (Expr step : tee.branch()) {
      Typed value = context.within(inside, () -> check(step, Types.ANY));
      reached = inside.declare(HOLE, value.type());
      branch.add(new Step.Bind(reached, value, step.span()));
    }
    List<Typed.Export> nested = new ArrayList<>();
    for (String bound : inside.names()) {
      Variable inner = Objects.requireNonNull(inside.find(bound));
      Variable outer = context.scope.declare(bound, inner.type());
      outer.original = inner.original;
      nested.add(new Typed.Export(inner, outer));
    }
    Variable name = context.scope.declare(tee.name(), reached.type());
    name.teeName = true;
    return new Typed.Tee(input, hole, branch, name, nested, tee.span());
  }

  /** Counts the parts of a type, but stops soon after {@code most}. */
  private static int size(Type type, int most) {
    int size = 1;
    for (Type part : type.parts()) {
      size += size > most ? 0 : size(part, most - size);
    }
    return size;
  }
}

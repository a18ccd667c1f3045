package dev.hqlbook.check.pipeline;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.UseListener;
import dev.hqlbook.check.scope.Scope;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks a call with {@code _} among its arguments, as the lambda that makes the call or, in a
 * pipeline, as the call with the input in its hole. See {@code book/language/aliases.md}.
 */
public final class Holes {
  private final ExpressionChecker checker;
  private final Expr.Call call;

  /** Where the parts of the call that are evaluated once are checked and bound. */
  private final Scope outside;

  public Holes(ExpressionChecker checker, Expr.Call call) {
    this.checker = checker;
    this.call = call;
    this.outside = checker.scope().block();
  }

  public Typed function(Type expected) {
    List<Expr> parts = computedParts();
    Variable[] fixed = new Variable[parts.size()];
    for (int i = 0; i < fixed.length; i++) {
      int index = i;
      Expr part = parts.get(i);
      checker
          .standIns()
          .put(
              part,
              wanted -> {
                Typed value =
                    checker.within(outside.block(), () -> checker.checkAsWritten(part, wanted));
                fixed[index] = hold(value);
                return checker.read(fixed[index], part.span());
              });
    }
    try {
      Typed result = lambda(expected);
      for (int i = fixed.length - 1; i >= 0; i--) {
        result = fixed[i] == null ? result : let(fixed[i], result);
      }
      return result;
    } finally {
      parts.forEach(checker.standIns()::remove);
    }
  }

  /** Checks {@code input | call}. The input is evaluated first, as in any step. */
  public Typed step(Expr input, Type expected, @Nullable Type declared) {
    if (call.holes() > 1) {
      throw mismatch(
          "a step has one input, and this one has " + call.holes() + " holes", call.span());
    }
    Expr.Call filled = filled(List.of(input));
    Supplier<Typed> check =
        () ->
            declared == null
                ? checker.check(filled, expected)
                : checker.declaredAs(filled, declared);
    if (isInert(input) || Argument.isLiteral(input) || input instanceof Expr.Hole) {
      return check.get();
    }
    Variable held = hold(checker.check(input, Types.ANY));
    checker.standIns().put(input, wanted -> checker.read(held, input.span()));
    try {
      return let(held, check.get());
    } finally {
      checker.standIns().remove(input);
    }
  }

  private Variable hold(Typed value) {
    Variable variable = outside.declare("$argument", value.type());
    variable.setDefinition(value);
    return variable;
  }

  private static Typed let(Variable held, Typed body) {
    return new Typed.Let(held, Objects.requireNonNull(held.definition()), body);
  }

  /** The callee or its receiver, and the arguments, where evaluating them does any work. */
  private List<Expr> computedParts() {
    List<Expr> parts = new ArrayList<>();
    parts.add(call.callee() instanceof Expr.Field field ? field.receiver() : call.callee());
    call.arguments().forEach(argument -> parts.add(argument.value()));
    parts.removeIf(Holes::isInert);
    return parts;
  }

  private static boolean isInert(Expr part) {
    return part instanceof Expr.Name
        || part instanceof Expr.Lambda
        || part instanceof Expr.OperatorName
        || part instanceof Expr.IntLiteral
        || part instanceof Expr.StringLiteral;
  }

  private Typed lambda(Type expected) {
    List<Expr.LambdaParameter> parameters = new ArrayList<>();
    List<Expr> names = new ArrayList<>();
    for (Expr.Argument argument : call.arguments()) {
      if (argument.isHole()) {
        Span span = argument.value().span();
        String name = "$hole" + names.size();
        parameters.add(new Expr.LambdaParameter(name, null, span));
        names.add(new Expr.Name(name, List.of(), span));
      }
    }
    Expr.Lambda lambda = new Expr.Lambda(parameters, filled(names), call.span());
    Type wanted = expected;
    Type.Function function = expected instanceof Type.Function known ? known : null;
    if (function == null || function.parameters().stream().anyMatch(Holes::isUnknown)) {
      wanted = new Type.Function(askedOf(lambda), function == null ? Types.ANY : function.result());
    }
    return checker.lambda(lambda, wanted);
  }

  private static boolean isUnknown(Type type) {
    return type.mentions(Types.ANY::equals);
  }

  private Expr.Call filled(List<Expr> values) {
    List<Expr.Argument> arguments = new ArrayList<>();
    int next = 0;
    for (Expr.Argument argument : call.arguments()) {
      arguments.add(
          argument.isHole() ? new Expr.Argument(argument.name(), values.get(next++)) : argument);
    }
    return new Expr.Call(call.callee(), arguments, call.span());
  }

  /**
   * The types that the callee asks of the holes, with Any for what it leaves open. They are found
   * by checking the call with holes of type Never, which every parameter accepts.
   */
  private List<Type> askedOf(Expr.Lambda lambda) {
    List<Expr.LambdaParameter> holes = lambda.parameters();
    List<Type> types = new ArrayList<>(Collections.nCopies(holes.size(), Types.ANY));
    if (leavesOverloadOpen()) {
      return types;
    }
    if (checker.isOnTrial()) {
      // Each level of nested holes doubles the work.
      checker.arguments().countRecheck(call.span());
    }
    UseListener listener =
        (argument, declared, inference) -> {
          for (int i = 0; i < holes.size(); i++) {
            if (argument instanceof Typed.Read read
                && read.span().start() == holes.get(i).span().start()) {
              Type asked =
                  inference.solve(declared.is(Types.LIKE) ? declared.parts().get(0) : declared);
              types.set(i, asked.mentions(Types.NEVER::equals) ? Types.ANY : asked);
            }
          }
        };
    Type never = new Type.Function(Collections.nCopies(holes.size(), Types.NEVER), Types.ANY);
    checker.onTrial(listener, () -> checker.lambda(lambda, never));
    return types;
  }

  /** Whether the hole is the input of a built-in, and so would choose among its signatures. */
  private boolean leavesOverloadOpen() {
    if (!call.arguments().get(0).isHole()
        || !(checker.unqualified(call.callee()) instanceof Expr.Name name)
        || checker.function(name) != null) {
      return false;
    }
    int given = call.arguments().size();
    return checker.builtins(name.name()).stream()
            .filter(
                way ->
                    way.takes(given)
                        || (way.required() <= given && given <= way.parameters().size()))
            .count()
        > 1;
  }
}

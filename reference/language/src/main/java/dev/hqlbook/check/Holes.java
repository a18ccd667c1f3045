package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.overload.Application;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.check.scope.Scope;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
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
final class Holes {
  private final Context context;
  private final Expr.Call call;

  /** Where the parts of the call that are evaluated once are checked and bound. */
  private final Scope outside;

  Holes(Context context, Expr.Call call) {
    this.context = context;
    this.call = call;
    this.outside = context.scope.block();
  }

  Typed function(Type expected) {
    List<Expr> parts = computedParts();
    Variable[] fixed = new Variable[parts.size()];
    for (int i = 0; i < fixed.length; i++) {
      int index = i;
      Expr part = parts.get(i);
      context.expressions.standIns.put(
          part,
          wanted -> {
            Typed value =
                context.within(
                    outside.block(), () -> context.expressions.checkAsWritten(part, wanted));
            fixed[index] = hold(value);
            return context.read(fixed[index], part.span());
          });
    }
    try {
      Typed result = lambda(expected);
      for (int i = fixed.length - 1; i >= 0; i--) {
        result = fixed[i] == null ? result : let(fixed[i], result);
      }
      return result;
    } finally {
      parts.forEach(context.expressions.standIns::remove);
    }
  }

  /** Checks {@code input | call}. The input is evaluated first, as in any step. */
  Typed step(Expr input, Type expected, @Nullable Type declared) {
    if (call.holes() > 1) {
      throw mismatch(
          "a step has one input, and this one has " + call.holes() + " holes", call.span());
    }
    Expr.Call filled = filled(List.of(input));
    Supplier<Typed> check =
        () ->
            declared == null
                ? context.expressions.check(filled, expected)
                : context.expressions.declaredAs(filled, declared);
    if (isInert(input) || Calls.isLiteral(input) || input instanceof Expr.Hole) {
      return check.get();
    }
    Variable held = hold(context.expressions.check(input, Types.ANY));
    context.expressions.standIns.put(input, wanted -> context.read(held, input.span()));
    try {
      return let(held, check.get());
    } finally {
      context.expressions.standIns.remove(input);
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
    Type wanted = expected;
    Type.Function function = expected instanceof Type.Function known ? known : null;
    if (function == null || function.parameters().stream().anyMatch(Holes::isUnknown)) {
      wanted = new Type.Function(declaredTypes(), function == null ? Types.ANY : function.result());
    }
    return new Functions(context)
        .lambda(new Expr.Lambda(parameters, filled(names), call.span()), wanted);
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

  /** The types of the holes in the callee's only signature, with Any for what is not known. */
  private List<Type> declaredTypes() {
    Expr callee = context.calls.unqualified(call.callee());
    List<Argument> arguments = new ArrayList<>();
    List<Argument> holes = new ArrayList<>();
    for (Expr.Argument written : call.arguments()) {
      Argument argument = new Argument(written.name(), written.value());
      arguments.add(argument);
      if (written.isHole()) {
        holes.add(argument);
      }
    }
    List<Signature> signatures = signatures(callee, arguments);
    Span span = call.span();
    Expr.Name name = Calls.name(callee);
    CallRequest request =
        new CallRequest(CallRequest.Form.PLAIN, name, arguments, span, span, Types.ANY, null);
    List<Application> ways = new ArrayList<>();
    signatures.forEach(way -> ways.add(new Application(context.arguments, way, request)));
    if (ways.isEmpty() || ways.stream().noneMatch(Application::binds)) {
      // With holes of no type, checking the call itself says what is wrong with it.
      Type.Function never =
          new Type.Function(Collections.nCopies(holes.size(), Types.NEVER), Types.ANY);
      lambda(never);
    }
    ways.removeIf(way -> !way.binds());
    return ways.size() == 1
        ? ways.get(0).expectations(holes)
        : Collections.nCopies(holes.size(), Types.ANY);
  }

  /** The callee's signatures. A receiver that they take is put before the other arguments. */
  private List<Signature> signatures(Expr callee, List<Argument> arguments) {
    List<Overloads.Overload> overloads;
    Typed function;
    if (callee instanceof Expr.Name name) {
      Variable variable = context.callees.function(name);
      TypeDef def = context.callees.declaredType(name);
      if (variable != null) {
        Signature known = variable.signature();
        return List.of(known != null ? known : signatureOf(variable.type()));
      } else if (def != null) {
        return List.of(Signature.of(def));
      }
      variable = context.callees.variable(name);
      if (variable != null && variable.type() instanceof Type.Function) {
        return context.callees.rivals(name, variable);
      }
      overloads = context.overloads.named(name.name());
    } else if (callee instanceof Expr.Field field) {
      Typed receiver = context.arguments.check(field.receiver(), Types.ANY);
      function = MemberAccess.recordField(receiver, field.name());
      if (function != null && function.type() instanceof Type.Function) {
        return List.of(signatureOf(function.type()));
      }
      arguments.add(0, new Argument(field.receiver(), receiver));
      overloads = context.overloads.taking(field.name(), Types.withoutOption(receiver.type()));
    } else {
      function = context.arguments.check(callee, Types.ANY);
      return function.type() instanceof Type.Function
          ? List.of(signatureOf(function.type()))
          : List.of();
    }
    return overloads.stream().map(Overloads.Overload::signature).toList();
  }

  private static Signature signatureOf(Type function) {
    return Signature.of((Type.Function) Types.upperBound(function), List.of());
  }
}

package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.scope.NamingConvention;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.Header;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;

/** Checks {@code fn} declarations and lambdas. See {@code book/language/functions.md}. */
final class Functions {
  private final Context context;

  Functions(Context context) {
    this.context = context;
  }

  TypedStatement declare(Statement.Function written) {
    Statement.Function function = context.names.receivers().complete(written, context.names);
    Header header = function.header();
    Signature signature = context.types.signature(header, Signature.Callee.FUNCTION);
    // The name is bound first, so that the body may call it.
    Variable variable = bind(function, signature);
    variable.setSignature(signature);
    if (header.hasReceiver()) {
      context.names.receivers().add(variable);
    }
    Typed.Function value = unbound(function, signature);
    variable.setRoutine(value.routine());
    return new TypedStatement.Bind(variable, value, header.span());
  }

  /** Checks the body of a function. One of a trait or an impl binds no name. */
  Typed.Function unbound(Statement.Function function, Signature signature) {
    requireLazyResult(function, signature);
    context.functionName = function.header().name();
    try {
      Routine routine =
          context.types.withVariables(
              signature.typeParameters(),
              () -> context.within(context.scope.function(), () -> body(function, signature)));
      return new Typed.Function(routine, signature.type());
    } finally {
      context.functionName = "";
    }
  }

  private static void requireLazyResult(Statement.Function function, Signature signature) {
    Type result = signature.result();
    if (function.generator() && !result.is(Types.SEQ) && !result.is(Types.STREAM)) {
      throw mismatch(
          "a block that yields gives a Seq or a Stream, not " + result,
          function.header().result().span());
    }
  }

  private Variable bind(Statement.Function function, Signature signature) {
    Header header = function.header();
    String name = header.name();
    TypeDef constructed = context.names.types().get(name);
    if (constructed == null) {
      NamingConvention.check(name, "a function", function.span(), context::report);
      return context.scope.declare(name, signature.type());
    }
    if (Types.asSupertype(signature.result(), constructed) == null) {
      throw mismatch(
          "a function named `%s` constructs that type, not %s".formatted(name, signature.result()),
          header.result().span());
    }
    Variable variable = new Variable(name, signature.type(), Variable.GLOBAL);
    List<Variable> all = new ArrayList<>(List.of(variable));
    all.addAll(context.names.constructors().getOrDefault(constructed, List.of()));
    context.names.constructors().put(constructed, all);
    return variable;
  }

  private Routine body(Statement.Function function, Signature signature) {
    for (int i = 0; i < signature.parameters().size(); i++) {
      Header.Parameter written = function.header().parameters().get(i);
      parameter(written.name(), signature.parameters().get(i).received(), written.span());
    }
    List<TypedStatement> steps = new Statements(context).steps(function.body(), signature.result());
    return context.scope.frame.routine(signature.name(), steps, function.generator());
  }

  /** A parameter without a written type takes the one that {@code expected} gives it. */
  Typed lambda(Expr.Lambda lambda, Type expected) {
    List<Expr.LambdaParameter> written = lambda.parameters();
    Type.Function wanted = expected instanceof Type.Function function ? function : null;
    if (wanted != null && wanted.parameters().size() != written.size()) {
      throw mismatch(
          "a function of %s is needed here, and this one has %d"
              .formatted(TypeErrors.count(wanted.parameters().size(), "parameter"), written.size()),
          lambda.span());
    }
    return context.within(
        context.scope.function(),
        () -> {
          List<Type> parameters = new ArrayList<>();
          for (Expr.LambdaParameter parameter : written) {
            Type given = wanted == null ? Types.ANY : wanted.parameters().get(parameters.size());
            Type type = typeOf(parameter, given);
            parameter(parameter.name(), type, parameter.span());
            parameters.add(type);
          }
          Type result = wanted == null ? Types.ANY : wanted.result();
          Typed body =
              context.coercer.result(
                  context.expressions.check(lambda.body(), result), result, lambda.body().span());
          List<TypedStatement> steps = List.of(new TypedStatement.Evaluate(body, lambda.span()));
          return new Typed.Function(
              context.scope.frame.routine(null, steps, false),
              new Type.Function(parameters, body.type()));
        });
  }

  private Type typeOf(Expr.LambdaParameter parameter, Type given) {
    if (parameter.type() != null) {
      return context.types.resolve(parameter.type());
    }
    if (given.mentions(Types.ANY::equals)) {
      String name = parameter.name();
      throw mismatch(
          name.startsWith("$")
              ? "nothing here says what this function takes: write a lambda with typed parameters"
              : "nothing here says what `%s` is: write `(%s: Type) => …`".formatted(name, name),
          parameter.span());
    }
    return given;
  }

  private void parameter(String name, Type type, Span span) {
    if (context.scope.names().contains(name)) {
      throw mismatch("two parameters are named `" + name + "`", span);
    }
    context.scope.declare(name, type);
  }
}

package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.pipeline.Operations;
import dev.hqlbook.check.scope.NamingConvention;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.tree.OperationType;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks the statements that may stand in a block: bindings, values, yields and loops. See {@code
 * book/language/functions.md}.
 */
final class Statements {
  private final Context context;

  Statements(Context context) {
    this.context = context;
  }

  /** Checks the body of a function whose result is declared as {@code result}. */
  List<TypedStatement> steps(List<Statement> statements, Type result) {
    List<TypedStatement> steps = new ArrayList<>();
    for (Statement statement : statements) {
      steps.add(step(statement, result));
    }
    return steps;
  }

  TypedStatement step(Statement statement, Type result) {
    return switch (statement.kind()) {
      case EXPRESSION -> evaluate(((Statement.Expression) statement).value(), result);
      case BINDING -> bind((Statement.Binding) statement);
      case YIELD -> yieldOne((Statement.Yield) statement, result);
      case FOR -> loop((Statement.For) statement, result);
      case FUNCTION, ALIAS, TYPE_DECLARATION, TRAIT, IMPL, IMPORT, MODULE_HEADER, PRIVATE ->
          throw new IllegalStateException("the parser allows no declaration in a block");
    };
  }

  private TypedStatement evaluate(Expr value, Type result) {
    return new TypedStatement.Evaluate(
        declaredAs(context.functionName, result, value), value.span());
  }

  private TypedStatement bind(Statement.Binding binding) {
    NamingConvention.check(binding.name(), "a binding", binding.span(), context::report);
    OperationType operation = new Operations(context.pipelines).named(binding.type());
    if (operation != null) {
      return new Operations(context.pipelines).bind(binding, operation);
    }
    Type declared = binding.type() == null ? Types.ANY : context.types.resolve(binding.type());
    Typed value = declaredAs(binding.name(), declared, binding.value());
    Variable variable =
        context.scope.declare(binding.name(), binding.type() == null ? value.type() : declared);
    if (binding.type() == null && value instanceof Typed.Read alias) {
      variable.setSignature(alias.variable().original().signature());
    } else if (binding.value() instanceof Expr.Lambda lambda
        && variable.type() instanceof Type.Function type) {
      List<String> names = lambda.parameters().stream().map(Expr.LambdaParameter::name).toList();
      variable.setSignature(Signature.of(type, names));
      variable.setRoutine(((Typed.Function) value).routine());
    } else if (value instanceof Typed.Function function) {
      variable.setRoutine(function.routine());
    }
    if (variable.type() instanceof Type.Function && !variable.isGlobal()) {
      context.effects.noteLocal(variable, value);
    }
    return new TypedStatement.Bind(variable, value, binding.span());
  }

  /** Checks the value of something that has this name and is declared with this type. */
  Typed declaredAs(String name, Type declared, Expr expression) {
    Typed value = context.expressions.declaredAs(expression, declared);
    if (value.type().isSubtypeOf(declared)) {
      return value;
    }
    String message = "`%s` is declared %s but its value is %s";
    if (converts(value.type(), declared, Types.SET)) {
      message += "; a binding never converts, so construct it: `Set(…)`";
    } else if (value.type().is(Types.SEQ) && converts(value.type(), declared, Types.LIST)) {
      message += "; a binding never converts, so construct it: `List(…)`";
    }
    throw mismatch(message.formatted(name, declared, value.type()), expression.span());
  }

  private static boolean converts(Type actual, Type declared, TypeDef container) {
    Type.Named seq = Types.asSupertype(actual, Types.SEQ);
    return seq != null
        && declared.is(container)
        && container.of(seq.argument(0)).isSubtypeOf(declared);
  }

  private TypedStatement yieldOne(Statement.Yield statement, Type result) {
    Type element = ((Type.Named) result).argument(0);
    Typed value = context.expressions.check(statement.value(), element);
    if (!value.type().isSubtypeOf(element)) {
      throw mismatch(
          "`%s` yields %s, and this is %s".formatted(context.functionName, element, value.type()),
          statement.value().span());
    }
    return new TypedStatement.Yield(value, statement.span());
  }

  private TypedStatement loop(Statement.For loop, Type result) {
    Typed source = context.expressions.check(loop.source(), Types.ANY);
    Type container = Types.withoutOption(source.type());
    Type element = container.equals(Types.NEVER) ? Types.NEVER : Types.element(container);
    if (element == null) {
      throw mismatch(
          "`for` needs a collection or a stream, not " + source.type(), loop.source().span());
    }
    if (Types.isLive(container) && !Types.isLive(result)) {
      throw mismatch(
          "`%s` is declared %s, which ends, and %s may not; declare it a Stream"
              .formatted(context.functionName, result, container),
          loop.source().span());
    }
    return context.within(
        context.scope.block(),
        () -> {
          Variable variable = context.scope.declare(loop.name(), element);
          return new TypedStatement.Loop(
              variable, source, steps(loop.body(), result), loop.source().span());
        });
  }
}

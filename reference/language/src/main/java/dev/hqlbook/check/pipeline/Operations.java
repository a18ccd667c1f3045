package dev.hqlbook.check.pipeline;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.analysis.OuterReads;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.OperationType;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.types.Types;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks the bindings that have an operation type, and the calls of an Elementwise. See {@code
 * book/language/operations.md}.
 */
public final class Operations {
  private final ExpressionChecker checker;

  public Operations(ExpressionChecker checker) {
    this.checker = checker;
  }

  /** The operation type that an annotation names, unless the program has a type of that name. */
  public @Nullable OperationType named(@Nullable TypeExpr annotation) {
    OperationType type =
        annotation instanceof TypeExpr.Named named ? OperationType.named(named.name()) : null;
    return type != null && !checker.isType(type.toString()) ? type : null;
  }

  public TypedStatement bind(Statement.Binding binding, OperationType operation) {
    TypeExpr.Named written = (TypeExpr.Named) Objects.requireNonNull(binding.type());
    TypeErrors.requireCount(written.name(), 2, written.arguments().size(), written.span());
    List<Type> ends = written.arguments().stream().map(checker.arguments()::resolve).toList();
    Type.Function type = new Type.Function(List.of(ends.get(0)), ends.get(1));
    Typed value = checker.check(binding.value(), type);
    Variable source = value instanceof Typed.Read read ? read.variable().original() : null;
    OperationType given = source == null ? null : source.operation();
    if (!value.type().isSubtypeOf(type) || (given != null && !given.isSubtypeOf(operation))) {
      String actual = given == null ? value.type().toString() : describe(given, value.type());
      throw mismatch(
          "`%s` is declared %s but its value is %s"
              .formatted(binding.name(), describe(operation, type), actual),
          binding.value().span());
    }
    Typed.Read outer = operation == OperationType.ELEMENTWISE ? OuterReads.first(value) : null;
    if (outer != null) {
      throw mismatch(
          "an Elementwise reads its one element, and not `" + outer.variable().name() + "`",
          outer.span());
    }
    Variable variable = checker.scope().declare(binding.name(), type);
    variable.setOperation(operation);
    if (value instanceof Typed.Function function) {
      variable.setRoutine(function.routine());
    } else if (source != null) {
      variable.setRoutine(source.routine());
    }
    return new TypedStatement.Bind(variable, value, binding.span());
  }

  private static String describe(OperationType operation, Type function) {
    return operation + "<" + function.parts().get(0) + ", " + function.parts().get(1) + ">";
  }

  /** A call of {@code map}, if the request pipes many of an Elementwise's inputs into it. */
  public @Nullable Typed mapping(Typed.Read function, CallRequest request) {
    if (request.form() != CallRequest.Form.PIPED || request.arguments().size() != 1) {
      return null;
    }
    Argument input = request.arguments().get(0);
    Type one = function.type().parts().get(0);
    Type given = input.check(checker.arguments(), one).type();
    Type element = Types.element(given);
    if (element == null
        || !element.isSubtypeOf(one)
        || (Types.element(one) != null && given.isSubtypeOf(one))) {
      return null;
    }
    List<Argument> arguments = List.of(input, new Argument(request.callee(), function));
    return checker.callBuiltin("seq.map", request.with(arguments));
  }
}

package dev.hqlbook.check.shortform;

import dev.hqlbook.check.pipeline.ExpressionChecker;
import dev.hqlbook.check.scope.Scope;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.types.Types;
import java.util.List;

/**
 * Checks an argument that holds a dot, and the dot itself. See {@code
 * book/language/short-functions.md}.
 */
public final class ShortFunctions {
  /** The parameter of a short function. No program can write this name. */
  private static final String ELEMENT = "$element";

  private final ExpressionChecker checker;

  public ShortFunctions(ExpressionChecker checker) {
    this.checker = checker;
  }

  /** Whether the code that is being checked is inside a short function, at any depth. */
  public static boolean encloses(Scope scope) {
    return scope.find(ELEMENT) != null;
  }

  /** Whether the nearest short function's element is Data, or holds some as a group does. */
  static boolean isOverData(Scope scope) {
    Variable element = scope.find(ELEMENT);
    return element != null && element.type().mentions(Types.DATA::equals);
  }

  /** The argument as a function of the element if a function is expected, and else its body. */
  public Typed argument(Expr.Dotted argument, Type expected) {
    Expr body = argument.body();
    if (!(expected instanceof Type.Function wanted)) {
      return checker.check(body, expected);
    }
    Span span = body.span();
    int count = wanted.parameters().size();
    if (count != 1) {
      throw TypeErrors.mismatch(
              "a function of %s is needed here, and a dot stands for one element"
                  .formatted(TypeErrors.count(count, "parameter")),
              span)
          .with(Note.HELP, count == 0 ? "write `() => …`" : "name them, as in `(a, b) => …`");
    }
    List<Expr.LambdaParameter> element = List.of(new Expr.LambdaParameter(ELEMENT, null, span));
    Typed function = checker.lambda(new Expr.Lambda(element, body, span), wanted);
    if (((Typed.Function) function).routine().slots().get(0).isUsed()) {
      return function;
    }
    // Each dot belongs to an argument further in, so this one has to give a function itself.
    checker.arguments().countRecheck(span);
    return checker.check(body, expected);
  }

  public Typed element(Expr.Element dot) {
    Variable element = checker.scope().find(ELEMENT);
    if (element == null) {
      throw new Failure(
              Kind.UNKNOWN_NAME,
              "this dot stands for an element, and is in no argument that takes a function",
              dot.span())
          .with(
              Note.HELP,
              "`map(.name)` gives a key of each element, `flat_map(.tags)` the members of a list,"
                  + " and `filter(.n > 1)` tests one");
    }
    return checker.read(element, dot.span());
  }
}

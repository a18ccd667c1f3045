package dev.hqlbook.check.overload;

import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import java.util.List;

/** What overload resolution needs from the rest of the checker. */
public interface ArgumentChecker extends UseListener {
  /** Checks a written argument, in a scope of its own. */
  Typed check(Expr argument, Type expected);

  /** Checks the default value of a parameter. */
  Typed checkDefault(Expr value, Type expected);

  /** Resolves a written type argument. */
  Type resolve(TypeExpr written);

  /** Checks a type that is passed as an argument, to test values of type {@code subject}. */
  Typed typeTest(Type subject, TypeExpr.Named written);

  /** Whether the expression can be checked only once its function type is known. */
  boolean isFunctionLike(Expr expression);

  /** Every signature with which the name can be called. */
  List<Signature> signatures(Expr.Name name);

  /** Counts a lambda that is checked again, and fails at {@code place} past the program's limit. */
  void countRecheck(Span place);
}

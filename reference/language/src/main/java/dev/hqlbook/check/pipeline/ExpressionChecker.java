package dev.hqlbook.check.pipeline;

import dev.hqlbook.check.overload.ArgumentChecker;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.check.overload.UseListener;
import dev.hqlbook.check.scope.Scope;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the forms of this package need from the rest of the checker. */
public interface ExpressionChecker {
  Scope scope();

  /** Does {@code work} with {@code inner} as the scope. */
  <T> T within(Scope inner, Supplier<T> work);

  Typed check(Expr expression, Type expected);

  /** Checks the whole value of something declared as {@code type}. */
  Typed declaredAs(Expr expression, Type type);

  /** What {@link #check} gives in place of these very expressions, for an expected type. */
  IdentityHashMap<Expr, Function<Type, Typed>> standIns();

  /** Checks an expression even if it has a stand-in. */
  Typed checkAsWritten(Expr expression, Type expected);

  Typed lambda(Expr.Lambda lambda, Type expected);

  Typed read(Variable variable, Span span);

  Typed callBuiltin(String name, CallRequest request);

  ArgumentChecker arguments();

  /** A callee such as {@code m.f} as one name, or any other as it is. */
  Expr unqualified(Expr callee);

  @Nullable Variable variable(Expr.Name name);

  /** The function variable of this name, if no built-in competes with it. */
  @Nullable Variable function(Expr.Name name);

  /** The signatures of the built-ins of this name. */
  List<Signature> builtins(String name);

  /** Whether a call of this name builds a record or a union. */
  boolean constructs(Expr.Name name);

  boolean isType(String name);

  /**
   * Does {@code work} only to infer types: it reports nothing, and tells the listener of each
   * argument.
   */
  <T> T onTrial(UseListener listener, Supplier<T> work);

  boolean isOnTrial();

  /** Has the branch's effects set when the whole file is checked. */
  void findEffectsOf(Typed.Branch branch);

  void report(SourceDiagnostic diagnostic);
}

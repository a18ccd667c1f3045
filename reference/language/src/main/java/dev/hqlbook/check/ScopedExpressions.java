package dev.hqlbook.check;

import dev.hqlbook.check.overload.ArgumentChecker;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.check.overload.UseListener;
import dev.hqlbook.check.pipeline.ExpressionChecker;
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

/** Checks expressions for the forms of {@code check.pipeline}, in the current scope of one file. */
final class ScopedExpressions implements ExpressionChecker {
  private final Context context;

  ScopedExpressions(Context context) {
    this.context = context;
  }

  @Override
  public Scope scope() {
    return context.scope;
  }

  @Override
  public <T> T within(Scope inner, Supplier<T> work) {
    return context.within(inner, work);
  }

  @Override
  public Typed check(Expr expression, Type expected) {
    return context.expressions.check(expression, expected);
  }

  @Override
  public Typed declaredAs(Expr expression, Type type) {
    return context.expressions.declaredAs(expression, type);
  }

  @Override
  public IdentityHashMap<Expr, Function<Type, Typed>> standIns() {
    return context.expressions.standIns;
  }

  @Override
  public Typed checkAsWritten(Expr expression, Type expected) {
    return context.expressions.checkAsWritten(expression, expected);
  }

  @Override
  public Typed lambda(Expr.Lambda lambda, Type expected) {
    return new Functions(context).lambda(lambda, expected);
  }

  @Override
  public Typed read(Variable variable, Span span) {
    return context.read(variable, span);
  }

  @Override
  public Typed callBuiltin(String name, CallRequest request) {
    return new BuiltinCalls(context, request, context.overloads.named(name)).check();
  }

  @Override
  public ArgumentChecker arguments() {
    return context.arguments;
  }

  @Override
  public Expr unqualified(Expr callee) {
    return context.calls.unqualified(callee);
  }

  @Override
  public @Nullable Variable variable(Expr.Name name) {
    return context.callees.variable(name);
  }

  @Override
  public @Nullable Variable function(Expr.Name name) {
    return context.callees.function(name);
  }

  @Override
  public List<Signature> builtins(String name) {
    return context.overloads.named(name).stream().map(Overloads.Overload::signature).toList();
  }

  @Override
  public boolean constructs(Expr.Name name) {
    return context.callees.declaredType(name) != null;
  }

  @Override
  public boolean isType(String name) {
    return context.types.find(name) != null;
  }

  @Override
  public <T> T onTrial(UseListener listener, Supplier<T> work) {
    return context.onTrial(listener, work);
  }

  @Override
  public void findEffectsOf(Typed.Branch branch) {
    context.effects.note(branch);
  }

  @Override
  public boolean isOnTrial() {
    return context.trial != null;
  }

  @Override
  public void report(SourceDiagnostic diagnostic) {
    context.report(diagnostic);
  }
}

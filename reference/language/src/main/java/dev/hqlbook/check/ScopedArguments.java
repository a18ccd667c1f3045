package dev.hqlbook.check;

import dev.hqlbook.check.overload.ArgumentChecker;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Inference;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.List;

/** Checks arguments for overload resolution, in the current scope of one program. */
final class ScopedArguments implements ArgumentChecker {
  /** Limits rechecks over the whole program, because nested folds multiply their rounds. */
  private static final int MAX_RECHECKS = 20_000;

  private final Context context;
  private int rechecks;

  ScopedArguments(Context context) {
    this.context = context;
  }

  @Override
  public Typed check(Expr argument, Type expected) {
    return context.expressions.checkInOwnScope(argument, expected);
  }

  @Override
  public Typed checkDefault(Expr value, Type expected) {
    return context.expressions.check(value, expected);
  }

  @Override
  public Type resolve(TypeExpr written) {
    return context.types.resolve(written);
  }

  @Override
  public Typed typeTest(Type subject, TypeExpr.Named written) {
    TypeTests.Narrowing narrowing = new TypeTests(context).check(subject, written);
    return new Typed.Constant(narrowing.test(), Types.TYPE.of(narrowing.type()));
  }

  @Override
  public boolean isFunctionLike(Expr expression) {
    Expr.Name named =
        expression instanceof Expr.Field field ? context.overloads.qualified(field) : null;
    return expression instanceof Expr.Lambda
        || expression instanceof Expr.OperatorName
        || (expression instanceof Expr.Call call && call.holes() > 0)
        || (named != null && new Names(context).isOverloaded(named))
        || (expression instanceof Expr.Name name && new Names(context).isOverloaded(name));
  }

  @Override
  public List<Signature> signatures(Expr.Name name) {
    return new Names(context).signatures(name);
  }

  @Override
  public void noteUse(Typed argument, Type declared, Inference inference) {
    if (context.trial != null) {
      context.trial.noteUse(argument, declared, inference);
    }
  }

  @Override
  public void countRecheck(Span place) {
    if (++rechecks > MAX_RECHECKS) {
      String message = "the types here take too long to settle: declare the initial values' types";
      throw new Failure(Kind.LIMIT_EXCEEDED, message, place);
    }
  }
}

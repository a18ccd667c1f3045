package dev.hqlbook.check.pipeline;

import dev.hqlbook.check.scope.Scope;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Checks {@code tee} and {@code fork}, which pipe one value into branches. See {@code
 * book/language/tee.md} and {@code book/language/fork.md}.
 */
public final class Branches {
  /** The variable that an {@link Expr.Hole} reads. No program can write this name. */
  public static final String INPUT = "$input";

  private final ExpressionChecker checker;

  public Branches(ExpressionChecker checker) {
    this.checker = checker;
  }

  public Typed tee(Expr.Tee tee) {
    Typed input = checker.check(tee.input(), Types.ANY);
    Scope inside = checker.scope().block();
    Variable hole = inside.declare(INPUT, input.type());
    List<TypedStatement.Bind> branch = steps(tee.branch(), inside);
    List<Typed.Export> nested = new ArrayList<>();
    for (String bound : inside.names()) {
      Variable inner = Objects.requireNonNull(inside.find(bound));
      Variable outer = checker.scope().declare(bound, inner.type());
      outer.setOriginal(inner.original());
      nested.add(new Typed.Export(inner, outer));
    }
    Type result = branch.get(branch.size() - 1).variable().type();
    Variable name = checker.scope().declare(tee.name(), result);
    name.markTeeName();
    return new Typed.Tee(input, hole, branch, name, nested, tee.span());
  }

  public Typed fork(Expr.Fork fork) {
    Typed input = checker.check(fork.input(), Types.ANY);
    Scope shared = checker.scope().block();
    Variable hole = shared.declare(INPUT, input.type());
    List<String> names = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    List<Typed.Branch> branches = new ArrayList<>();
    for (Expr.Branch written : fork.branches()) {
      List<TypedStatement.Bind> steps = steps(written.steps(), shared.block());
      Typed.Branch branch = new Typed.Branch(steps);
      checker.findEffectsOf(branch);
      branches.add(branch);
      names.add(written.name());
      types.add(branch.last().variable().type());
    }
    return new Typed.Fork(input, hole, branches, new Type.Named(TypeDef.fork(names), types));
  }

  private List<TypedStatement.Bind> steps(List<Expr> written, Scope inside) {
    List<TypedStatement.Bind> steps = new ArrayList<>();
    for (Expr step : written) {
      Typed value = checker.within(inside, () -> checker.check(step, Types.ANY));
      steps.add(new TypedStatement.Bind(inside.declare(INPUT, value.type()), value, step.span()));
    }
    return steps;
  }
}

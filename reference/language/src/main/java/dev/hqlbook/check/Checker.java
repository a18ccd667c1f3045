package dev.hqlbook.check;

import dev.hqlbook.builtin.Library;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.check.analysis.Effects;
import dev.hqlbook.check.scope.Exports;
import dev.hqlbook.check.scope.Namespace;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Phase;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.syntax.Parser;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Empty;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks whole programs. Each starts with the declarations of those that were kept before it. */
public final class Checker {
  private Namespace kept;

  public Checker(Library library) {
    kept = Namespace.empty(library);
  }

  /** Parses and checks a program. Nothing runs, and no endpoint is opened. */
  public Checked check(Source source, RunOptions invocation) {
    return check(source, List.of(), invocation);
  }

  /** As above, with names whose values come from outside, each written {@code name: Type}. */
  public Checked check(Source source, List<Source> parameters, RunOptions invocation) {
    List<Variable> inputs = new ArrayList<>();
    Context context = new Context(kept.continued(), invocation);
    List<TypedStatement> steps = new ArrayList<>();
    Effects effects = new Effects();
    Phase phase = Phase.PARSE;
    try {
      List<Statement> statements = Parser.program(source);
      List<Map.Entry<String, TypeExpr>> written = new ArrayList<>();
      for (Source parameter : parameters) {
        written.add(Parser.parameter(parameter));
      }
      phase = Phase.CHECK;
      for (Statement statement : statements) {
        if (statement instanceof Statement.Import wanted) {
          context.names.imports().add(wanted, module(wanted));
        }
      }
      new TypeDeclarations(context).declare(statements);
      for (Map.Entry<String, TypeExpr> input : written) {
        inputs.add(context.scope.declare(input.getKey(), context.types.resolve(input.getValue())));
      }
      for (Statement statement : statements) {
        TypedStatement step = step(context, statement);
        steps.add(step);
        effects.note(step, statement instanceof Statement.Function);
      }
    } catch (Failure failure) {
      context.report(failure.toDiagnostic(phase, false));
    }
    return new Checked(context, inputs, steps, effects.all());
  }

  /** Lets later programs see what this one declared. */
  public void keep(Checked checked) {
    kept = checked.names;
  }

  /** The names that the kept programs have bound or declared. */
  public Set<String> names() {
    Set<String> names = kept.scope().names();
    names.addAll(kept.types().keySet());
    return names;
  }

  private static TypedStatement step(Context context, Statement statement) {
    try {
      return stepWithinStack(context, statement);
    } catch (Failure failure) {
      if (!context.invocation.collects()) {
        throw failure;
      }
      context.report(failure.toDiagnostic(Phase.CHECK, true));
      // Never is a subtype of every type, so later uses of the name raise no further errors.
      if (statement instanceof Statement.Binding binding) {
        context.scope.declare(binding.name(), Types.NEVER);
      }
      return nothing(statement);
    }
  }

  private static TypedStatement stepWithinStack(Context context, Statement statement) {
    try {
      TypedStatement step =
          switch (statement.kind()) {
            case FUNCTION -> new Functions(context).declare((Statement.Function) statement);
            case BINDING, EXPRESSION -> new Statements(context).step(statement, Types.ANY);
            case TYPE_DECLARATION ->
                new ContractRules(context, (Statement.TypeDeclaration) statement).check();
            // Imports are declared before any statement is checked.
            case IMPORT -> nothing(statement);
            case YIELD, FOR -> throw new IllegalStateException("only a generator yields or loops");
          };
      context.lostRepeats.check(step);
      return step;
    } catch (StackOverflowError e) {
      throw new Failure(
          Kind.LIMIT_EXCEEDED, "this statement is too long to check", statement.span());
    }
  }

  private static TypedStatement nothing(Statement statement) {
    return new TypedStatement.Evaluate(
        new Typed.Constant(Empty.UNIT, Types.UNIT), statement.span());
  }

  private Exports module(Statement.Import wanted) {
    Exports exports = Exports.of(kept.library(), wanted.module());
    if (exports != null) {
      return exports;
    }
    throw new Failure(
        Kind.UNKNOWN_NAME, "there is no module `" + wanted.module() + "`", wanted.span());
  }
}

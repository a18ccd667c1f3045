package dev.hqlbook.check;

import dev.hqlbook.builtin.Library;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.check.module.ModuleFinder;
import dev.hqlbook.check.module.ModuleLoader;
import dev.hqlbook.check.module.Visibility;
import dev.hqlbook.check.pipeline.Aliases;
import dev.hqlbook.check.scope.Exports;
import dev.hqlbook.check.scope.Namespace;
import dev.hqlbook.check.scope.Receivers;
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
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks whole programs. Each starts with the declarations of those that were kept before it. */
public final class Checker {
  private final ModuleFinder modules;
  private Namespace kept;

  /** The names of the program that was checked last, whose impls go unless it is kept. */
  private Namespace latest;

  public Checker(Library library, ModuleFinder modules) {
    this.modules = modules;
    kept = Namespace.empty(library);
    latest = kept;
  }

  /** Parses and checks a program. Nothing runs, and no endpoint is opened. */
  public Checked check(Source source, RunOptions invocation) {
    return check(source, List.of(), invocation);
  }

  /** As above, with names whose values come from outside, each written {@code name: Type}. */
  public Checked check(Source source, List<Source> parameters, RunOptions invocation) {
    return check(() -> Parser.program(source), parameters, invocation);
  }

  /** As above, for a program that is not one text. Its supplier fails as the parser does. */
  public Checked check(
      Supplier<List<Statement>> program, List<Source> parameters, RunOptions invocation) {
    List<Variable> inputs = new ArrayList<>();
    latest.loaded().withdrawImplsSince(kept.loaded());
    latest = kept.continued();
    Context context = new Context(latest, invocation);
    Phase phase = Phase.PARSE;
    try {
      List<Statement> statements = new ArrayList<>(program.get());
      List<Map.Entry<String, TypeExpr>> written = new ArrayList<>();
      for (Source parameter : parameters) {
        written.add(Parser.parameter(parameter));
      }
      phase = Phase.CHECK;
      statements.addAll(0, modules.preamble());
      ModuleLoader loader =
          new ModuleLoader(
              context.names,
              modules,
              (same, name, file) -> module(context.ofModule(), same, name, file));
      if (declare(context, loader, statements)) {
        for (Map.Entry<String, TypeExpr> input : written) {
          inputs.add(
              context.scope.declare(input.getKey(), context.types.resolve(input.getValue())));
        }
        List<TypedStatement> steps = steps(context, statements);
        for (Statement statement : statements) {
          if (statement instanceof Statement.ModuleHeader header && !context.failed) {
            // A module that is checked alone must pass what an import of it would ask.
            Visibility.exports(header.name(), context.names, statements, steps);
          }
        }
      }
    } catch (Failure failure) {
      context.report(failure.toDiagnostic(phase, false));
    }
    return new Checked(context, inputs, context.steps, context.effects.all());
  }

  /** Lets later programs see what this one declared. */
  public void keep(Checked checked) {
    kept = checked.names;
  }

  /** The names that the kept programs have bound, declared or imported. */
  public Set<String> names() {
    Set<String> names = kept.scope().names();
    names.addAll(kept.types().keySet());
    names.addAll(kept.imports().modules().keySet());
    names.addAll(kept.imports().functionNames());
    names.addAll(kept.traits().keySet());
    return names;
  }

  /** Checks a module's file, and gives what it exports or, having reported its errors, null. */
  private static @Nullable Exports module(
      Context context, ModuleLoader loader, String name, Source source) {
    Phase phase = Phase.PARSE;
    try {
      List<Statement> statements = Parser.module(source);
      phase = Phase.CHECK;
      ModuleLoader.requireHeader(name, source, statements);
      if (!declare(context, loader, statements)) {
        return null;
      }
      List<TypedStatement> steps = steps(context, statements);
      context.names.loaded().addTypes(context.names.types().values());
      return context.failed ? null : Visibility.exports(name, context.names, statements, steps);
    } catch (Failure failure) {
      context.report(failure.toDiagnostic(phase, false));
      return null;
    }
  }

  /**
   * Loads a file's imports, and declares what is known throughout it. Gives false if a module has
   * errors, which would only cause more here.
   */
  private static boolean declare(Context context, ModuleLoader loader, List<Statement> statements) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.Import wanted) {
        Exports exports = loader.load(wanted);
        if (exports == null) {
          return false;
        }
        context.names.importTypes(wanted, exports);
      } else if (statement instanceof Statement.ModuleHeader header) {
        context.names.imports().addHeader(header);
      }
    }
    new TypeDeclarations(context).declare(statements);
    return true;
  }

  /** Checks a file's statements into one step each, and adds those to the program. */
  private static List<TypedStatement> steps(Context context, List<Statement> statements) {
    List<TypedStatement> steps = new ArrayList<>();
    for (Statement statement : statements) {
      TypedStatement step = step(context, statement);
      steps.add(step);
      context.effects.note(step, statement instanceof Statement.Function);
    }
    if (!context.failed) {
      context.impls.fromReceivers(statements, steps);
    }
    context.effects.settle();
    context.steps.addAll(steps);
    return steps;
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
      } else if (statement instanceof Statement.Alias alias) {
        context.scope.declare(alias.name(), Types.NEVER);
      }
      return nothing(statement);
    }
  }

  private static TypedStatement stepWithinStack(Context context, Statement statement) {
    try {
      TypedStatement step =
          switch (statement.kind()) {
            case FUNCTION -> new Functions(context).declare((Statement.Function) statement);
            case ALIAS -> new Aliases(context.pipelines, (Statement.Alias) statement).declare();
            case BINDING, EXPRESSION -> new Statements(context).step(statement, Types.ANY);
            case TYPE_DECLARATION ->
                new ContractRules(context, (Statement.TypeDeclaration) statement).check();
            case TRAIT -> context.traits.defaults((Statement.TraitDeclaration) statement);
            case IMPL -> context.impls.functions((Statement.ImplDeclaration) statement);
            case IMPORT -> bind(context, (Statement.Import) statement);
            case MODULE_HEADER -> header(context, (Statement.ModuleHeader) statement);
            case PRIVATE -> nothing(statement);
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

  private static TypedStatement bind(Context context, Statement.Import wanted) {
    Exports exports = Objects.requireNonNull(context.names.loaded().module(wanted.module()));
    context.names.imports().add(wanted, exports);
    return nothing(wanted);
  }

  private static TypedStatement header(Context context, Statement.ModuleHeader header) {
    TypeExpr type = header.receiver();
    if (type != null) {
      // A fault in the type is reported here, even if no function uses it.
      context.types.withVariables(
          context.types.variables(Receivers.letters(type, context.names)),
          () -> context.types.resolve(type));
    }
    context.names.receivers().header(header);
    return nothing(header);
  }
}

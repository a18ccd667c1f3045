package dev.hqlbook.check.pipeline;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.scope.NamingConvention;
import dev.hqlbook.check.scope.Scope;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Inference;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Declares an alias. Its types are found by trial: the body is checked as that of a {@code fn} with
 * each candidate signature, until one passes. See {@code book/language/aliases.md}.
 */
public final class Aliases {
  private static final List<Type> SCALARS =
      List.of(Types.INT, Types.FLOAT, Types.DECIMAL, Types.STRING, Types.DATA);

  /** What messages call the hidden parameter of a fragment. */
  private static final String INPUT = "input";

  /** A checked body, and the signature under which it checks. */
  private record Outcome(Signature signature, Typed.Function function) {}

  private final ExpressionChecker checker;
  private final Statement.Alias alias;

  /** The parameters whose types are not known yet. They are Never, which every call accepts. */
  private final Map<Variable, Integer> untyped = new HashMap<>();

  /** The type of each written parameter in the current trial, if it is known. */
  private final List<@Nullable Type> types = new ArrayList<>();

  private final List<Type.Variable> variables = new ArrayList<>();

  public Aliases(ExpressionChecker checker, Statement.Alias alias) {
    this.checker = checker;
    this.alias = alias;
  }

  public TypedStatement declare() {
    Set<String> names = new HashSet<>();
    for (Expr.LambdaParameter parameter : alias.parameters()) {
      if (!names.add(parameter.name())) {
        throw mismatch("two parameters are named `" + parameter.name() + "`", parameter.span());
      }
    }
    NamingConvention.check(alias.name(), "a function", alias.span(), checker::report);
    reset(null);
    boolean firstIsTyped = !types.isEmpty() && types.get(0) != null;
    boolean fragment = opensWithStep(names) && !(firstIsTyped && !opensWithFork() && checks(null));
    Type input = fragment ? findInput() : null;
    Outcome outcome = infer(input);
    Outcome forSeq = input == null ? null : forSeq(input, outcome.signature());
    // The name is bound last, so that the body sees what it meant before.
    Variable variable = checker.scope().declare(alias.name(), outcome.signature().type());
    variable.markAlias();
    Typed value = define(variable, outcome);
    if (forSeq != null) {
      Variable twin = new Variable(alias.name(), forSeq.signature().type(), Variable.GLOBAL);
      twin.markAlias();
      variable.setForSeq(twin);
      value = new Typed.Let(twin, define(twin, forSeq), value);
    }
    return new TypedStatement.Bind(variable, value, alias.nameSpan());
  }

  private static Typed define(Variable variable, Outcome outcome) {
    variable.setSignature(outcome.signature());
    variable.setRoutine(outcome.function().routine());
    return outcome.function();
  }

  private boolean opensWithFork() {
    return opening(alias.body()) instanceof Expr.Hole;
  }

  /** Whether the body opens with the name of a function or a type, or with a fork or a tee. */
  private boolean opensWithStep(Set<String> parameters) {
    Expr.Name name = openingName();
    if (name == null || parameters.contains(name.name())) {
      return opensWithFork();
    }
    Variable variable = checker.variable(name);
    boolean isValue =
        variable != null
            && !(variable.type() instanceof Type.Function)
            && !(opening(alias.body()) instanceof Expr.Call);
    return checker.function(name) != null
        || checker.constructs(name)
        || (!isValue && !checker.builtins(name.name()).isEmpty());
  }

  private Expr.@Nullable Name openingName() {
    Expr opening = opening(alias.body());
    Expr callee = opening instanceof Expr.Call call ? call.callee() : opening;
    boolean onParameter =
        callee instanceof Expr.Field field
            && field.receiver() instanceof Expr.Name receiver
            && alias.parameters().stream().anyMatch(p -> p.name().equals(receiver.name()));
    return !onParameter && checker.unqualified(callee) instanceof Expr.Name name ? name : null;
  }

  /** What a pipeline starts from. */
  private static Expr opening(Expr pipeline) {
    if (pipeline instanceof Expr.Pipe pipe) {
      return opening(pipe.input());
    } else if (pipeline instanceof Expr.Tee tee) {
      return opening(tee.input());
    }
    return pipeline instanceof Expr.Fork fork ? opening(fork.input()) : pipeline;
  }

  /** The fragment with the hidden parameter piped into its opening. */
  private static Expr piped(Expr fragment) {
    Span span = fragment.span();
    if (fragment instanceof Expr.Pipe pipe) {
      return new Expr.Pipe(piped(pipe.input()), pipe.step(), span);
    } else if (fragment instanceof Expr.Tee tee) {
      return new Expr.Tee(piped(tee.input()), tee.name(), tee.branch(), span);
    } else if (fragment instanceof Expr.Fork fork) {
      return new Expr.Fork(piped(fork.input()), fork.branches(), span);
    }
    return fragment instanceof Expr.Hole
        ? fragment
        : new Expr.Pipe(new Expr.Hole(span), fragment, span);
  }

  /** The most general type of the hidden parameter. */
  private Type findInput() {
    Expr.Name name = openingName();
    Variable function = name == null ? null : checker.function(name);
    if (function != null) {
      return inputOf(function);
    }
    List<Type> elements = new ArrayList<>(SCALARS);
    elements.add(0, new Type.Variable("T", Types.ORDERABLE));
    elements.add(0, new Type.Variable("T", Types.ANY));
    List<Type> candidates = new ArrayList<>();
    for (Type element : elements) {
      for (TypeDef container : List.of(Types.STREAM, Types.COLLECTION, Types.SEQ)) {
        candidates.add(container.of(element));
      }
    }
    candidates.addAll(SCALARS);
    for (Type candidate : candidates) {
      if (checks(candidate)) {
        return candidate;
      }
    }
    // Every step accepts Never, so a name that is unknown even then is the real fault.
    try {
      checker.onTrial(this::noteUse, () -> infer(Types.NEVER));
    } catch (Failure failure) {
      if (failure.kind() == Kind.UNKNOWN_NAME || failure.kind() == Kind.UNKNOWN_STEP) {
        throw failure;
      }
    }
    throw unfixed();
  }

  /** The parameter of the opening function that the input goes to: its hole's, or its first. */
  private Type inputOf(Variable function) {
    int position = 0;
    if (opening(alias.body()) instanceof Expr.Call call && call.holes() > 0) {
      while (!call.arguments().get(position).isHole()) {
        position++;
      }
    }
    Signature signature = function.signature();
    List<Type> parameters =
        signature == null
            ? ((Type.Function) function.type()).parameters()
            : signature.parameters().stream().map(Signature.Parameter::type).toList();
    // If there is no such parameter, checking the call says so.
    return parameters.isEmpty()
        ? Types.NEVER
        : parameters.get(Math.min(position, parameters.size() - 1));
  }

  /** The alias over a Seq, if it goes from a Stream to a Stream and its fragment keeps a Seq. */
  private @Nullable Outcome forSeq(Type input, Signature overStream) {
    if (!input.is(Types.STREAM) || !overStream.result().is(Types.STREAM)) {
      return null;
    }
    try {
      Outcome outcome =
          checker.onTrial(this::noteUse, () -> check(Types.SEQ.of(input.parts().get(0))));
      return Types.asSupertype(outcome.signature().result(), Types.SEQ) != null ? outcome : null;
    } catch (Failure onlyOverStream) {
      return null;
    }
  }

  private boolean checks(@Nullable Type input) {
    try {
      Outcome outcome = checker.onTrial(this::noteUse, () -> infer(input));
      return input == null
          || !validatesScalar(
              outcome.function(), Objects.requireNonNullElse(Types.element(input), input));
    } catch (Failure failure) {
      if (failure.kind() == Kind.LIMIT_EXCEEDED) {
        throw failure;
      }
      return false;
    }
  }

  /** {@code validate} accepts a scalar, as it does any Data, but only ever to reject it. */
  private static boolean validatesScalar(Typed typed, Type candidate) {
    if (typed instanceof Typed.BuiltinCall call
        && call.builtin().name().equals("validate")
        && SCALARS.contains(candidate)
        && !candidate.equals(Types.DATA)
        && call.children().get(0).type().mentions(candidate::equals)) {
      return true;
    }
    return typed.children().stream().anyMatch(child -> validatesScalar(child, candidate));
  }

  /** Finds the untyped parameters' types, one in each round, and then checks the body. */
  private Outcome infer(@Nullable Type input) {
    reset(input);
    for (int open = Collections.frequency(types, null); open > 0; open--) {
      try {
        checker.onTrial(this::noteUse, () -> check(input));
      } catch (Failure failure) {
        if (!untyped.isEmpty()) {
          throw failure;
        }
      }
      if (!untyped.isEmpty()) {
        throw unfixed();
      }
    }
    return check(input);
  }

  private void reset(@Nullable Type input) {
    types.clear();
    for (Expr.LambdaParameter parameter : alias.parameters()) {
      types.add(parameter.type() == null ? null : checker.arguments().resolve(parameter.type()));
    }
    variables.clear();
    if (input != null) {
      variablesOf(input, variables);
    }
  }

  /** Adds the type parameters that a type mentions, each after those of its bound. */
  private static void variablesOf(Type type, List<Type.Variable> found) {
    if (type instanceof Type.Variable variable && !found.contains(variable)) {
      variablesOf(variable.bound(), found);
      found.add(variable);
    }
    type.parts().forEach(part -> variablesOf(part, found));
  }

  /** Gives the first untyped parameter that is used as an argument the type that is asked for. */
  private void noteUse(Typed argument, Type declared, Inference inference) {
    Integer position =
        argument instanceof Typed.Read read ? untyped.get(read.variable().original()) : null;
    if (position == null) {
      return;
    }
    Type asked = declared.is(Types.LIKE) ? declared.parts().get(0) : declared;
    List<Type.Variable> callees = new ArrayList<>();
    variablesOf(asked, callees);
    Map<Type.Variable, Type> chosen = new HashMap<>();
    for (Type.Variable variable : callees) {
      Type solved = inference.solve(variable);
      chosen.put(
          variable,
          solved.equals(Types.NEVER) ? fresh(variable.bound().substitute(chosen)) : solved);
    }
    types.set(position, asked.equals(Types.ANY) ? fresh(asked) : asked.substitute(chosen));
    untyped.clear();
  }

  /** A new type parameter of the alias, for a type that the call leaves open. */
  private Type fresh(Type bound) {
    for (int i = 0; ; i++) {
      String name = i < 7 ? String.valueOf((char) ('T' + i)) : "T" + i;
      if (variables.stream().noneMatch(taken -> taken.name().equals(name))) {
        Type.Variable variable = new Type.Variable(name, Types.nameable(bound));
        variables.add(variable);
        return variable;
      }
    }
  }

  private Outcome check(@Nullable Type input) {
    Scope scope = checker.scope().function();
    List<Signature.Parameter> parameters = new ArrayList<>();
    if (input != null) {
      scope.declareHidden(Branches.INPUT, INPUT, input);
      parameters.add(new Signature.Parameter(INPUT, input, false));
    }
    untyped.clear();
    for (int i = 0; i < types.size(); i++) {
      String name = alias.parameters().get(i).name();
      Type type = Objects.requireNonNullElse(types.get(i), Types.NEVER);
      Variable parameter = scope.declare(name, type);
      parameters.add(new Signature.Parameter(name, type, false));
      if (types.get(i) == null) {
        untyped.put(parameter, i);
      }
    }
    Expr written = input == null ? alias.body() : piped(alias.body());
    Typed body = checker.within(scope, () -> checker.check(written, Types.ANY));
    Signature signature =
        new Signature(
            Signature.Callee.FUNCTION,
            alias.name(),
            List.copyOf(variables),
            parameters,
            body.type());
    List<TypedStatement> steps = List.of(new TypedStatement.Evaluate(body, written.span()));
    Routine routine = scope.frame.routine(alias.name(), steps, false);
    return new Outcome(signature, new Typed.Function(routine, signature.type()));
  }

  private Failure unfixed() {
    return mismatch(
        "nothing here fixes the types of `" + alias.name() + "`: annotate its input, or write `fn`",
        alias.nameSpan());
  }
}

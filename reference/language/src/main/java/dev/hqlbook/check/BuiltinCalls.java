package dev.hqlbook.check;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.TypingRule;
import dev.hqlbook.check.Overloads.Overload;
import dev.hqlbook.check.contract.Validations;
import dev.hqlbook.check.overload.Application;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.ArgumentBinding.Placed;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.check.shortform.Coercer;
import dev.hqlbook.check.shortform.Habits;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Checks one call of a built-in: picks one of its overloads, and applies that signature. See {@code
 * book/language/functions.md} and {@code book/language/pipes.md}.
 */
final class BuiltinCalls {
  private record Candidate(Overload overload, Application application) {}

  private final Context context;
  private final CallRequest request;
  private final List<Overload> overloads;

  BuiltinCalls(Context context, CallRequest request, List<Overload> overloads) {
    this.context = context;
    this.overloads = overloads;
    this.request = request;
  }

  /** A call that syntax stands for, such as an index, whose types the caller has checked. */
  static Typed implied(
      Context context, Builtin builtin, List<Typed> arguments, Type result, Lift lift, Span span) {
    List<Type> types = new ArrayList<>();
    arguments.forEach(argument -> types.add(Types.withoutOption(argument.type())));
    List<Span> spans = Collections.nCopies(arguments.size(), span);
    Call.Site site = new Call.Site(builtin.name(), span, types, spans, result);
    return new Typed.BuiltinCall(builtin, site, arguments, lift, false);
  }

  Typed check() {
    if (!overloads.isEmpty() && overloads.get(0).builtin().has(Builtin.Trait.READS_RECORD)) {
      return new Validations(
              context.arguments,
              context.calls::unqualified,
              new TypeTests(context)::resolveReadable)
          .check(
              request,
              overloads.get(0).signature(),
              overloads.get(0).builtin(),
              overloads.get(1).builtin());
    }
    List<Candidate> candidates = new ArrayList<>();
    for (Overload overload : overloads) {
      if (request.form() == CallRequest.Form.DOTTED
          || !overload.builtin().has(Builtin.Trait.DOT_ONLY)) {
        candidates.add(
            new Candidate(
                overload, new Application(context.arguments, overload.signature(), request)));
      }
    }
    if (candidates.isEmpty()) {
      throw context.suggestions.noFunction(request, request.arguments().get(0).type());
    }
    List<Candidate> bound = keeping(candidates, candidate -> candidate.application.binds());
    if (bound.isEmpty()) {
      throw helped(unbound(candidates));
    }
    List<Candidate> taking = byInput(bound, candidates);
    return takesFunctionOfData(taking.get(0))
        ? context.suggestions.meaningKeys(true, () -> finish(choose(taking)))
        : finish(choose(taking));
  }

  /** Whether it is a step on Data whose function is not written as a lambda. */
  private boolean takesFunctionOfData(Candidate candidate) {
    List<Argument> arguments = request.arguments();
    return arguments.size() == 2
        && arguments.get(0).isChecked()
        && Types.DATA.equals(Types.element(arguments.get(0).type()))
        && !(arguments.get(1).syntax instanceof Expr.Lambda)
        && candidate.application.declared(candidate.application.placement.all().get(1))
            instanceof Type.Function;
  }

  private Failure helped(Failure failure) {
    boolean inLambda = context.scope.frame.isOfFunction() && !context.coercer.isActive();
    boolean takesFunction = false;
    boolean takesCollection = false;
    for (Overload overload : overloads) {
      takesCollection |= Types.element(overload.signature().input()) != null;
      for (Signature.Parameter parameter : overload.signature().parameters()) {
        takesFunction |= parameter.type() instanceof Type.Function;
      }
    }
    String help = Habits.forCall(request, inLambda, takesFunction, takesCollection);
    return help == null ? failure : failure.with(Note.HELP, help);
  }

  /** Keeps the overloads that accept the input or, if none does, the content of an Option input. */
  private List<Candidate> byInput(List<Candidate> bound, List<Candidate> all) {
    Argument input = bound.get(0).application.placement.at(0);
    if (input == null || (!input.isChecked() && context.arguments.isFunctionLike(input.syntax))) {
      return bound;
    }
    if (bound.size() == 1 && bound.get(0).overload.builtin().decision() == null) {
      bound.get(0).application.checkInput();
    }
    Type type = input.check(context.arguments, Types.ANY).type();
    List<Candidate> taking = taking(bound, type);
    if (!taking.isEmpty()) {
      return taking;
    }
    // Some other signature takes this input, so the fault is in the number of arguments.
    taking = taking(all, type);
    if (!taking.isEmpty()) {
      throw helped(Objects.requireNonNull(taking.get(0).application.placement.refusal));
    }
    throw helped(
        InputErrors.of(
            context.suggestions, request, bound.stream().map(Candidate::overload).toList(), type));
  }

  private List<Candidate> taking(List<Candidate> candidates, Type input) {
    Type held = Types.withoutOption(input);
    for (boolean withinBounds : new boolean[] {true, false}) {
      List<Candidate> direct = keeping(candidates, c -> c.overload.takes(input, withinBounds));
      if (!direct.isEmpty()) {
        return direct;
      }
      List<Candidate> lifted = keeping(candidates, c -> c.overload.takes(held, withinBounds));
      if (!lifted.isEmpty()) {
        lifted.forEach(candidate -> candidate.application.liftInput());
        return lifted;
      }
    }
    return List.of();
  }

  /** Checks further arguments only while they can tell the candidates apart. */
  private Candidate choose(List<Candidate> candidates) {
    List<Candidate> left = candidates;
    for (int i = 0; left.size() > 1 && i < request.arguments().size(); i++) {
      left = preferring(left, candidate -> candidate.application.fitsSoFar());
      if (differAt(left, i)) {
        request.arguments().get(i).check(context.arguments, Types.ANY);
      }
    }
    return left.size() == 1 ? left.get(0) : preferring(left, c -> c.application.fitsSoFar()).get(0);
  }

  private static boolean differAt(List<Candidate> candidates, int argument) {
    Application first = candidates.get(0).application;
    Placed placed = first.placement.all().get(argument);
    return !first.isLate(placed)
        && candidates.stream()
            .map(Candidate::application)
            .anyMatch(
                a -> !a.declared(a.placement.all().get(argument)).equals(first.declared(placed)));
  }

  private Typed finish(Candidate chosen) {
    Builtin builtin = chosen.overload.builtin();
    Application application = chosen.application;
    TypingRule rule = builtin.decision();
    Type result = Types.NEVER;
    if (rule != null) {
      request.arguments().forEach(argument -> argument.check(context.arguments, Types.ANY));
    } else {
      result = application.check().result();
      rule = builtin.refinement();
    }
    if (builtin.has(Builtin.Trait.OVER_DATA) && context.coercer.isActive()) {
      // A short function goes on with the number as with any that Data holds.
      result = Coercer.asData(result);
    }
    RuleSite site =
        new RuleSite(context, request, chosen.overload.signature(), application, result);
    Typed.BuiltinCall call = site.call(builtin, rule == null ? result : rule.check(site));
    if (context.trial == null) {
      context.signatures.add(chosen.overload.text());
    }
    Typed narrowing = narrowing(call);
    return narrowing != null ? narrowing : call;
  }

  /** {@code filter(x => x | is(U))} is {@code of_type(U)}, and so gives elements of type U. */
  private @Nullable Typed narrowing(Typed.BuiltinCall call) {
    if (call.builtin().name().equals("filter")
        && call.site().result() instanceof Type.Named container
        && Types.element(container) != null
        && call.children().get(1) instanceof Typed.Function predicate
        && predicate.routine().body().get(0).value() instanceof Typed.BuiltinCall test
        && test.builtin().name().equals("is")
        && test.children().get(0) instanceof Typed.Read subject
        && subject.variable().equals(predicate.routine().slots().get(0))) {
      Typed type = test.children().get(1);
      return implied(
          context,
          context.names.library().prelude("of_type").get(0),
          List.of(call.children().get(0), type),
          new Type.Named(container.def(), type.type().parts()),
          call.lift(),
          request.span());
    }
    return null;
  }

  /** The refusal when no signature takes this many arguments with these names. */
  private Failure unbound(List<Candidate> candidates) {
    List<Candidate> likely = candidates;
    if (request.form() != CallRequest.Form.PLAIN) {
      Type input = Types.withoutOption(request.arguments().get(0).type());
      likely = preferring(candidates, candidate -> candidate.overload.takes(input, false));
    } else if (candidates.stream().anyMatch(this::lacksOnlyItsInput)) {
      return Names.needsInput(request.name(), request.callee().span());
    }
    int given = request.arguments().size();
    likely =
        preferring(
            likely, candidate -> candidate.overload.signature().parameters().size() >= given);
    return Objects.requireNonNull(likely.get(0).application.placement.refusal);
  }

  private boolean lacksOnlyItsInput(Candidate candidate) {
    Signature signature = candidate.overload.signature();
    List<Argument> arguments = request.arguments();
    boolean startsWithInput =
        !arguments.isEmpty()
            && arguments.get(0).name == null
            && (arguments.get(0).syntax instanceof Expr.ListLiteral
                || (arguments.get(0).syntax instanceof Expr.Name name
                    && context.scope.find(name.name()) != null));
    return Types.element(signature.input()) != null
        && !startsWithInput
        && arguments.size() < signature.parameters().size()
        && arguments.size() + 1 >= signature.required();
  }

  private static List<Candidate> keeping(List<Candidate> candidates, Predicate<Candidate> test) {
    List<Candidate> kept = new ArrayList<>();
    for (Candidate candidate : candidates) {
      if (test.test(candidate)) {
        kept.add(candidate);
      }
    }
    return kept;
  }

  /**
   * The candidates that pass the test. If none does, returns all, so that one can report the error.
   */
  private static List<Candidate> preferring(List<Candidate> candidates, Predicate<Candidate> test) {
    List<Candidate> kept = keeping(candidates, test);
    return kept.isEmpty() ? candidates : kept;
  }
}

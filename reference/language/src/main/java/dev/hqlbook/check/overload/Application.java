package dev.hqlbook.check.overload;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.overload.ArgumentBinding.Placed;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Signature.Callee;
import dev.hqlbook.tree.Signature.Parameter;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Comparability;
import dev.hqlbook.types.Inference;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * Applies one signature to the arguments of one call. Plain arguments are checked before lambdas,
 * because they decide the type arguments on which the lambdas' parameters depend. See {@code
 * book/language/functions.md}.
 */
public final class Application {
  /** How often a fold's accumulator may grow, as from {@code []} to {@code List<Int>}. */
  private static final int MAX_ROUNDS = 4;

  public final ArgumentBinding placement;
  private final ArgumentChecker checker;
  private final Signature signature;
  private final CallRequest request;
  private Lift lift = Lift.NONE;
  private Inference inference;

  public Application(ArgumentChecker checker, Signature signature, CallRequest request) {
    this.checker = checker;
    this.signature = signature;
    this.request = request;
    this.placement = new ArgumentBinding(signature, request);
    this.inference = new Inference(signature.typeParameters());
  }

  /** Whether the arguments go with the parameters in number and name. */
  public boolean binds() {
    return placement.refusal == null;
  }

  /** Applies the signature to what is inside an Option as its input. */
  public void liftInput() {
    Lift empty = signature.input().is(Types.SET) ? Lift.EMPTY_SET : Lift.EMPTY_LIST;
    lift = Types.element(signature.input()) == null ? Lift.OPTION : empty;
  }

  public Lift lift() {
    return lift;
  }

  /** Checks the input, with what the call's context says about its type. */
  public void checkInput() {
    restart();
    Argument input = placement.at(0);
    if (input != null) {
      input.check(checker, inference.widestExpectation(signature.input()));
    }
  }

  /** Checks the arguments that need nothing from the others. */
  public Application checkPlainArguments() {
    restart();
    for (Placed each : placement.all()) {
      if (!isLate(each)) {
        each.argument().check(checker, inference.widestExpectation(declared(each)));
        supply(each);
      }
    }
    return this;
  }

  /** Whether the arguments checked so far fit, and the others have the right form. */
  public boolean fitsSoFar() {
    restart();
    for (Placed each : placement.all()) {
      if (each.argument().isChecked() ? !accepts(each) : !hasForm(each)) {
        return false;
      }
    }
    return inference.outOfBounds() == null;
  }

  /** Checks the whole call, or refuses it. */
  public Application check() {
    if (placement.refusal != null) {
      throw placement.refusal;
    }
    checkPlainArguments();
    List<Placed> late = new ArrayList<>();
    for (Placed each : placement.all()) {
      if (!each.argument().isChecked()) {
        late.add(each);
      } else if (!accepts(each) && !declared(each).mentions(Type.Variable.class::isInstance)) {
        throw refusal(each);
      }
    }
    late.forEach(this::checkLate);
    for (int round = 1; round < MAX_ROUNDS; round++) {
      late.forEach(this::recheckIfOutgrown);
    }
    for (Placed each : placement.all()) {
      if (!accepts(each)) {
        throw refusal(each);
      }
    }
    for (Placed each : placement.all()) {
      checker.noteUse(each.argument().typed(), declared(each), inference);
    }
    Type.Variable unbounded = inference.outOfBounds();
    if (unbounded != null) {
      throw ArgumentErrors.outOfBounds(
          signature, unbounded, inference.solve(unbounded), request.span());
    }
    return this;
  }

  public Type result() {
    return inference.solve(signature.result());
  }

  /** A value for each parameter, with defaults filled in and variadic arguments as a list. */
  public List<Typed> values() {
    List<Typed> values = new ArrayList<>();
    for (Parameter parameter : signature.parameters()) {
      List<Typed> given = new ArrayList<>();
      for (Placed each : placement.all()) {
        if (each.position() == values.size()) {
          given.add(each.argument().typed());
        }
      }
      if (parameter.variadic()) {
        values.add(new Typed.Collect(given, inference.solve(parameter.received())));
      } else if (!given.isEmpty()) {
        values.add(given.get(0));
      } else if (parameter.fallback() != null) {
        values.add(checker.checkDefault(parameter.fallback(), parameter.type()));
      } else {
        values.add(new Typed.Omitted());
      }
    }
    return values;
  }

  /** The argument's type as the signature sees it: without the Option, if that is lifted off. */
  Type actual(Placed each) {
    Type type = each.argument().type();
    if (each.position() == 0 && lift != Lift.NONE) {
      return Types.withoutOption(type);
    }
    // An optional field takes a value or an Option of one.
    Type.Named option = Types.asSupertype(type, Types.OPTION);
    boolean optionalField =
        signature.callee() == Callee.CONSTRUCTOR
            && ((Type.Named) signature.result()).def().fields().get(each.position()).optional();
    boolean ownOption = option != null && type.isSubtypeOf(inference.solve(declared(each)));
    return optionalField && option != null && !ownOption ? option.argument(0) : type;
  }

  /** Begins inference anew, from the written type arguments and the arguments checked so far. */
  private void restart() {
    inference = new Inference(signature.typeParameters());
    List<TypeExpr> written = request.callee().typeArguments();
    if (!written.isEmpty()) {
      List<Type.Variable> variables = signature.typeParameters();
      TypeErrors.requireCount(request.name(), variables.size(), written.size(), request.span());
      for (int i = 0; i < written.size(); i++) {
        inference.fix(variables.get(i), checker.resolve(written.get(i)));
      }
    }
    inference.hint(signature.result(), request.expected());
    for (Placed each : placement.all()) {
      if (each.argument().isChecked()) {
        supply(each);
      }
    }
  }

  private void supply(Placed each) {
    inference.supply(declared(each), actual(each));
  }

  public boolean isLate(Placed each) {
    return !each.argument().isChecked()
        && (declared(each).is(Types.TYPE)
            || checker.isFunctionLike(each.argument().syntax)
            || isShortFunction(each));
  }

  /** Whether an argument with a dot meets a parameter that takes a function. */
  public boolean takesShortFunction() {
    return binds() && placement.all().stream().anyMatch(this::isShortFunction);
  }

  private boolean isShortFunction(Placed each) {
    return each.argument().syntax instanceof Expr.Dotted && declared(each) instanceof Type.Function;
  }

  private void checkLate(Placed each) {
    Type declared = declared(each);
    if (declared.is(Types.TYPE)) {
      each.argument().replace(typeTest(each.argument().syntax));
    } else if (declared instanceof Type.Function function) {
      List<Type> parameters = ((Type.Function) inference.expectation(function)).parameters();
      Type result = inference.widestExpectation(function.result());
      each.argument().check(checker, new Type.Function(parameters, result));
    } else {
      each.argument().check(checker, inference.widestExpectation(declared));
    }
    supply(each);
  }

  /**
   * Checks a lambda again if its result widened its parameter's type, as in a fold from {@code []}.
   */
  private void recheckIfOutgrown(Placed each) {
    if (!(inference.solve(declared(each)) instanceof Type.Function wanted)
        || !(actual(each) instanceof Type.Function given)
        || given.isSubtypeOf(new Type.Function(wanted.parameters(), Types.ANY))) {
      return;
    }
    checker.countRecheck(each.argument().span());
    each.argument().replace(null);
    checkLate(each);
  }

  /**
   * Checks a type passed as an argument. It tests values of the signature's first type parameter.
   */
  private Typed typeTest(Expr written) {
    if (!(written instanceof Expr.Name name)) {
      throw mismatch("`" + signature.name() + "` needs the name of a type here", written.span());
    }
    return checker.typeTest(
        inference.solve(signature.typeParameters().get(0)),
        new TypeExpr.Named(name.name(), name.typeArguments(), name.span()));
  }

  private boolean hasForm(Placed each) {
    Expr syntax = each.argument().syntax;
    if (isShortFunction(each)) {
      return ((Type.Function) declared(each)).parameters().size() == 1;
    }
    if (declared(each).is(Types.TYPE) || !checker.isFunctionLike(syntax)) {
      return true;
    }
    if (!(declared(each) instanceof Type.Function wanted)) {
      return !(declared(each) instanceof Type.Named named) || named.equals(Types.ANY);
    }
    int count = wanted.parameters().size();
    if (syntax instanceof Expr.Name name) {
      return checker.signatures(name).stream().anyMatch(way -> way.takes(count));
    } else if (syntax instanceof Expr.Lambda lambda) {
      return lambda.parameters().size() == count;
    }
    if (syntax instanceof Expr.Call call) {
      return call.holes() == count;
    }
    return !(syntax instanceof Expr.OperatorName) || count == 2;
  }

  private boolean accepts(Placed each) {
    return accepts(inference.solve(declared(each)), actual(each));
  }

  /** Whether the first parameter has the shape of {@code input}, bounds aside or not. */
  public static boolean takes(Signature signature, Type input, boolean withinBounds) {
    Inference inference = new Inference(signature.typeParameters());
    inference.supply(signature.input(), input);
    return accepts(inference.solve(signature.input()), input)
        && (!withinBounds || inference.outOfBounds() == null);
  }

  public static boolean accepts(Type wanted, Type given) {
    if (wanted.is(Types.LIKE)) {
      return Comparability.canEqual(wanted.parts().get(0), given);
    }
    if (wanted instanceof Type.Function function && given instanceof Type.Function actual) {
      return actual.isSubtypeOf(new Type.Function(function.parameters(), Types.ANY))
          && accepts(function.result(), actual.result());
    }
    return given.isSubtypeOf(wanted);
  }

  private Failure refusal(Placed each) {
    Type wanted = inference.described(declared(each));
    return ArgumentErrors.wrongType(signature, parameter(each).name(), wanted, each.argument());
  }

  private Parameter parameter(Placed each) {
    return signature.parameters().get(each.position());
  }

  public Type declared(Placed each) {
    return parameter(each).type();
  }
}

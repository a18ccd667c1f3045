package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Inference;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks a name that stands alone. Where a function is expected, a built-in, a constructor, a
 * generic function or an operator is read as the lambda that calls it: {@code abs} as {@code n =>
 * abs(n)}. See {@code book/language/functions.md}.
 */
final class Names {
  private static final List<String> STANDARD_STREAMS = List.of("stdin", "stdout", "stderr");

  private final Context context;

  Names(Context context) {
    this.context = context;
  }

  Typed value(Expr.Name name, Type expected) {
    Variable variable = context.callees.variable(name);
    if (expected instanceof Type.Function wanted && isOverloaded(name)) {
      return context.expressions.check(calling(name, wanted.parameters().size()), expected);
    }
    if (variable != null) {
      TypeErrors.requireCount(name.name(), 0, name.typeArguments().size(), name.span());
      return context.read(variable, name.span());
    }
    Overloads.Overload constant = context.overloads.constant(name.name());
    if (constant != null) {
      if (context.inModule && STANDARD_STREAMS.contains(constant.builtin().name())) {
        String message = "`" + constant.builtin().name() + "` is not bound in a module";
        throw new Failure(Kind.UNKNOWN_NAME, message, name.span());
      }
      Type type = constant.signature().result();
      type = new Inference(constant.signature().typeParameters()).solve(type);
      return BuiltinCalls.implied(
          context, constant.builtin(), List.of(), type, Lift.NONE, name.span());
    }
    if (context.names.type(name.name(), name.span()) != null) {
      throw mismatch("`" + name.name() + "` is a type, not a value", name.span());
    }
    if (!context.overloads.named(name.name()).isEmpty()) {
      throw needsInput(name.name(), name.span());
    }
    context.suggestions.requireNotQualified(name.name(), name.span(), any -> true);
    List<Overloads.Overload> hidden = context.overloads.unimported(name.name());
    // Where no function is expected, `date` or `offset` is far more likely a missing variable.
    if (!hidden.isEmpty()
        && (expected instanceof Type.Function || hidden.get(0).builtin().isConstant())) {
      throw Suggestions.needsImport(
          hidden.get(0).builtin(), name.name().contains("."), name.span(), name.span());
    }
    throw context.suggestions.unbound(name.name(), name.span());
  }

  Typed operator(Expr.OperatorName operator, Type expected) {
    Span span = operator.span();
    Expr body = new Expr.Binary(operator.operator(), argument(0, span), argument(1, span), span);
    try {
      return context.expressions.check(lambda(2, body, span), expected);
    } catch (Failure failure) {
      throw expected.parts().stream().map(Types::withoutOption).anyMatch(Types.DATA::equals)
          ? failure.with(
              Note.HELP,
              "make numbers of Data first, with `map(.to_decimal()) | somes`, and start from `0.0`")
          : failure;
    }
  }

  /** Whether the name is of something to call whose type depends on where it is passed. */
  boolean isOverloaded(Expr.Name name) {
    return !signatures(name).isEmpty();
  }

  /** The ways in which such a name can be called. */
  List<Signature> signatures(Expr.Name name) {
    List<Signature> all = new ArrayList<>();
    Variable variable = context.callees.variable(name);
    List<Signature> rivals = variable == null ? List.of() : context.callees.rivals(name, variable);
    if (!rivals.isEmpty()) {
      return rivals;
    } else if (variable != null) {
      Signature signature = variable.signature();
      if (signature != null
          && (signature.isVariadic()
              || !signature.typeParameters().isEmpty()
              || variable.forSeq() != null)) {
        all.add(signature);
      }
      return all;
    }
    TypeDef def = context.callees.declaredType(name);
    if (def != null) {
      return new Constructors(context, def).signatures();
    }
    if (context.overloads.constant(name.name()) == null) {
      context.overloads.named(name.name()).forEach(overload -> all.add(overload.signature()));
    }
    return all;
  }

  static Failure needsInput(String name, Span span) {
    return mismatch(
        "`%s` is a pipeline step and needs an input: write `… | %s`".formatted(name, name), span);
  }

  private static Expr calling(Expr.Name name, int count) {
    Span span = name.span();
    List<Expr.Argument> rest = new ArrayList<>();
    for (int i = 1; i < count; i++) {
      rest.add(new Expr.Argument(null, argument(i, span)));
    }
    Expr step = count == 1 ? name : new Expr.Call(name, rest, span);
    return lambda(count, count == 0 ? step : new Expr.Pipe(argument(0, span), step, span), span);
  }

  private static Expr lambda(int count, Expr body, Span span) {
    List<Expr.LambdaParameter> parameters = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      parameters.add(new Expr.LambdaParameter(argument(i, span).name(), null, span));
    }
    return new Expr.Lambda(parameters, body, span);
  }

  private static Expr.Name argument(int index, Span span) {
    return new Expr.Name("$" + index, List.of(), span);
  }
}

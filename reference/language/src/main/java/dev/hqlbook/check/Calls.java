package dev.hqlbook.check;

import dev.hqlbook.check.overload.Application;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.check.overload.CallRequest.Form;
import dev.hqlbook.check.pipeline.Holes;
import dev.hqlbook.check.pipeline.Operations;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.OperationType;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks calls: normalizes {@code f(x)}, {@code x | f} and {@code x.f()} to one form, which {@link
 * Callees} resolves. See {@code book/language/pipes.md} and {@code book/language/functions.md}.
 */
final class Calls {
  private final Context context;

  Calls(Context context) {
    this.context = context;
  }

  Typed call(Expr.Call call, Type expected) {
    if (call.holes() > 0) {
      return new Holes(context.pipelines, call).function(expected);
    }
    Type declared = context.expressions.declaredFor(call);
    Expr callee = unqualified(call.callee());
    if (!(callee instanceof Expr.Field field)) {
      List<Argument> arguments = arguments(null, call);
      Span span = call.span();
      return invoke(
          callee,
          new CallRequest(Form.PLAIN, name(callee), arguments, span, span, expected, declared));
    }
    Typed receiver = context.expressions.checkInOwnScope(field.receiver(), Types.ANY);
    Argument input = new Argument(field.receiver(), receiver);
    CallRequest request =
        new CallRequest(
            Form.DOTTED,
            new Expr.Name(field.name(), List.of(), field.nameSpan()),
            arguments(input, call),
            field.nameSpan().to(call.span()),
            call.span(),
            expected,
            declared);
    return context.callees.call(request);
  }

  Typed pipe(Expr.Pipe pipe, Type expected) {
    Type declared = context.expressions.declaredFor(pipe);
    Expr.Call call = pipe.step() instanceof Expr.Call written ? written : null;
    if (call != null && call.holes() > 0) {
      return new Holes(context.pipelines, call).step(pipe.input(), expected, declared);
    }
    Expr callee = unqualified(call == null ? pipe.step() : call.callee());
    Argument input = input(pipe.input(), callee, call == null);
    Span span = pipe.step().span();
    CallRequest request =
        new CallRequest(
            Form.PIPED,
            name(callee),
            arguments(input, call),
            span,
            pipe.span(),
            expected,
            declared);
    return invoke(callee, request);
  }

  private Argument input(Expr input, Expr callee, boolean bare) {
    if (callee instanceof Expr.Name name) {
      if (Argument.isLiteral(input) && context.callees.function(name) != null) {
        // The function's parameter gives the literal its expected type.
        return new Argument(null, input);
      }
      TypeDef def = context.callees.declaredType(name);
      if (bare && def != null) {
        // A read that is piped into a record type decodes each document as that record.
        Type type = def.parameters().isEmpty() ? def.of() : Types.ANY;
        return new Argument(input, context.expressions.declaredAs(input, type));
      }
    }
    return new Argument(input, context.expressions.check(input, Types.ANY));
  }

  private Typed invoke(Expr callee, CallRequest request) {
    if (!(callee instanceof Expr.Name)) {
      Type wanted = Types.ANY;
      if (request.form() == Form.PIPED && request.arguments().size() == 1) {
        wanted = new Type.Function(List.of(request.arguments().get(0).type()), request.expected());
      }
      return apply(context.expressions.checkInOwnScope(callee, wanted), null, request);
    }
    return context.callees.call(request);
  }

  /** Calls a function value, whose signature may be known in more detail than its type. */
  Typed apply(Typed function, @Nullable Signature known, CallRequest request) {
    if (function.type().equals(Types.NEVER)) {
      return function;
    }
    if (!(Types.upperBound(function.type()) instanceof Type.Function type)) {
      Span span = request.form() == Form.PIPED ? request.span() : request.callee().span();
      Kind kind = request.form() == Form.PIPED ? Kind.UNKNOWN_STEP : Kind.TYPE_MISMATCH;
      String needed = request.form() == Form.PIPED ? "a pipeline step" : "a function";
      Failure failure = new Failure(kind, "this is " + function.type() + ", not " + needed, span);
      throw request.form() == Form.PIPED && span.text().startsWith(".")
          ? failure.with(
              Note.HELP, "a path is written `.a.b`, and `map(.b)` reads each element's key")
          : failure;
    }
    Signature signature = known != null ? known : Signature.of(type, List.of());
    Application application = new Application(context.arguments, signature, request);
    Typed other = function instanceof Typed.Read read ? byInput(read, application, request) : null;
    if (other != null) {
      return other;
    }
    application.check();
    return new Typed.Apply(function, application.values(), application.result(), request.span());
  }

  /** The call, if its input makes it another: an Elementwise maps, and an alias keeps a Seq. */
  private @Nullable Typed byInput(
      Typed.Read function, Application application, CallRequest request) {
    Variable variable = function.variable().original();
    if (variable.operation() == OperationType.ELEMENTWISE) {
      return new Operations(context.pipelines).mapping(function, request);
    }
    Variable forSeq = variable.forSeq();
    Argument input = application.placement.at(0);
    if (forSeq == null || input == null || !application.binds()) {
      return null;
    }
    application.checkInput();
    return Types.asSupertype(input.type(), Types.SEQ) != null && application.fitsSoFar()
        ? apply(context.read(forSeq, function.span()), forSeq.signature(), request)
        : null;
  }

  Expr unqualified(Expr callee) {
    Expr name = callee instanceof Expr.Field field ? context.overloads.qualified(field) : null;
    return name != null ? name : callee;
  }

  private static Expr.Name name(Expr callee) {
    return callee instanceof Expr.Name name ? name : new Expr.Name("", List.of(), callee.span());
  }

  private static List<Argument> arguments(@Nullable Argument input, Expr.@Nullable Call call) {
    List<Argument> all = new ArrayList<>();
    if (input != null) {
      all.add(input);
    }
    for (Expr.Argument argument : call == null ? List.<Expr.Argument>of() : call.arguments()) {
      all.add(new Argument(argument.name(), argument.value()));
    }
    return all;
  }
}

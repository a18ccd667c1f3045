package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.Overloads.Overload;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.check.overload.CallRequest.Form;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides what the name in {@code f(x)}, {@code x | f} or {@code x.f()} calls, and checks that
 * call. Each form tries its candidates in the order in which they stand here.
 */
final class Callees {
  private final Context context;

  Callees(Context context) {
    this.context = context;
  }

  Typed call(CallRequest request) {
    return request.form() == Form.DOTTED ? dotted(request) : bare(request);
  }

  private Typed bare(CallRequest request) {
    Expr.Name name = request.callee();
    Variable function = function(name);
    if (function != null) {
      return call(function, request);
    }
    TypeDef def = declaredType(name);
    if (def != null) {
      return new Constructors(context, def).check(request);
    }
    if (!context.overloads.named(name.name()).isEmpty()) {
      return builtin(request);
    }
    Variable variable = context.scope.find(name.name());
    if (variable != null) {
      return call(variable, request);
    }
    requireNoImport(request, List.of());
    if (request.form() == Form.PIPED) {
      throw context.suggestions.unknownStep(name.name(), request.span());
    }
    throw context.types.find(name.name()) != null || context.overloads.constant(name.name()) != null
        ? mismatch("`" + name.name() + "` is not a function", name.span())
        : context.suggestions.unbound(name.name(), name.span());
  }

  private Typed dotted(CallRequest request) {
    List<Argument> arguments = request.arguments();
    Typed receiver = arguments.get(0).check(context.arguments, Types.ANY);
    Typed field = MemberAccess.recordField(receiver, request.name());
    if (field != null && field.type() instanceof Type.Function) {
      return context.calls.apply(field, null, request.with(arguments.subList(1, arguments.size())));
    }
    return builtin(request);
  }

  private Typed call(Variable variable, CallRequest request) {
    Typed function = context.read(variable, request.callee().span());
    return context.calls.apply(function, variable.signature(), request);
  }

  /** Calls the prelude's built-in of this name, or an imported one. */
  private Typed builtin(CallRequest request) {
    List<Overload> visible = context.overloads.named(request.name());
    List<Overload> chosen = ofOneModule(visible, request);
    try {
      return new BuiltinCalls(context, request, chosen).check();
    } catch (Failure failure) {
      requireNoImport(request, visible);
      throw failure;
    }
  }

  /** Where several modules have the name, the overloads of the one that takes the input. */
  private List<Overload> ofOneModule(List<Overload> visible, CallRequest request) {
    boolean several = false;
    for (Overload overload : visible) {
      several |= !overload.module().equals(visible.get(0).module());
    }
    Type input = several ? inputType(request) : null;
    if (input == null) {
      return visible;
    }
    Set<String> taking = new TreeSet<>();
    for (Overload overload : visible) {
      if (overload.fits(input)) {
        taking.add(overload.module());
      }
    }
    if (taking.contains(Overload.PRELUDE)) {
      taking.removeIf(module -> context.overloads.yields(request.name(), module));
    }
    if (taking.size() > 1) {
      throw Suggestions.ambiguous(request, input, taking);
    }
    List<Overload> chosen = new ArrayList<>(visible);
    chosen.removeIf(overload -> !taking.isEmpty() && !taking.contains(overload.module()));
    return chosen;
  }

  /** Fails with the import to write, if the call is meant for a module that is not imported. */
  private void requireNoImport(CallRequest request, List<Overload> visible) {
    List<Overload> hidden = context.overloads.unimported(request.name());
    if (hidden.isEmpty()) {
      return;
    }
    Type input = visible.isEmpty() && hidden.size() == 1 ? null : inputType(request);
    Overload meant = visible.isEmpty() ? hidden.get(0) : null;
    if (input != null && visible.stream().noneMatch(overload -> overload.fits(input))) {
      meant = hidden.stream().filter(overload -> overload.fits(input)).findFirst().orElse(meant);
    }
    if (meant != null) {
      boolean dotted = request.form() == Form.DOTTED;
      boolean qualified = dotted || request.name().contains(".");
      Span whole = dotted ? request.whole() : request.span();
      throw Suggestions.needsImport(meant.builtin(), qualified, request.span(), whole);
    }
  }

  /** The type of the first argument, unless that depends on the function that it is given to. */
  private @Nullable Type inputType(CallRequest request) {
    Argument input = request.arguments().isEmpty() ? null : request.arguments().get(0);
    return input == null
            || input.name != null
            || (!input.isChecked() && context.arguments.isFunctionLike(input.syntax))
        ? null
        : input.check(context.arguments, Types.ANY).type();
  }

  /**
   * Looks up a function variable. Only a function shadows a built-in in a call, so {@code size = xs
   * | size} works.
   */
  @Nullable Variable function(Expr.Name name) {
    Variable variable = context.scope.find(name.name());
    return variable != null && Types.upperBound(variable.type()) instanceof Type.Function
        ? variable
        : null;
  }

  /** The record or union that a call of this name builds, unless a built-in builds it. */
  @Nullable TypeDef declaredType(Expr.Name name) {
    TypeDef def = context.types.find(name.name());
    boolean builtByImport =
        !context.names.types().containsKey(name.name())
            && !context.overloads.imported(name.name()).isEmpty();
    return def != null && def.form() != TypeDef.Form.BUILT_IN && !builtByImport ? def : null;
  }
}

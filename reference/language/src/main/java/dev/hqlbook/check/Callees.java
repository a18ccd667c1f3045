package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.check.Overloads.Overload;
import dev.hqlbook.check.overload.Application;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.check.overload.CallRequest.Form;
import dev.hqlbook.check.scope.Imports.Imported;
import dev.hqlbook.check.scope.Receivers;
import dev.hqlbook.check.shortform.CoercedCall;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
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
      Type input = isOverloadedReceiver(function) ? inputType(request) : null;
      Variable receiver = input == null ? null : ownReceiver(name.name(), input);
      return call(receiver != null ? receiver : function, request);
    }
    TypeDef def = declaredType(name);
    if (def != null) {
      return new Constructors(context, def).check(request);
    }
    Imported imported = context.names.imports().value(name.name(), name.span());
    if (imported != null && isFunction(imported.variable())) {
      return imported(List.of(imported), request);
    }
    if (!context.overloads.named(name.name()).isEmpty()) {
      return builtin(request);
    }
    Variable variable = variable(name);
    if (variable != null) {
      return call(variable, request);
    }
    context.suggestions.requireNotQualified(name.name(), request.span(), any -> true);
    requireNoImport(request, List.of());
    if (request.form() == Form.PIPED) {
      throw context.suggestions.unknownStep(name.name(), request.span());
    }
    throw context.names.type(name.name(), name.span()) != null
            || context.overloads.constant(name.name()) != null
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
    Variable own = ownReceiver(request.name(), receiver.type());
    if (own != null) {
      return call(own, request);
    }
    Typed ofTrait = context.traitCalls.dotted(request, receiver.type());
    if (ofTrait != null) {
      return ofTrait;
    }
    List<Imported> imported = new ArrayList<>(context.names.imports().functions(request.name()));
    imported.removeIf(one -> one.variable() == null || !one.dotted());
    return imported.isEmpty() ? builtin(request) : imported(imported, request);
  }

  /** The file's narrowest receiver of this name that takes the input; of equals, the latest. */
  private @Nullable Variable ownReceiver(String name, Type input) {
    Variable best = null;
    for (Receivers.Receiver receiver : context.names.receivers().named(name)) {
      Variable other = receiver.variable();
      if (takes(other, input) && (best == null || !takes(other, signature(best).input()))) {
        best = best == null || takes(best, signature(other).input()) ? other : best;
      }
    }
    return best;
  }

  /** Calls the one that takes the input, among functions of modules' files and the built-ins. */
  private Typed imported(List<Imported> functions, CallRequest request) {
    Variable chosen = Objects.requireNonNull(functions.get(0).variable());
    Type input = inputType(request);
    if (input == null || input.equals(Types.NEVER)) {
      return call(chosen, request);
    }
    List<String> taking = new ArrayList<>();
    for (Imported function : functions) {
      Variable variable = Objects.requireNonNull(function.variable());
      if (takes(variable, input)) {
        chosen = variable;
        taking.add(function.exports().module());
      }
    }
    boolean dotted = request.form() == Form.DOTTED;
    List<Overload> builtins = context.overloads.named(request.name());
    builtins.removeIf(
        one -> !one.fits(input) || (!dotted && one.builtin().has(Builtin.Trait.DOT_ONLY)));
    if (taking.isEmpty()) {
      return dotted || !builtins.isEmpty() ? builtin(request) : call(chosen, request);
    }
    for (Overload builtin : builtins) {
      String module = Suggestions.moduleName(builtin.module(), input);
      if (!context.overloads.yields(request.name(), builtin.module()) && !taking.contains(module)) {
        taking.add(module);
      }
    }
    if (taking.size() > 1) {
      Collections.sort(taking);
      throw context.suggestions.ambiguous(request, input, taking, request.callee().span());
    }
    return call(chosen, request);
  }

  private Typed call(Variable variable, CallRequest request) {
    Typed function = context.read(variable, request.callee().span());
    return context.calls.apply(function, variable.signature(), request);
  }

  /** Calls the prelude's built-in of this name, or an imported one. */
  private Typed builtin(CallRequest request) {
    return context.coercer.isActive()
        ? new CoercedCall(context.pipelines, context.coercer, request, this::builtinAsTyped).check()
        : builtinAsTyped(request);
  }

  private Typed builtinAsTyped(CallRequest request) {
    List<Overload> visible = context.overloads.named(request.name());
    List<Overload> chosen = ofOneModule(visible, request);
    try {
      return new BuiltinCalls(context, request, chosen).check();
    } catch (Failure failure) {
      requireNoImport(request, visible);
      if (request.form() != Form.DOTTED) {
        context.suggestions.requireNotQualified(
            request.name(), request.span(), function -> takesInstead(function, visible, request));
      }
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
      List<String> modules =
          taking.stream().map(one -> Suggestions.moduleName(one, input)).toList();
      throw context.suggestions.ambiguous(request, input, modules, request.span());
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
    boolean oneModule = hidden.stream().map(Overload::module).distinct().count() == 1;
    Type input = visible.isEmpty() && oneModule ? null : inputType(request);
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

  private boolean takesInstead(Variable function, List<Overload> builtins, CallRequest request) {
    Type input = isFunction(function) ? inputType(request) : null;
    return input != null
        && takes(function, input)
        && builtins.stream().noneMatch(builtin -> builtin.fits(input));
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

  /** The variable of this name: a local, one of the file's, or one of an imported file's. */
  @Nullable Variable variable(Expr.Name name) {
    if (name.name().contains(".")) {
      return context.names.member(name.name());
    }
    Variable own = context.scope.find(name.name());
    Imported imported =
        own != null ? null : context.names.imports().value(name.name(), name.span());
    return imported != null ? imported.variable() : own;
  }

  /**
   * Looks up a function variable that no built-in competes with. Only a function shadows a built-in
   * in a call, so {@code size = xs | size} works.
   */
  @Nullable Variable function(Expr.Name name) {
    Variable variable = variable(name);
    return isFunction(variable) && !sharesWithBuiltin(name) ? variable : null;
  }

  /** If the input chooses between this variable and others of its name, all their signatures. */
  List<Signature> rivals(Expr.Name name, Variable variable) {
    List<Signature> all = new ArrayList<>();
    if (isOverloadedReceiver(variable) && !name.name().contains(".")) {
      context
          .names
          .receivers()
          .named(name.name())
          .forEach(one -> all.add(signature(one.variable())));
    } else if (isFunction(variable) && sharesWithBuiltin(name)) {
      all.add(signature(variable));
      context.overloads.named(name.name()).forEach(overload -> all.add(overload.signature()));
    }
    return all;
  }

  /** Whether the name is a built-in's, and the file has no variable of its own to hide that. */
  private boolean sharesWithBuiltin(Expr.Name name) {
    return context.scope.find(name.name()) == null
        && !context.overloads.named(name.name()).isEmpty();
  }

  private boolean isOverloadedReceiver(Variable variable) {
    List<Receivers.Receiver> all = context.names.receivers().named(variable.name());
    return all.size() > 1 && all.get(0).variable().equals(variable);
  }

  private static boolean isFunction(@Nullable Variable variable) {
    return variable != null && Types.upperBound(variable.type()) instanceof Type.Function;
  }

  private static boolean takes(Variable function, Type input) {
    Signature signature = signature(function);
    return !signature.parameters().isEmpty() && Application.takes(signature, input, true);
  }

  private static Signature signature(Variable function) {
    Signature known = function.signature();
    return known != null
        ? known
        : Signature.of((Type.Function) Types.upperBound(function.type()), List.of());
  }

  /** The record or union that a call of this name builds, unless a built-in builds it. */
  @Nullable TypeDef declaredType(Expr.Name name) {
    TypeDef def = context.names.type(name.name(), name.span());
    boolean builtByImport =
        name.name().contains(".")
            ? !context.overloads.named(name.name()).isEmpty()
            : !context.names.types().containsKey(name.name())
                && !context.overloads.imported(name.name()).isEmpty();
    return def != null && def.form() != TypeDef.Form.BUILT_IN && !builtByImport ? def : null;
  }
}

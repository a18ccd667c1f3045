package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.overload.Application;
import dev.hqlbook.check.overload.Argument;
import dev.hqlbook.check.overload.CallRequest;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedPattern;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.CoreTraits;
import dev.hqlbook.types.Impl;
import dev.hqlbook.types.Instances;
import dev.hqlbook.types.Instances.Instance;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.Trait.Member;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.convert.TypeTest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks a call of a trait's function, written as {@code x.f(…)} or as an operator. See {@code
 * book/language/traits.md} and {@code book/language/operator-traits.md}.
 */
final class TraitCalls {
  /** The functions of the predeclared traits, so that other calls need not load those. */
  private static final String PREDECLARED = " add sub mul div rem eq compare at slice validate ";

  private final Context context;

  TraitCalls(Context context) {
    this.context = context;
  }

  /** The call, or null if no trait gives the receiver a function of this name. */
  @Nullable Typed dotted(CallRequest request, Type receiver) {
    Map<Trait, List<Instance>> having = new LinkedHashMap<>();
    for (Trait trait : traitsFor(request.name(), receiver)) {
      List<Instance> instances =
          trait.member(request.name()) == null ? List.of() : Instances.of(trait, receiver);
      // A built-in impl gives way to any other, and to a built-in function.
      if (!instances.isEmpty()
          && !(isBuiltIn(instances.get(0)) && (!having.isEmpty() || meansBuiltin(request)))) {
        having.put(trait, instances);
      }
    }
    if (receiver.equals(Types.NEVER) && having.size() != 1 && isVisible(request.name())) {
      return request.arguments().get(0).check(context.arguments, Types.ANY);
    } else if (having.size() > 1) {
      throw ambiguous(request.name(), receiver, having.keySet(), request.whole());
    } else if (having.isEmpty()) {
      return null;
    }
    Instance chosen = choose(having.values().iterator().next(), request);
    Typed function = function(chosen, request.name(), request.span());
    return context.calls.apply(function, signature(chosen, request.name()), request);
  }

  /** The traits that the file can name, then those that the type brings, then the predeclared. */
  private Set<Trait> traitsFor(String function, Type receiver) {
    Set<Trait> traits = new LinkedHashSet<>(context.names.visibleTraits());
    if (Instances.mayHaveOwn(receiver) && Types.upperBound(receiver) instanceof Type.Named named) {
      if (named.def().trait() != null) {
        traits.add(named.def().trait());
      }
      for (Impl impl : named.def().inheritedImpls()) {
        if (!impl.trait().isPrivate()) {
          traits.add(impl.trait());
        }
      }
    }
    if (PREDECLARED.contains(" " + function + " ")) {
      traits.addAll(CoreTraits.ALL);
    }
    return traits;
  }

  private boolean isVisible(String function) {
    return context.names.visibleTraits().stream().anyMatch(trait -> trait.member(function) != null);
  }

  private static boolean isBuiltIn(Instance instance) {
    Impl impl = instance.impl();
    return impl == null ? instance.bound().is(CoreTraits.ORD.def()) : impl.isBuiltIn();
  }

  /** Whether a built-in of the name takes the receiver, as for {@code "ab".slice(0, 1)}. */
  private boolean meansBuiltin(CallRequest request) {
    List<Argument> arguments = request.arguments();
    if (request.name().equals("slice")
        && arguments.size() == 2
        && arguments.get(1).check(context.arguments, Types.ANY).type().isSubtypeOf(Types.RANGE)) {
      return false;
    }
    return !context.overloads.taking(request.name(), arguments.get(0).type()).isEmpty();
  }

  /** The narrowest instance that takes the arguments, or else the first, to report the error. */
  private Instance choose(List<Instance> instances, CallRequest request) {
    List<Instance> fitting = new ArrayList<>(instances);
    if (instances.size() > 1) {
      fitting.removeIf(instance -> !fits(instance, request));
    }
    if (fitting.isEmpty() || !hasSiblings(fitting.get(0))) {
      return fitting.isEmpty() ? instances.get(0) : fitting.get(0);
    }
    List<Instance> best = new ArrayList<>(fitting);
    best.removeIf(one -> !fitting.stream().allMatch(other -> takesLess(one, other, request)));
    if (best.size() != 1) {
      throw ambiguous(request.name(), instances.get(0).self(), bounds(fitting), request.whole());
    }
    return best.get(0);
  }

  private boolean fits(Instance instance, CallRequest request) {
    Application application =
        new Application(context.arguments, signature(instance, request.name()), request);
    return application.binds() && application.checkPlainArguments().fitsSoFar();
  }

  /** Whether all that one instance's function takes, the other's takes too. */
  private static boolean takesLess(Instance one, Instance other, CallRequest request) {
    List<Type> parameters = member(one, request.name()).type().parameters();
    return member(other, request.name())
        .type()
        .isSubtypeOf(new Type.Function(parameters, Types.ANY));
  }

  /** A call of one trait's function of no other parameter, or null if the type lacks the trait. */
  @Nullable Typed call(Trait trait, String name, Typed receiver, Span span) {
    List<Instance> instances = Instances.of(trait, receiver.type());
    return instances.isEmpty() ? null : apply(instances.get(0), name, List.of(receiver), span);
  }

  /** An arithmetic operator by a program's impl or by a bound, or null if neither gives it. */
  @Nullable Typed operator(Expr.Binary binary, Typed left, Typed right) {
    Trait trait =
        switch (binary.operator()) {
          case ADD -> CoreTraits.ADD;
          case SUBTRACT -> CoreTraits.SUB;
          case MULTIPLY -> CoreTraits.MUL;
          case DIVIDE -> CoreTraits.DIV;
          case REMAINDER -> CoreTraits.REM;
          // A comparison finds its impl as it runs, also inside Options and collections.
          case EQUAL, NOT_EQUAL, LESS, AT_MOST, GREATER, AT_LEAST, AND, OR, IMPLIES -> null;
        };
    if (trait == null) {
      return null;
    }
    List<Instance> instances = Instances.of(trait, left.type());
    for (Instance instance : instances) {
      if (right.type().isSubtypeOf(instance.self())) {
        return apply(instance, onlyFunction(trait), List.of(left, right), binary.span());
      }
    }
    if (instances.isEmpty()) {
      return null;
    }
    throw mismatch(
        "`%s` for %s takes %s, not %s"
            .formatted(trait, instances.get(0).self(), instances.get(0).self(), right.type()),
        binary.right().span());
  }

  /** Whether a program's impl or a bound gives {@code x[i]} to the type, or to its content. */
  static boolean indexes(Type type) {
    Type held = Types.withoutOption(type);
    return Instances.mayHaveOwn(held) && !Instances.of(CoreTraits.INDEX, held).isEmpty();
  }

  /** The same for {@code x[a:b]}. */
  static boolean slices(Type type) {
    Type held = Types.withoutOption(type);
    return Instances.mayHaveOwn(held) && !Instances.of(CoreTraits.SLICE, held).isEmpty();
  }

  /** {@code x[i]} or {@code x[range]} by a trait. It gives {@code none} when x is {@code none}. */
  Typed subscript(Trait trait, Typed receiver, Typed argument, Span span) {
    Type held = Types.withoutOption(receiver.type());
    List<Instance> instances = Instances.of(trait, held);
    String name = onlyFunction(trait);
    if (hasSiblings(instances.get(0))) {
      throw ambiguous(name, held, bounds(instances), span);
    } else if (held.equals(receiver.type())) {
      return apply(instances.get(0), name, List.of(receiver, argument), span);
    }
    Variable content = context.scope.block().declare("$content", held);
    List<Typed> arguments = List.of(new Typed.Read(content, span), argument);
    Typed present = Operators.asOption(apply(instances.get(0), name, arguments, span));
    TypeTest test = new TypeTest(held, TypeTest.Mode.PRESENT);
    Variable absent = context.scope.block().declare("_", receiver.type());
    return new Typed.Match(
        receiver,
        List.of(
            new Typed.Arm(new TypedPattern.Narrow(test, content), null, present),
            new Typed.Arm(new TypedPattern.Bind(absent), null, Operators.NONE)),
        present.type());
  }

  private Typed apply(Instance instance, String name, List<Typed> arguments, Span span) {
    Type result = member(instance, name).type().result();
    return new Typed.Apply(function(instance, name, span), arguments, result, span);
  }

  private Typed function(Instance instance, String name, Span span) {
    Trait trait = traitOf(instance);
    Member member = member(instance, name);
    Variable hidden = context.scope.find(Traits.hiddenName(member));
    if (hidden != null && instance.self().equals(trait.self())) {
      return context.read(hidden, span);
    }
    // Only the static type tells siblings apart, or a String from Data that holds one.
    Impl impl = instance.impl();
    boolean settled = impl != null && (impl.isBuiltIn() || impl.hasSiblings());
    return new Typed.Method(trait, name, settled ? impl : null, member.type());
  }

  private static Signature signature(Instance instance, String name) {
    Member member = member(instance, name);
    List<Signature.Parameter> parameters = new ArrayList<>();
    for (Type type : member.type().parameters()) {
      boolean rest = member.variadic() && parameters.size() + 1 == member.parameterNames().size();
      String parameter = member.parameterNames().get(parameters.size());
      parameters.add(
          new Signature.Parameter(
              parameter, rest ? type.parts().get(0) : type, rest, false, false, null));
    }
    return new Signature(
        Signature.Callee.FUNCTION,
        name,
        member.typeParameters(),
        parameters,
        member.type().result());
  }

  private static Member member(Instance instance, String name) {
    Trait trait = traitOf(instance);
    return trait.specialize(
        Objects.requireNonNull(trait.member(name)), instance.bound(), instance.self());
  }

  private static Trait traitOf(Instance instance) {
    return Objects.requireNonNull(Trait.of(instance.bound()));
  }

  private static String onlyFunction(Trait trait) {
    return trait.members().iterator().next().name();
  }

  private static boolean hasSiblings(Instance instance) {
    return instance.impl() != null && instance.impl().hasSiblings();
  }

  private static List<Type.Named> bounds(List<Instance> instances) {
    return instances.stream().map(Instance::bound).toList();
  }

  private static Failure ambiguous(String name, Type receiver, Collection<?> owners, Span span) {
    List<String> names = owners.stream().map(Object::toString).sorted().toList();
    return new Failure(
        Kind.UNKNOWN_NAME,
        "`%s` over %s is declared by `%s`, so the call is ambiguous"
            .formatted(name, receiver, String.join("` and `", names)),
        span);
  }
}

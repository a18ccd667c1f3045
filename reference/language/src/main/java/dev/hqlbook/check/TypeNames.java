package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Header;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.OperationType;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Resolves written types to types, and function headers to signatures. See {@code
 * book/language/types.md}.
 */
final class TypeNames {
  private static final List<TypeDef> ONLY_IN_BUILT_INS =
      List.of(Types.ANY.def(), Types.SORTABLE.def(), Types.SORT_KEY.def(), Types.TYPE, Types.LIKE);

  private final Context context;
  private List<Type.Variable> variables = List.of();

  /** Inside a trait or an impl, its type parameters and {@code Self}. */
  private Map<String, Type> enclosing = Map.of();

  /** Whether a built-in's signature is being resolved, in which declared types are ignored. */
  private boolean inBuiltIn;

  /** The checks of bounds that are deferred until all declarations are complete. */
  private @Nullable List<Runnable> postponed;

  TypeNames(Context context) {
    this.context = context;
  }

  @Nullable TypeDef find(String name) {
    if (!inBuiltIn) {
      return context.names.type(name);
    }
    for (TypeDef def : ONLY_IN_BUILT_INS) {
      if (def.name().equals(name)) {
        return def;
      }
    }
    return context.names.library().type(name);
  }

  Type resolve(TypeExpr written) {
    Type type = resolveBound(written);
    if ((type.equals(Types.ORDERABLE) || type.equals(Types.SCALAR)) && !inBuiltIn) {
      throw mismatch(type + " is a bound, not a type: write `<T: " + type + ">`", written.span());
    }
    return type;
  }

  List<Type> resolveAll(List<TypeExpr> written) {
    List<Type> types = new ArrayList<>();
    for (TypeExpr type : written) {
      types.add(resolve(type));
    }
    return types;
  }

  private Type resolveBound(TypeExpr written) {
    return switch (written.kind()) {
      case NAMED -> resolveNamed((TypeExpr.Named) written);
      case FUNCTION -> {
        TypeExpr.Function function = (TypeExpr.Function) written;
        yield new Type.Function(resolveAll(function.parameters()), resolve(function.result()));
      }
    };
  }

  private Type resolveNamed(TypeExpr.Named named) {
    for (Type.Variable variable : variables) {
      if (variable.name().equals(named.name()) && named.arguments().isEmpty()) {
        return variable;
      }
    }
    if (!inBuiltIn && enclosing.containsKey(named.name()) && named.arguments().isEmpty()) {
      return Objects.requireNonNull(enclosing.get(named.name()));
    }
    TypeDef def = inBuiltIn ? find(named.name()) : context.names.type(named.name(), named.span());
    if (def == null && OperationType.named(named.name()) != null) {
      String message = "`%s` annotates a binding only; write a function type here, `I -> O`";
      throw mismatch(message.formatted(named.name()), named.span());
    }
    if (def == null) {
      context.traits.requireNoTrait(named.name(), named.span());
      context.suggestions.requireNotPrivate(named.name(), named.span());
      throw new Failure(Kind.UNKNOWN_NAME, "`" + named.name() + "` is not a type", named.span());
    }
    return applied(def, named);
  }

  /** A type or a trait with the arguments that are written. */
  Type.Named applied(TypeDef def, TypeExpr.Named named) {
    TypeErrors.requireCount(
        def.name(), def.parameters().size(), named.arguments().size(), named.span());
    Type.Named type = new Type.Named(def, resolveAll(named.arguments()));
    if (postponed != null) {
      postponed.add(() -> requireBounds(type, named.span()));
    } else {
      requireBounds(type, named.span());
    }
    return type;
  }

  static void requireBounds(Type.Named type, Span span) {
    for (int i = 0; i < type.arguments().size(); i++) {
      Type.Variable parameter = type.def().parameters().get(i);
      if (!type.argument(i).isSubtypeOf(type.specialize(parameter.bound()))) {
        throw TypeErrors.outOfBounds(type.def().name(), parameter, type.argument(i), span);
      }
    }
  }

  /** Does {@code work}, and only then checks the bounds of the types that it wrote. */
  void postponingBounds(Runnable work) {
    List<Runnable> checks = new ArrayList<>();
    postponed = checks;
    work.run();
    postponed = null;
    checks.forEach(Runnable::run);
  }

  /** Does {@code work} with exactly these type parameters in scope. */
  <T> T withVariables(List<Type.Variable> inScope, Supplier<T> work) {
    List<Type.Variable> outer = variables;
    variables = inScope;
    try {
      return work.get();
    } finally {
      variables = outer;
    }
  }

  /** Does {@code work} inside a trait or an impl, with its type parameters and its {@code Self}. */
  <T> T withSelf(List<Type.Variable> parameters, @Nullable Type self, Supplier<T> work) {
    Map<String, Type> outer = enclosing;
    enclosing = new HashMap<>();
    parameters.forEach(parameter -> enclosing.put(parameter.name(), parameter));
    if (self != null) {
      enclosing.put(Header.SELF_TYPE, self);
    }
    try {
      return work.get();
    } finally {
      enclosing = outer;
    }
  }

  boolean isEnclosing(String name) {
    return enclosing.containsKey(name);
  }

  private Type traitOrType(TypeExpr bound) {
    if (!inBuiltIn
        && bound instanceof TypeExpr.Named named
        && variables.stream().noneMatch(variable -> variable.name().equals(named.name()))) {
      Trait trait = context.traits.inBound(named.name(), named.span());
      if (trait != null) {
        return applied(trait.def(), named);
      }
    }
    return resolveBound(bound);
  }

  /** Type parameters, each of whose bounds may name those before it. */
  List<Type.Variable> variables(List<Header.TypeParameter> written) {
    List<Type.Variable> made = new ArrayList<>();
    for (Header.TypeParameter parameter : written) {
      for (Type.Variable earlier : made) {
        if (earlier.name().equals(parameter.name())) {
          throw mismatch("two type parameters are named `" + earlier + "`", parameter.span());
        }
      }
      TypeExpr bound = parameter.bound();
      made.add(
          new Type.Variable(
              parameter.name(),
              bound == null ? Types.ANY : withVariables(made, () -> traitOrType(bound))));
    }
    return made;
  }

  Signature signature(Header header, Signature.Callee callee) {
    inBuiltIn = callee == Signature.Callee.BUILT_IN;
    List<Type.Variable> outer = variables;
    try {
      variables = variables(header.typeParameters());
      List<Signature.Parameter> parameters = new ArrayList<>();
      for (Header.Parameter p : header.parameters()) {
        parameters.add(
            new Signature.Parameter(
                p.name(),
                resolve(p.type()),
                p.variadic(),
                p.optional(),
                p.namedOnly(),
                p.fallback()));
      }
      return new Signature(callee, header.name(), variables, parameters, resolve(header.result()));
    } finally {
      variables = outer;
      inBuiltIn = false;
    }
  }
}

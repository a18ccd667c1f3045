package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.analysis.Variance;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Header;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.syntax.Statement.TraitDeclaration;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.types.CoreTraits;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.Trait.Member;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Declares a file's traits before its first statement is checked, and checks their default bodies
 * where they stand. See {@code book/language/traits.md}.
 */
final class Traits {
  private final Context context;
  private final Map<Trait, TraitDeclaration> written = new LinkedHashMap<>();
  private final IdentityHashMap<TraitDeclaration, Trait> declared = new IdentityHashMap<>();
  private final Set<Trait> started = new HashSet<>();
  private final Set<Trait> finished = new HashSet<>();

  Traits(Context context) {
    this.context = context;
  }

  /** The file's own trait of this name, else an imported one, else a predeclared one. */
  @Nullable Trait find(String name, Span span) {
    Trait trait = context.names.trait(name, span);
    return trait != null ? trait : CoreTraits.named(name);
  }

  /** The trait that a name in a bound stands for. It wins, unless the type is declared nearer. */
  @Nullable Trait inBound(String name, Span span) {
    if (context.names.types().containsKey(name) && !context.names.traits().containsKey(name)) {
      return null;
    }
    return context.names.type(name) == null ? find(name, span) : context.names.trait(name, span);
  }

  /** Fails if a name that is written as a type, and is none, is a trait's. */
  void requireNoTrait(String name, Span span) {
    if (find(name, span) != null) {
      String message =
          "`%1$s` is a trait, not a type: a value of a type implementing it is written with a"
              + " bound, `<T : %1$s>(x: T)`";
      throw new Failure(Kind.UNKNOWN_NAME, message.formatted(name), span);
    }
  }

  /** Resolves what must be a trait, with its arguments. */
  Type.Named resolve(TypeExpr written) {
    Trait trait = written instanceof TypeExpr.Named named ? find(named.name(), named.span()) : null;
    if (trait == null) {
      context.suggestions.requireNotPrivate(written.span().text(), written.span());
      String message = "`" + written.span().text() + "` is not a trait";
      throw new Failure(Kind.UNKNOWN_NAME, message, written.span());
    }
    return context.types.applied(trait.def(), (TypeExpr.Named) written);
  }

  /**
   * Names the traits whose type parameters have bounds, or those whose have none. The second kind
   * goes before the file's types and the first after, so that either may bound the other.
   */
  void name(List<Statement> statements, boolean bounded, BiConsumer<TypeDef, Span> unions) {
    for (int i = 0; i < statements.size(); i++) {
      if (statements.get(i) instanceof TraitDeclaration declaration
          && bounded == declaration.parameters().stream().anyMatch(p -> p.bound() != null)) {
        name(declaration, i > 0 && statements.get(i - 1) instanceof Statement.Private, unions);
      }
    }
  }

  private void name(
      TraitDeclaration declaration, boolean isPrivate, BiConsumer<TypeDef, Span> unions) {
    List<Type.Variable> parameters = context.types.variables(declaration.parameters());
    Trait trait = new Trait(declaration.name(), parameters, isPrivate);
    if (written.containsKey(context.names.traits().put(trait.name(), trait))) {
      throw mismatch("there is already a trait `" + trait + "`", declaration.span());
    }
    written.put(trait, declaration);
    declared.put(declaration, trait);
    Statement.TypeName union = declaration.union();
    if (union != null) {
      unions.accept(trait.nameUnion(union.name()), union.span());
    }
  }

  /** Gives each trait its functions, once every type has a name. */
  void define() {
    written.keySet().forEach(this::define);
  }

  /** Finds the invariant parameters of each trait, once those of the types are known. */
  void settleVariance() {
    written.keySet().forEach(trait -> Variance.tighten(trait.def()));
  }

  private void define(Trait trait) {
    TraitDeclaration declaration = written.get(trait);
    if (declaration == null || finished.contains(trait)) {
      return;
    }
    if (!started.add(trait)) {
      throw mismatch("`" + trait + "` is defined as itself", declaration.span());
    }
    for (TypeExpr supertrait : declaration.supertraits()) {
      Type.Named parent =
          context.types.withSelf(trait.def().parameters(), null, () -> resolve(supertrait));
      inherit(trait, parent, supertrait.span());
    }
    Set<String> own = new HashSet<>();
    for (Statement.Function function : declaration.functions()) {
      Header header = function.header();
      Signature signature =
          context.types.withSelf(trait.def().parameters(), trait.self(), () -> signature(header));
      Member member = member(signature, function.body().isEmpty() ? null : trait);
      Member inherited = trait.member(header.name());
      if (!own.add(header.name()) || (inherited != null && !inherited.hasTypeOf(member))) {
        String message = "`%s` already has a function `%s`".formatted(trait, header.name());
        throw mismatch(message, header.span());
      }
      trait.add(member);
    }
    if (declaration.union() != null && !trait.suitsUnions()) {
      throw unfitForUnion(trait, declaration.union().span());
    }
    finished.add(trait);
  }

  private void inherit(Trait trait, Type.Named bound, Span span) {
    Trait parent = Objects.requireNonNull(Trait.of(bound));
    define(parent);
    trait.supertraits().add(bound);
    for (Member theirs : parent.members()) {
      Member member = parent.specialize(theirs, bound, trait.self());
      Member other = trait.member(member.name());
      if (other != null && !other.hasTypeOf(member)) {
        throw mismatch("two supertraits differ on `" + member.name() + "`", span);
      }
      if (other == null || overrides(member.defaultOf(), other.defaultOf())) {
        trait.add(member);
      }
    }
  }

  /** Whether the default body of one supertrait replaces that of an earlier one. */
  private static boolean overrides(@Nullable Trait later, @Nullable Trait earlier) {
    return later != null && (earlier == null || later.descendsFrom(earlier));
  }

  private static Failure unfitForUnion(Trait trait, Span span) {
    Member repeating = trait.repeatsSelf();
    String reason =
        !trait.def().parameters().isEmpty()
            ? "it has type parameters"
            : repeating != null
                ? "`" + repeating.name() + "` uses `Self` other than as `self`"
                : "it is a validator";
    return mismatch("`%s` cannot name a union: %s".formatted(trait, reason), span);
  }

  /** The signature of a function of a trait or an impl, inside {@link TypeNames#withSelf}. */
  Signature signature(Header header) {
    for (Header.TypeParameter parameter : header.typeParameters()) {
      if (context.types.isEnclosing(parameter.name())) {
        String message = "two type parameters are named `" + parameter.name() + "`";
        throw mismatch(message, parameter.span());
      }
    }
    return context.types.signature(header, Signature.Callee.FUNCTION);
  }

  static Member member(Signature signature, @Nullable Trait defaultOf) {
    return new Member(
        signature.name(),
        signature.typeParameters(),
        signature.parameters().stream().map(Signature.Parameter::name).toList(),
        signature.type(),
        signature.isVariadic(),
        defaultOf);
  }

  /** Checks the default bodies of a trait. */
  TypedStatement defaults(TraitDeclaration declaration) {
    Trait trait = Objects.requireNonNull(declared.get(declaration));
    Map<String, Typed> bodies = new LinkedHashMap<>();
    for (Statement.Function function : declaration.functions()) {
      if (!function.body().isEmpty()) {
        bodies.put(
            function.header().name(),
            context.within(context.scope.function(), () -> defaultBody(trait, function)));
      }
    }
    return new TypedStatement.Evaluate(
        new Typed.Implementation(trait, null, bodies), declaration.span());
  }

  /**
   * A function that takes each function of the trait and gives the default body. A subtrait shares
   * the body, and this is how its calls on {@code self} reach the subtrait's impl.
   */
  private Typed defaultBody(Trait trait, Statement.Function function) {
    List<Type> parameters = new ArrayList<>();
    for (Member member : trait.members()) {
      parameters.add(context.scope.declare(hiddenName(member), member.type()).type());
    }
    Typed body =
        context.types.withSelf(
            trait.def().parameters(),
            trait.self(),
            () -> new Functions(context).unbound(function, signature(function.header())));
    List<TypedStatement> steps = List.of(new TypedStatement.Evaluate(body, function.span()));
    return new Typed.Function(
        context.scope.frame.routine(null, steps, false),
        new Type.Function(parameters, body.type()));
  }

  /** The parameter through which a default body calls a function of its trait. */
  static String hiddenName(Member member) {
    return "$Self." + member.name();
  }
}

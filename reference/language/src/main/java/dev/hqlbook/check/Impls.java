package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.scope.Receivers;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Header;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.syntax.Statement.ImplDeclaration;
import dev.hqlbook.syntax.Statement.ModuleHeader;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.types.Coherence;
import dev.hqlbook.types.CoreTraits;
import dev.hqlbook.types.Impl;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.Trait.Member;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Declares a file's impls before its first statement is checked, and checks their functions where
 * they stand. See {@code book/language/traits.md}.
 */
final class Impls {
  private final Context context;
  private final List<Impl> declared = new ArrayList<>();

  /** Each impl, by the name of its trait in the text. */
  private final IdentityHashMap<TypeExpr, Impl> written = new IdentityHashMap<>();

  Impls(Context context) {
    this.context = context;
  }

  /** Whether a file declares a trait or an impl. */
  static boolean concerns(List<Statement> statements) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.TraitDeclaration
          || statement instanceof ImplDeclaration
          || (statement instanceof ModuleHeader header && !header.traits().isEmpty())) {
        return true;
      }
    }
    return false;
  }

  /** Says which type implements which trait. Types have names by now, and no bodies yet. */
  void declare(List<Statement> statements) {
    for (Statement statement : statements) {
      if (statement instanceof ImplDeclaration impl) {
        declare(context.types.variables(impl.parameters()), impl.trait(), impl.type(), impl.span());
      } else if (statement instanceof ModuleHeader header && header.receiver() != null) {
        TypeExpr type = header.receiver();
        for (TypeExpr trait : header.traits()) {
          List<Header.TypeParameter> letters = Receivers.letters(type, context.names);
          declare(context.types.variables(letters), trait, type, header.span());
        }
      }
    }
  }

  private void declare(List<Type.Variable> variables, TypeExpr name, TypeExpr target, Span span) {
    Type type = context.types.withSelf(variables, null, () -> context.types.resolve(target));
    Type.Named bound = context.types.withSelf(variables, type, () -> context.traits.resolve(name));
    Trait trait = Objects.requireNonNull(Trait.of(bound));
    if (!(type instanceof Type.Named named) || !TypeTests.isImplementable(named.def())) {
      String message = "an impl is chosen as the program runs, and %s cannot be told apart then";
      throw mismatch(message.formatted(type), target.span());
    }
    if (!trait.equals(context.names.traits().get(trait.name())) && !isOwn(named.def())) {
      String message = "this impl belongs with `%s` or with %s, and this file declares neither";
      throw mismatch(message.formatted(trait, type), span);
    }
    Impl impl = new Impl(variables, bound, named, span);
    Coherence.requireDecidedParameters(impl);
    declared.add(impl);
    written.put(name, impl);
    context.names.loaded().impls().add(impl);
    if (!CoreTraits.isPredeclared(trait)) {
      impl.listOn(trait.def());
    }
    TypeDef union = trait.union();
    if (union != null) {
      if (!variables.isEmpty() || !TypeTests.isMember(type) || type.is(union)) {
        throw mismatch("%s cannot be a member of the union `%s`".formatted(type, union), span);
      }
      union.withMembers(trait.impls().stream().<Type>map(Impl::type).toList());
    }
  }

  private boolean isOwn(TypeDef def) {
    return Objects.equals(def, context.names.types().get(def.name()));
  }

  /** Lists each impl on the types that it serves, now that unions have their members. */
  void list() {
    for (Impl impl : declared) {
      Coherence.requireFiniteUnion(impl);
    }
    for (Impl impl : declared) {
      listOn(impl.type().def(), impl, impl.span());
      TypeDef union = impl.trait().union();
      for (Impl ofUnion : union == null ? List.<Impl>of() : List.copyOf(union.impls())) {
        listOn(impl.type().def(), ofUnion, impl.span());
      }
    }
  }

  private void listOn(TypeDef def, Impl impl, Span span) {
    boolean compares = impl.trait().equals(CoreTraits.EQ) || impl.trait().equals(CoreTraits.ORD);
    if (compares && !isOwn(def)) {
      String message = "`%s` would change how %s compares, and this file does not declare that";
      throw mismatch(message.formatted(impl, def), span);
    }
    if (def.form() != TypeDef.Form.BUILT_IN
        && !Objects.equals(def, context.names.library().type(def.name()))) {
      impl.listOn(def);
    }
    def.members().forEach(member -> listOn(((Type.Named) member).def(), impl, span));
  }

  /** Refuses impls between which a call could not choose. */
  void validate() {
    List<Impl> all = context.names.loaded().impls();
    for (int i = all.size() - declared.size(); i < all.size(); i++) {
      Coherence.require(all.get(i), all.subList(0, i));
    }
    context.names.types().values().forEach(Coherence::requireNarrowest);
  }

  /** Checks the functions of an impl. */
  TypedStatement functions(ImplDeclaration declaration) {
    Impl impl = Objects.requireNonNull(written.get(declaration.trait()));
    Map<String, Signature> signatures = new LinkedHashMap<>();
    Map<String, Typed> bodies = new LinkedHashMap<>();
    for (Statement.Function function : declaration.functions()) {
      Header header = function.header();
      Signature signature =
          context.types.withSelf(
              impl.variables(), impl.type(), () -> context.traits.signature(header));
      requireType(impl, signature, header.span());
      if (signatures.put(header.name(), signature) != null) {
        throw mismatch("this impl already has a function `" + header.name() + "`", header.span());
      }
    }
    requireAll(impl, signatures);
    for (Statement.Function function : declaration.functions()) {
      Signature signature = Objects.requireNonNull(signatures.get(function.header().name()));
      bodies.put(
          signature.name(),
          context.types.withSelf(
              impl.variables(),
              impl.type(),
              () -> new Functions(context).unbound(function, signature)));
    }
    return new TypedStatement.Evaluate(
        new Typed.Implementation(impl.trait(), impl, bodies), impl.span());
  }

  /** Adds the steps that define the impls of each {@code module m for X : A, B}. */
  void fromReceivers(List<Statement> statements, List<TypedStatement> steps) {
    for (int i = 0; !declared.isEmpty() && i < statements.size(); i++) {
      if (statements.get(i) instanceof ModuleHeader header && !header.traits().isEmpty()) {
        Map<String, TypedStatement.Bind> receivers = new LinkedHashMap<>();
        for (int j = i + 1; j < steps.size() && !(statements.get(j) instanceof ModuleHeader); j++) {
          if (statements.get(j) instanceof Statement.Function function
              && function.header().hasReceiver()) {
            receivers.put(function.header().name(), (TypedStatement.Bind) steps.get(j));
          }
        }
        for (TypeExpr trait : header.traits()) {
          Typed impl = fromReceivers(Objects.requireNonNull(written.get(trait)), receivers);
          context.steps.add(new TypedStatement.Evaluate(impl, header.span()));
        }
      }
    }
  }

  private static Typed fromReceivers(Impl impl, Map<String, TypedStatement.Bind> receivers) {
    Map<String, Typed> bodies = new LinkedHashMap<>();
    receivers.forEach(
        (name, receiver) -> {
          if (impl.trait().member(name) != null) {
            Signature all = Objects.requireNonNull(receiver.variable().signature());
            List<Type.Variable> own = new ArrayList<>(all.typeParameters());
            own.removeAll(impl.variables());
            Signature signature =
                new Signature(all.callee(), name, own, all.parameters(), all.result());
            requireType(impl, signature, receiver.span());
            bodies.put(name, receiver.value());
          }
        });
    requireAll(impl, bodies);
    return new Typed.Implementation(impl.trait(), impl, bodies);
  }

  private static void requireType(Impl impl, Signature signature, Span span) {
    Trait trait = impl.trait();
    Member declared = trait.member(signature.name());
    if (declared == null) {
      throw mismatch("`%s` has no function `%s`".formatted(trait, signature.name()), span);
    }
    Member wanted = trait.specialize(declared, impl.bound(), impl.type());
    Member given = Traits.member(signature, null);
    if (!wanted.hasTypeOf(given)) {
      throw mismatch(
          "`%s` of `%s` is %s, not %s".formatted(signature.name(), trait, wanted, given), span);
    }
  }

  private static void requireAll(Impl impl, Map<String, ?> given) {
    for (Member member : impl.trait().members()) {
      if (member.defaultOf() == null && !given.containsKey(member.name())) {
        String message = "`%s` lacks `%s`".formatted(impl, member.name());
        throw new Failure(Kind.MISSING_IMPLEMENTATION, message, impl.span());
      }
    }
  }
}

package dev.hqlbook.check.module;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.check.scope.Exports;
import dev.hqlbook.check.scope.Namespace;
import dev.hqlbook.check.scope.Receivers;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Header;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a checked module's declarations into public and private, and refuses a public one that
 * mentions a private type.
 */
public final class Visibility {
  private final Namespace names;
  private final Set<Statement> hidden = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Variable> hiddenVariables = new HashSet<>();
  private final Set<String> hiddenTypes = new TreeSet<>();
  private final Set<String> hiddenTraits = new TreeSet<>();
  private final Map<Variable, Span> places = new HashMap<>();

  private Visibility(Namespace names) {
    this.names = names;
  }

  /** What a module exports, given its statements and the step that each became. */
  public static Exports exports(
      String module, Namespace names, List<Statement> statements, List<TypedStatement> steps) {
    Visibility visibility = new Visibility(names);
    for (Statement statement : statements) {
      if (statement instanceof Statement.Private marker) {
        visibility.hide(marker.declaration());
      }
    }
    for (int i = 0; i < statements.size(); i++) {
      visibility.note(statements.get(i), steps.get(i));
    }
    return visibility.exports(module, statements.get(0).span());
  }

  private void hide(Statement declaration) {
    hidden.add(declaration);
    if (declaration instanceof Statement.TypeDeclaration type) {
      hiddenTypes.add(type.name());
    } else if (declaration instanceof Statement.TraitDeclaration trait) {
      hiddenTraits.add(trait.name());
      if (trait.union() != null) {
        hiddenTypes.add(trait.union().name());
      }
    }
  }

  private void note(Statement statement, TypedStatement step) {
    if (step instanceof TypedStatement.Bind bind) {
      places.put(bind.variable(), bind.span());
      if (hidden.contains(statement)) {
        hiddenVariables.add(bind.variable());
      }
    }
    if (hidden.contains(statement)) {
      return;
    }
    if (statement instanceof Statement.Function function) {
      requirePublic(names.receivers().complete(function, names).header());
    } else if (statement instanceof Statement.TraitDeclaration trait) {
      trait.parameters().forEach(letter -> requirePublicBound(trait.name(), letter.bound()));
      trait.supertraits().forEach(supertrait -> requirePublicBound(trait.name(), supertrait));
      trait.functions().forEach(function -> requirePublic(function.header()));
    } else if (statement instanceof Statement.Binding binding) {
      requirePublic(binding.name(), binding.type());
    } else if (statement instanceof Statement.TypeDeclaration type) {
      type.parameters().forEach(letter -> requirePublicBound(type.name(), letter.bound()));
      type.supertypes().forEach(supertype -> requirePublic(type.name(), supertype));
      type.members().forEach(member -> requirePublic(type.name(), member));
      type.fields().forEach(field -> requirePublic(type.name(), field.type()));
    }
  }

  private void requirePublic(Header header) {
    header.typeParameters().forEach(letter -> requirePublicBound(header.name(), letter.bound()));
    header.parameters().forEach(parameter -> requirePublic(header.name(), parameter.type()));
    requirePublic(header.name(), header.result());
  }

  /** In a bound, the module's own trait goes before a type of the same name. */
  private void requirePublicBound(String owner, @Nullable TypeExpr written) {
    if (!(written instanceof TypeExpr.Named named) || !names.traits().containsKey(named.name())) {
      requirePublic(owner, written);
    } else if (hiddenTraits.contains(named.name())) {
      throw leak(owner, named.name(), named.span());
    } else {
      named.arguments().forEach(argument -> requirePublic(owner, argument));
    }
  }

  private void requirePublic(String owner, @Nullable TypeExpr written) {
    if (written instanceof TypeExpr.Named named) {
      // A field may be written with a validator trait in place of a type.
      if (hiddenTypes.contains(named.name())
          || (hiddenTraits.contains(named.name()) && names.type(named.name()) == null)) {
        throw leak(owner, named.name(), named.span());
      }
      named.arguments().forEach(argument -> requirePublic(owner, argument));
    } else if (written instanceof TypeExpr.Function function) {
      function.parameters().forEach(parameter -> requirePublic(owner, parameter));
      requirePublic(owner, function.result());
    }
  }

  /** Looks at a type that was inferred, and so is written nowhere. */
  private void requirePublic(String owner, Type type, Span span) {
    if (type instanceof Type.Named named
        && hiddenTypes.contains(named.def().name())
        && Objects.equals(named.def(), names.types().get(named.def().name()))) {
      throw leak(owner, named.def().name(), span);
    }
    type.parts().forEach(part -> requirePublic(owner, part, span));
  }

  private static Failure leak(String owner, String type, Span span) {
    String message = "`%s` is public and its signature mentions the private `%s`";
    return mismatch(message.formatted(owner, type), span);
  }

  private Exports exports(String module, Span header) {
    Map<String, Variable> values = new TreeMap<>();
    Map<String, String> receivers = new HashMap<>();
    for (String name : new TreeSet<>(names.scope().names())) {
      Variable variable = Objects.requireNonNull(names.scope().find(name));
      if (!hiddenVariables.contains(variable) && !variable.isTeeName()) {
        requirePublic(name, variable.type(), places.getOrDefault(variable, header));
        values.put(name, variable);
      }
      for (Receivers.Receiver receiver : names.receivers().named(name)) {
        if (receiver.variable().equals(values.get(name))) {
          receivers.put(name, receiver.typeName());
        }
      }
    }
    Map<String, TypeDef> types = new HashMap<>(names.types());
    types.keySet().removeAll(hiddenTypes);
    Map<TypeDef, List<Variable>> constructors = new HashMap<>();
    for (TypeDef type : types.values()) {
      List<Variable> functions =
          new ArrayList<>(names.constructors().getOrDefault(type, List.of()));
      functions.removeAll(hiddenVariables);
      constructors.put(type, functions);
    }
    Map<String, Trait> traits = new HashMap<>(names.traits());
    traits.keySet().removeAll(hiddenTraits);
    Set<String> secret = new TreeSet<>(hiddenTypes);
    secret.addAll(hiddenTraits);
    return new Exports(module, Map.of(), values, receivers, types, traits, constructors, secret);
  }
}

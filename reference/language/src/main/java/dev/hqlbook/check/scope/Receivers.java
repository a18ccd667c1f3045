package dev.hqlbook.check.scope;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.syntax.Header;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.syntax.Statement.ModuleHeader;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file's own receivers: the functions with a bare {@code self} under {@code module m for X}. See
 * {@code book/language/receivers.md}.
 */
public final class Receivers {
  /** A receiver, with the header that governs it. */
  public record Receiver(ModuleHeader header, Variable variable) {
    /** The name by which an import selects it: {@code Seq} for {@code Seq<T>}. */
    public String typeName() {
      return header.receiver() instanceof TypeExpr.Named named ? named.name() : "";
    }
  }

  private final Map<String, List<Receiver>> byName = new HashMap<>();
  private @Nullable ModuleHeader current;

  Receivers copy() {
    Receivers copy = new Receivers();
    copy.byName.putAll(byName);
    copy.current = current;
    return copy;
  }

  /** Lets this header govern the functions that follow. */
  public void header(ModuleHeader header) {
    current = header;
  }

  /** Records a function that {@link #complete} has given its receiver. */
  public void add(Variable function) {
    List<Receiver> all = new ArrayList<>(named(function.name()));
    all.add(0, new Receiver(Objects.requireNonNull(current), function));
    byName.put(function.name(), all);
  }

  /** The receivers of this name, latest first. */
  public List<Receiver> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /** The function with the header's type in place of {@code Self}, and that type's letters. */
  public Statement.Function complete(Statement.Function function, Namespace names) {
    Header header = function.header();
    if (!header.hasReceiver()) {
      return function;
    }
    TypeExpr self = current == null ? null : current.receiver();
    if (self == null) {
      throw mismatch(
          "nothing says what `self` is: write `module name for Type` above this function",
          header.parameters().get(0).span());
    }
    List<Header.TypeParameter> letters = letters(self, names);
    for (Header.TypeParameter own : header.typeParameters()) {
      letters.removeIf(letter -> letter.name().equals(own.name()));
    }
    letters.addAll(header.typeParameters());
    List<Header.Parameter> parameters = new ArrayList<>();
    for (Header.Parameter p : header.parameters()) {
      TypeExpr type = withSelf(p.type(), self);
      parameters.add(
          new Header.Parameter(
              p.name(), type, p.variadic(), p.optional(), p.namedOnly(), p.fallback(), p.span()));
    }
    TypeExpr result = withSelf(header.result(), self);
    return new Statement.Function(
        new Header(header.name(), letters, parameters, result, header.span()),
        function.body(),
        function.generator(),
        function.span());
  }

  /** The capital letters in a header's type that name no type, which are its type parameters. */
  public static List<Header.TypeParameter> letters(TypeExpr written, Namespace names) {
    Map<String, Header.TypeParameter> found = new LinkedHashMap<>();
    collect(written, Types.ANY, names, found);
    return new ArrayList<>(found.values());
  }

  /** A letter takes the bound of the record's type parameter in whose place it stands. */
  private static void collect(
      TypeExpr written, Type bound, Namespace names, Map<String, Header.TypeParameter> found) {
    if (written instanceof TypeExpr.Function function) {
      function.parameters().forEach(parameter -> collect(parameter, Types.ANY, names, found));
      collect(function.result(), Types.ANY, names, found);
      return;
    }
    TypeExpr.Named named = (TypeExpr.Named) written;
    String name = named.name();
    TypeDef def = names.type(name);
    if (def == null && name.length() == 1 && Character.isUpperCase(name.charAt(0))) {
      TypeExpr limit =
          bound instanceof Type.Named type && !type.equals(Types.ANY) && type.arguments().isEmpty()
              ? new TypeExpr.Named(type.def().name(), List.of(), named.span())
              : null;
      found.putIfAbsent(name, new Header.TypeParameter(name, limit, named.span()));
    }
    for (int i = 0; i < named.arguments().size(); i++) {
      boolean known = def != null && i < def.parameters().size();
      Type asked = known ? Objects.requireNonNull(def).parameters().get(i).bound() : Types.ANY;
      collect(named.arguments().get(i), asked, names, found);
    }
  }

  private static TypeExpr withSelf(TypeExpr written, TypeExpr self) {
    if (written instanceof TypeExpr.Function function) {
      return new TypeExpr.Function(
          withSelf(function.parameters(), self), withSelf(function.result(), self), written.span());
    }
    TypeExpr.Named named = (TypeExpr.Named) written;
    return named.name().equals(Header.SELF_TYPE) && named.arguments().isEmpty()
        ? self
        : new TypeExpr.Named(named.name(), withSelf(named.arguments(), self), named.span());
  }

  private static List<TypeExpr> withSelf(List<TypeExpr> written, TypeExpr self) {
    return written.stream().map(type -> withSelf(type, self)).toList();
  }
}

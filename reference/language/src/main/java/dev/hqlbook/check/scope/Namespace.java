package dev.hqlbook.check.scope;

import dev.hqlbook.builtin.Library;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.TypeDef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names that the top level of one file sees: its own declarations, then its imports, then the
 * library's prelude. A REPL carries it from one program to the next.
 *
 * @param constructors for a record, the functions that bear its name, latest first
 */
public record Namespace(
    Library library,
    Scope scope,
    Map<String, TypeDef> types,
    Map<TypeDef, List<Variable>> constructors,
    Imports imports) {

  public static Namespace empty(Library library) {
    return new Namespace(
        library, Scope.topLevel(null), new HashMap<>(), new HashMap<>(), new Imports());
  }

  /** A copy to add to, so that a program which fails leaves this one as it is. */
  public Namespace continued() {
    return new Namespace(
        library,
        Scope.topLevel(scope),
        new HashMap<>(types),
        new HashMap<>(constructors),
        imports.copy());
  }

  public @Nullable TypeDef type(String name) {
    TypeDef def = types.get(name);
    def = def != null ? def : imports.type(name);
    return def != null ? def : library.preludeType(name);
  }
}

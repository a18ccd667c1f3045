package dev.hqlbook.check;

import dev.hqlbook.types.TypeDef;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the top level of a program has declared. A REPL carries it from one program to the next.
 *
 * @param constructors for a record, the functions that bear its name, latest first
 */
record Declarations(
    Scope scope,
    Map<String, TypeDef> types,
    Map<TypeDef, List<Variable>> constructors,
    Set<String> imports) {

  static Declarations none() {
    return new Declarations(Scope.topLevel(null), Map.of(), Map.of(), Set.of());
  }

  /** A copy to add to, so that a program which fails leaves these as they are. */
  Declarations continued() {
    return new Declarations(
        Scope.topLevel(scope),
        new HashMap<>(types),
        new HashMap<>(constructors),
        new HashSet<>(imports));
  }
}

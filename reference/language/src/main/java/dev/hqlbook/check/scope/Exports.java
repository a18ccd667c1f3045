package dev.hqlbook.check.scope;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Library;
import dev.hqlbook.syntax.Header;
import dev.hqlbook.syntax.Parser;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.TypeDef;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a module offers to the files that import it.
 *
 * @param module its full name, such as {@code io.fs}
 * @param builtins the functions of a module of the library
 * @param values the public functions and bindings of a file
 * @param receivers for each value with a dot form, the name of the type of its {@code self}
 * @param constructors for a record, the public functions that bear its name
 */
public record Exports(
    String module,
    Map<String, List<Builtin>> builtins,
    Map<String, Variable> values,
    Map<String, String> receivers,
    Map<String, TypeDef> types,
    Map<String, Trait> traits,
    Map<TypeDef, List<Variable>> constructors,
    Set<String> privateTypes) {
  /** Other names of the prelude: {@code math.abs} is the built-in {@code abs}. */
  public static final Set<String> PRELUDE =
      Set.of("string", "collections", "seq", "math", "option", "result");

  /** The library's module of this name, if it has one. */
  public static @Nullable Exports of(Library library, String module) {
    Map<String, List<Builtin>> builtins = new LinkedHashMap<>();
    Map<String, TypeDef> types = new LinkedHashMap<>();
    if (PRELUDE.contains(module)) {
      library.preludeNames().forEach(name -> builtins.put(name, library.prelude(name)));
      return ofBuiltins(module, builtins, types);
    }
    Library.Contents contents = library.module(module);
    if (contents == null) {
      return null;
    }
    for (Builtin builtin : contents.builtins()) {
      builtins.computeIfAbsent(lastSegment(builtin.name()), name -> new ArrayList<>()).add(builtin);
    }
    contents.types().forEach(type -> types.put(type.name(), type));
    return ofBuiltins(contents.name(), builtins, types);
  }

  private static Exports ofBuiltins(
      String module, Map<String, List<Builtin>> builtins, Map<String, TypeDef> types) {
    return new Exports(module, builtins, Map.of(), Map.of(), types, Map.of(), Map.of(), Set.of());
  }

  /** The names of its functions and bindings. */
  Set<String> names() {
    return builtins.isEmpty() ? values.keySet() : builtins.keySet();
  }

  boolean hasTypeOrTrait(String name) {
    return types.containsKey(name) || traits.containsKey(name);
  }

  boolean has(String name) {
    return names().contains(name);
  }

  /** Whether this function has a dot form on exactly the type of this name. */
  boolean receives(String name, String type) {
    for (Builtin builtin : builtins.getOrDefault(name, List.of())) {
      for (String signature : builtin.signatures()) {
        List<Header.Parameter> parameters = Parser.signature(signature).parameters();
        if (!parameters.isEmpty()
            && parameters.get(0).type() instanceof TypeExpr.Named input
            && input.name().equals(type)) {
          return true;
        }
      }
    }
    return type.equals(receivers.get(name));
  }

  public static String lastSegment(String path) {
    return path.substring(path.lastIndexOf('.') + 1);
  }
}

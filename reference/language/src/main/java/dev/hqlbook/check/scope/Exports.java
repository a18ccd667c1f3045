package dev.hqlbook.check.scope;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Library;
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
 */
public record Exports(
    String module, Map<String, List<Builtin>> builtins, Map<String, TypeDef> types) {
  /** Other names of the prelude: {@code math.abs} is the built-in {@code abs}. */
  public static final Set<String> PRELUDE =
      Set.of("string", "collections", "seq", "math", "option", "result");

  /** The library's module of this name, if it has one. */
  public static @Nullable Exports of(Library library, String module) {
    Map<String, List<Builtin>> builtins = new LinkedHashMap<>();
    Map<String, TypeDef> types = new LinkedHashMap<>();
    if (PRELUDE.contains(module)) {
      library.preludeNames().forEach(name -> builtins.put(name, library.prelude(name)));
      return new Exports(module, builtins, types);
    }
    Library.Contents contents = library.module(module);
    if (contents == null) {
      return null;
    }
    for (Builtin builtin : contents.builtins()) {
      builtins.computeIfAbsent(lastSegment(builtin.name()), name -> new ArrayList<>()).add(builtin);
    }
    contents.types().forEach(type -> types.put(type.name(), type));
    return new Exports(contents.name(), builtins, types);
  }

  public static String lastSegment(String path) {
    return path.substring(path.lastIndexOf('.') + 1);
  }
}

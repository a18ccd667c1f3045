package dev.hqlbook.check.scope;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.types.TypeDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The names that a file's {@code import} and {@code from} statements have bound. */
public final class Imports {
  /**
   * A function of a module, under some name.
   *
   * @param listed whether a {@code from} gave it, so that it does not yield to the prelude
   */
  public record Imported(Exports exports, String name, boolean listed) {
    public List<Builtin> builtins() {
      return exports.builtins().getOrDefault(name, List.of());
    }
  }

  private final Map<String, Exports> modules = new HashMap<>();
  private final Map<String, TypeDef> types = new HashMap<>();
  private final Map<String, List<Imported>> functions = new TreeMap<>();

  Imports copy() {
    Imports copy = new Imports();
    copy.modules.putAll(modules);
    copy.types.putAll(types);
    copy.functions.putAll(functions);
    return copy;
  }

  public void add(Statement.Import statement, Exports exports) {
    types.putAll(exports.types());
    for (String name : exports.builtins().keySet()) {
      // Any import brings the constructors, whose names are their types'.
      if (statement.items().isEmpty() || Character.isUpperCase(name.charAt(0))) {
        bind(name, new Imported(exports, name, false));
      }
    }
    if (statement.items().isEmpty()) {
      name(statement, exports);
    }
    statement.items().forEach(item -> select(item, exports));
  }

  /** The module that has this name in the file. */
  public @Nullable Exports module(String name) {
    return modules.get(name);
  }

  @Nullable TypeDef type(String name) {
    return types.get(name);
  }

  public List<Imported> functions(String name) {
    return functions.getOrDefault(name, List.of());
  }

  public Set<String> functionNames() {
    return functions.keySet();
  }

  private void name(Statement.Import statement, Exports exports) {
    String alias = statement.alias();
    String name = alias != null ? alias : Exports.lastSegment(statement.module());
    Exports other = modules.put(name, exports);
    if (other != null && !other.module().equals(exports.module())) {
      throw new Failure(
          Kind.UNKNOWN_NAME,
          "`%s` already names the module `%s` here; import `%s` under another name with `as`"
              .formatted(name, other.module(), exports.module()),
          statement.span());
    }
  }

  private void select(Statement.ImportItem item, Exports exports) {
    item.except().forEach(name -> require(name, exports, item.span()));
    if (!item.name().equals("*")) {
      require(item.name(), exports, item.span());
    }
    for (String name : exports.builtins().keySet()) {
      if (item.selects(name)) {
        bind(item.renamed(name), new Imported(exports, name, true));
      }
    }
  }

  private static void require(String name, Exports exports, Span span) {
    if (!exports.builtins().containsKey(name) && !exports.types().containsKey(name)) {
      String message = "the module `%s` declares no public `%s`".formatted(exports.module(), name);
      throw new Failure(Kind.UNKNOWN_NAME, message, span);
    }
  }

  private void bind(String name, Imported imported) {
    if (Exports.PRELUDE.contains(imported.exports.module()) && name.equals(imported.name)) {
      return;
    }
    List<Imported> all = new ArrayList<>(functions(name));
    for (Imported other : functions(name)) {
      if (other.exports.module().equals(imported.exports.module())
          && other.name.equals(imported.name)) {
        if (other.listed || !imported.listed) {
          return;
        }
        all.remove(other);
      }
    }
    all.add(imported);
    functions.put(name, all);
  }
}

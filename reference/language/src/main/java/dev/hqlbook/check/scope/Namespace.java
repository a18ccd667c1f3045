package dev.hqlbook.check.scope;

import dev.hqlbook.builtin.Library;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.TypeDef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    Map<String, Trait> traits,
    Map<TypeDef, List<Variable>> constructors,
    Imports imports,
    Receivers receivers,
    Loaded loaded) {

  public static Namespace empty(Library library) {
    return empty(library, Scope.topLevel(null), new Loaded());
  }

  /** The names of a module of this program, which sees nothing of its importer. */
  public Namespace ofModule() {
    return empty(library, scope.module(), loaded);
  }

  private static Namespace empty(Library library, Scope scope, Loaded loaded) {
    return new Namespace(
        library,
        scope,
        new HashMap<>(),
        new HashMap<>(),
        new HashMap<>(),
        new Imports(),
        new Receivers(),
        loaded);
  }

  /** A copy to add to, so that a program which fails leaves this one as it is. */
  public Namespace continued() {
    return new Namespace(
        library,
        Scope.topLevel(scope),
        new HashMap<>(types),
        new HashMap<>(traits),
        new HashMap<>(constructors),
        imports.copy(),
        receivers.copy(),
        loaded.copy());
  }

  /** Makes a module's types and their constructors known, before any statement is checked. */
  public void importTypes(Statement.Import statement, Exports exports) {
    imports.addTypes(statement, exports);
    constructors.putAll(exports.constructors());
  }

  /** The type of this name, which for a constructor may be qualified: {@code b.Parcel}. */
  public @Nullable TypeDef type(String name) {
    int dot = name.indexOf('.');
    if (dot >= 0) {
      Exports module = imports.module(name.substring(0, dot));
      return module == null ? null : module.types().get(name.substring(dot + 1));
    }
    TypeDef own = types.get(name);
    if (own != null) {
      return own;
    }
    Collection<TypeDef> imported = imports.types(name).values();
    return imported.isEmpty() ? library.preludeType(name) : imported.iterator().next();
  }

  /** As {@link #type(String)}, for a name that is written at {@code span} and must be clear. */
  public @Nullable TypeDef type(String name, Span span) {
    if (types.containsKey(name) || imports.types(name).isEmpty()) {
      return type(name);
    }
    Map<String, TypeDef> imported = imports.seenAt(imports.types(name), span);
    if (imported.size() > 1) {
      throw ambiguous("type", name, imported.keySet(), span);
    }
    return imported.isEmpty() ? library.preludeType(name) : imported.values().iterator().next();
  }

  /** The file's own trait of this name, else an imported one, which must be clear. */
  public @Nullable Trait trait(String name, Span span) {
    Map<String, Trait> imported =
        imports.seenAt(imports.traits().getOrDefault(name, Map.of()), span);
    if (traits.containsKey(name) || imported.isEmpty()) {
      return traits.get(name);
    } else if (imported.size() > 1) {
      throw ambiguous("trait", name, imported.keySet(), span);
    }
    return imported.values().iterator().next();
  }

  /** The file's own traits and the imported ones. */
  public List<Trait> visibleTraits() {
    List<Trait> all = new ArrayList<>(traits.values());
    for (Map<String, Trait> alike : imports.traits().values()) {
      all.addAll(alike.values());
    }
    return all;
  }

  private static Failure ambiguous(String what, String name, Set<String> modules, Span span) {
    String message =
        "the %s `%s` is declared by `%s`, so it is ambiguous; import one of them under another"
            + " name with `as`";
    return new Failure(
        Kind.UNKNOWN_NAME, message.formatted(what, name, String.join("` and `", modules)), span);
  }

  /** The types that this file and every module so far have declared. */
  public List<TypeDef> allTypes() {
    List<TypeDef> all = new ArrayList<>(loaded.types);
    all.addAll(types.values());
    return all;
  }

  /**
   * The function or binding {@code b.f}, where b is an imported file or one of the headers here.
   */
  public @Nullable Variable member(String qualified) {
    int dot = qualified.indexOf('.');
    String module = qualified.substring(0, dot);
    String name = qualified.substring(dot + 1);
    Exports exports = imports.module(module);
    if (exports != null) {
      return exports.values().get(name);
    }
    for (Receivers.Receiver receiver : receivers.named(name)) {
      if (Exports.lastSegment(receiver.header().name()).equals(module)) {
        return receiver.variable();
      }
    }
    return null;
  }
}

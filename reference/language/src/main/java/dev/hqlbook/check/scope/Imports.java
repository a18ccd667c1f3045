package dev.hqlbook.check.scope;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.syntax.Statement.ImportItem;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.TypeDef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The names that a file's {@code import} and {@code from} statements have bound. See {@code
 * book/language/imports.md}.
 */
public final class Imports {
  /**
   * A function or binding of a module, under some name.
   *
   * @param name its name in the module
   * @param listed whether a {@code from} gave it. Otherwise a built-in yields to the prelude, and a
   *     receiver has no bare name.
   * @param dotted whether a receiver has its dot form
   */
  public record Imported(Exports exports, String name, boolean listed, boolean dotted) {
    public List<Builtin> builtins() {
      return exports.builtins().getOrDefault(name, List.of());
    }

    /** The variable, if the module is a file. */
    public @Nullable Variable variable() {
      return exports.values().get(name);
    }
  }

  private final Map<String, Exports> modules = new TreeMap<>();
  private final Map<String, List<Imported>> functions = new TreeMap<>();

  /** For each name of a type, the modules that give it, with their types. */
  private final Map<String, Map<String, TypeDef>> types = new HashMap<>();

  /** The same for traits, whose names are apart from those of types. */
  private final Map<String, Map<String, Trait>> traits = new HashMap<>();

  /** The module of each private type, for the error that says so. */
  private final Map<String, String> privateTypes = new HashMap<>();

  /** For each module that is a file, its first import here. A later program has seen them all. */
  private final Map<String, Span> firstImports = new HashMap<>();

  /** The file's {@code module} lines, which may name what it imports later. */
  private final List<Span> headers = new ArrayList<>();

  Imports copy() {
    Imports copy = new Imports();
    copy.modules.putAll(modules);
    copy.functions.putAll(functions);
    types.forEach((name, givers) -> copy.types.put(name, new TreeMap<>(givers)));
    traits.forEach((name, givers) -> copy.traits.put(name, new TreeMap<>(givers)));
    copy.privateTypes.putAll(privateTypes);
    return copy;
  }

  /** Binds the module's types before the file's own, which may mention them, are declared. */
  void addTypes(Statement.Import statement, Exports exports) {
    if (exports.builtins().isEmpty()) {
      firstImports.putIfAbsent(exports.module(), statement.span());
    }
    exports.types().forEach((name, def) -> bindType(name, def, exports));
    exports.traits().forEach((name, trait) -> bindTrait(name, trait, exports));
    exports.privateTypes().forEach(name -> privateTypes.put(name, exports.module()));
    for (ImportItem item : statement.items()) {
      TypeDef def = exports.types().get(item.name());
      if (def != null) {
        bindType(item.renamed(item.name()), def, exports);
      }
      Trait trait = exports.traits().get(item.name());
      if (trait != null) {
        bindTrait(item.renamed(item.name()), trait, exports);
      }
    }
  }

  /** Binds the module's name, functions and bindings, which count from the statement on. */
  public void add(Statement.Import statement, Exports exports) {
    boolean plain = statement.items().isEmpty();
    for (String name : exports.builtins().keySet()) {
      // Any import brings the constructors, whose names are their types'.
      if (plain || Character.isUpperCase(name.charAt(0))) {
        bind(name, new Imported(exports, name, false, true));
      }
    }
    if (plain) {
      name(statement, exports);
      for (String name : exports.receivers().keySet()) {
        bind(name, new Imported(exports, name, false, true));
      }
    }
    for (ImportItem item : statement.items()) {
      for (String name : selected(item, exports)) {
        boolean keepsDot = item.alias() == null || item.aliasReceiver() != null;
        boolean dotted = keepsDot && exports.receivers().containsKey(name);
        bind(item.renamed(name), new Imported(exports, name, true, dotted));
      }
    }
  }

  /** Lets a header name the types and traits of the imports below it. */
  public void addHeader(Statement.ModuleHeader header) {
    headers.add(header.span());
  }

  /** Of the modules that give a type or trait, those that count for a name written here. */
  <T> Map<String, T> seenAt(Map<String, T> givers, Span place) {
    Map<String, T> seen = new TreeMap<>(givers);
    seen.keySet().removeIf(module -> isImportedBelow(module, place));
    return seen;
  }

  private boolean isImportedBelow(String module, Span place) {
    Span first = firstImports.get(module);
    return first != null
        && first.start() > place.start()
        && first.source().equals(place.source())
        && headers.stream()
            .noneMatch(one -> one.start() <= place.start() && place.end() <= one.end());
  }

  /** The module that has this name in the file. */
  public @Nullable Exports module(String name) {
    return modules.get(name);
  }

  /** The modules that a plain {@code import} has named, by their names in the file. */
  public Map<String, Exports> modules() {
    return Collections.unmodifiableMap(modules);
  }

  /** The types of this name, by their modules. More than one makes the name ambiguous. */
  Map<String, TypeDef> types(String name) {
    return types.getOrDefault(name, Map.of());
  }

  /** For each name of a trait, the modules that give it, with their traits. */
  Map<String, Map<String, Trait>> traits() {
    return traits;
  }

  /** The imported module in which this name is a private type's. */
  public @Nullable String hiderOf(String name) {
    return privateTypes.get(name);
  }

  public List<Imported> functions(String name) {
    return functions.getOrDefault(name, List.of());
  }

  public Set<String> functionNames() {
    return functions.keySet();
  }

  /** What a {@code from} of a module's file has given this bare name, which must be one thing. */
  public @Nullable Imported value(String name, Span span) {
    Imported found = null;
    List<String> origins = new ArrayList<>();
    for (Imported imported : functions(name)) {
      if (imported.listed) {
        origins.add(imported.exports.module() + "." + imported.name);
        found = imported.variable() != null ? imported : found;
      }
    }
    if (found != null && origins.size() > 1) {
      Collections.sort(origins);
      String message =
          "`%s` is imported from `%s`, so it is ambiguous; import one of them under another name"
              + " with `as`, or call it qualified";
      throw unknown(message.formatted(name, String.join("` and `", origins)), span);
    }
    return found;
  }

  private void name(Statement.Import statement, Exports exports) {
    String alias = statement.alias();
    String name = alias != null ? alias : Exports.lastSegment(statement.module());
    Exports other = modules.putIfAbsent(name, exports);
    if (other != null && !other.module().equals(exports.module())) {
      throw unknown(
          "`%s` already names the module `%s` here; import `%s` under another name with `as`"
              .formatted(name, other.module(), exports.module()),
          statement.span());
    }
  }

  /** The module's names for the functions and bindings that an item stands for. */
  private static List<String> selected(ImportItem item, Exports exports) {
    requireSameReceiver(item);
    boolean all = item.name().equals("*");
    String type = item.receiver() != null ? item.receiver() : item.aliasReceiver();
    List<String> names = new ArrayList<>(all ? exports.names() : Set.of(item.name()));
    names.removeIf(name -> type == null ? !exports.has(name) : !exports.receives(name, type));
    if (names.isEmpty() && (type != null || (!all && !exports.hasTypeOrTrait(item.name())))) {
      throw undeclared((type == null ? "" : type + ".") + item.name(), exports, item.span());
    }
    for (String name : item.except()) {
      if (!exports.has(name) && !exports.hasTypeOrTrait(name)) {
        throw undeclared(name, exports, item.span());
      }
    }
    names.removeAll(item.except());
    return names;
  }

  private static void requireSameReceiver(ImportItem item) {
    String from = item.receiver();
    String to = item.aliasReceiver();
    if (from != null && to != null && !from.equals(to)) {
      String message =
          "`%1$s.%3$s as %2$s.%4$s` changes the receiver type from `%1$s` to `%2$s`; a receiver"
              + " alias keeps its type: write `%1$s.%3$s as %1$s.%4$s`";
      throw new Failure(
          Kind.INVALID_IMPORT,
          message.formatted(from, to, item.name(), Objects.requireNonNull(item.alias())),
          item.span());
    }
  }

  private static Failure undeclared(String name, Exports exports, Span span) {
    return unknown(
        "the module `%s` declares no public `%s`".formatted(exports.module(), name), span);
  }

  private static Failure unknown(String message, Span span) {
    return new Failure(Kind.UNKNOWN_NAME, message, span);
  }

  private void bindType(String name, TypeDef def, Exports exports) {
    types.computeIfAbsent(name, unseen -> new TreeMap<>()).put(exports.module(), def);
  }

  private void bindTrait(String name, Trait trait, Exports exports) {
    traits.computeIfAbsent(name, unseen -> new TreeMap<>()).put(exports.module(), trait);
  }

  /** Adds a meaning to a name. To import one function twice gives it the forms of both imports. */
  private void bind(String name, Imported added) {
    if (Exports.PRELUDE.contains(added.exports.module()) && name.equals(added.name)) {
      return;
    }
    boolean listed = added.listed;
    boolean dotted = added.dotted;
    List<Imported> all = new ArrayList<>();
    for (Imported other : functions(name)) {
      if (other.exports.module().equals(added.exports.module()) && other.name.equals(added.name)) {
        listed |= other.listed;
        dotted |= other.dotted;
      } else {
        all.add(other);
      }
    }
    all.add(new Imported(added.exports, added.name, listed, dotted));
    functions.put(name, all);
  }
}

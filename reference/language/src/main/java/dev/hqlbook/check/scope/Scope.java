package dev.hqlbook.check.scope;

import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Maps the names that are visible in one part of a program to their variables. */
public final class Scope {
  public final Frame frame;
  private final @Nullable Scope parent;
  private final boolean topLevel;
  private final Map<String, Variable> variables = new HashMap<>();

  private Scope(@Nullable Scope parent, Frame frame, boolean topLevel) {
    this.parent = parent;
    this.frame = frame;
    this.topLevel = topLevel;
  }

  /** The top level of a program, which starts with the names of {@code earlier}, if any. */
  static Scope topLevel(@Nullable Scope earlier) {
    Scope scope = new Scope(null, new Frame(null), true);
    if (earlier != null) {
      scope.variables.putAll(earlier.variables);
    }
    return scope;
  }

  /** The top level of a module, whose statements run in this top level's frame. */
  Scope module() {
    return new Scope(null, frame, true);
  }

  /** A scope whose names end with it. */
  public Scope block() {
    return new Scope(this, frame, false);
  }

  /** The body of a function, with a frame of its own. */
  public Scope function() {
    return new Scope(this, new Frame(frame), false);
  }

  public Variable declare(String name, Type type) {
    Variable variable =
        topLevel ? new Variable(name, type, Variable.GLOBAL) : frame.add(name, type);
    if (!name.equals("_")) {
      variables.put(name, variable);
    }
    return variable;
  }

  /** Declares a local that is found as {@code key}, and that messages call {@code name}. */
  public void declareHidden(String key, String name, Type type) {
    variables.put(key, frame.add(name, type));
  }

  public @Nullable Variable find(String name) {
    for (Scope scope = this; scope != null; scope = scope.parent) {
      Variable found = scope.variables.get(name);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** The names bound in this very scope. */
  public Set<String> names() {
    Set<String> names = new HashSet<>(variables.keySet());
    names.removeIf(name -> name.startsWith("$"));
    return names;
  }
}

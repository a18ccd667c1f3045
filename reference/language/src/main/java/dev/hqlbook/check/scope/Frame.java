package dev.hqlbook.check.scope;

import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays out the slots of the function being checked. */
public final class Frame {
  private final @Nullable Frame enclosing;
  private final List<Variable> slots = new ArrayList<>();
  private final List<Routine.Capture> captures = new ArrayList<>();
  private final Map<Variable, Variable> copies = new HashMap<>();

  Frame(@Nullable Frame enclosing) {
    this.enclosing = enclosing;
  }

  /** Whether it is a function's, and not the program's own. */
  public boolean isOfFunction() {
    return enclosing != null;
  }

  Variable add(String name, Type type) {
    Variable variable = new Variable(name, type, slots.size());
    slots.add(variable);
    return variable;
  }

  /** Returns the variable, or its captured copy if it belongs to an enclosing function. */
  public Variable reach(Variable variable) {
    if (variable.isGlobal() || enclosing == null || holds(variable)) {
      return variable;
    }
    Variable copy = copies.get(variable);
    if (copy == null) {
      copy = add(variable.name(), variable.type());
      copy.setOriginal(variable.original());
      copies.put(variable, copy);
      captures.add(new Routine.Capture(enclosing.reach(variable), copy));
    }
    return copy;
  }

  private boolean holds(Variable variable) {
    return variable.slot() < slots.size() && slots.get(variable.slot()).equals(variable);
  }

  public Routine routine(@Nullable String name, List<TypedStatement> body, boolean generator) {
    return new Routine(name, List.copyOf(slots), List.copyOf(captures), body, generator);
  }
}

package dev.hqlbook.types;

import dev.hqlbook.types.Type.Function;
import dev.hqlbook.types.Type.Named;
import dev.hqlbook.types.Type.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Infers the type arguments of one call. The caller then checks each argument against the result,
 * so a poor inference is a type error and never an unsound program. See {@code
 * book/language/functions.md}.
 */
public final class Inference {
  private final List<Variable> variables;

  /** The lower bound of each type parameter, from the arguments. */
  private final Map<Variable, Type> supplied = new HashMap<>();

  /** The type that the context expects for each parameter, used when no argument decides it. */
  private final Map<Variable, Type> hints = new HashMap<>();

  private final Set<Variable> fixed = new HashSet<>();

  public Inference(List<Variable> variables) {
    this.variables = variables;
  }

  /** Fixes a parameter to a written type argument, which inference never widens. */
  public void fix(Variable variable, Type type) {
    supplied.put(variable, type);
    fixed.add(variable);
  }

  /** Learns from a value of type {@code actual} that stands where {@code declared} is asked for. */
  public void supply(Type declared, Type actual) {
    if (declared instanceof Variable variable && variables.contains(variable)) {
      widen(variable, actual);
      learnFromImpl(variable);
    } else if (actual.equals(Types.NEVER)) {
      declared.parts().forEach(part -> supply(part, actual));
    } else if (declared instanceof Function wanted && actual instanceof Function given) {
      for (int i = 0; i < Math.min(wanted.parameters().size(), given.parameters().size()); i++) {
        hint(wanted.parameters().get(i), given.parameters().get(i));
      }
      supply(wanted.result(), given.result());
    } else if (declared instanceof Named wanted && !wanted.arguments().isEmpty()) {
      Named seen = Types.asSupertype(actual, wanted.def());
      for (int i = 0; seen != null && i < seen.arguments().size(); i++) {
        supply(wanted.argument(i), seen.argument(i));
      }
      for (Type member : seen == null ? wanted.def().members() : List.<Type>of()) {
        supply(wanted.specialize(member), actual);
      }
    }
  }

  /** Learns from {@code declared} being used where {@code expected} is asked for. */
  public void hint(Type declared, Type expected) {
    if (declared instanceof Variable variable && variables.contains(variable)) {
      if (!expected.equals(Types.ANY)) {
        hints.putIfAbsent(variable, expected);
      }
    } else if (expected instanceof Named wanted) {
      Named seen = Types.asSupertype(declared, wanted.def());
      for (int i = 0; seen != null && i < seen.arguments().size(); i++) {
        hint(seen.argument(i), wanted.argument(i));
      }
      for (Type member : seen == null ? wanted.def().members() : List.<Type>of()) {
        hint(declared, wanted.specialize(member));
      }
    } else if (declared instanceof Function given && expected instanceof Function wanted) {
      for (int i = 0; i < Math.min(given.parts().size(), wanted.parts().size()); i++) {
        hint(given.parts().get(i), wanted.parts().get(i));
      }
    }
  }

  /** The declared type under the choice so far. A parameter that nothing decides is Never. */
  public Type solve(Type declared) {
    return fill(declared, Types.NEVER);
  }

  /** As {@link #solve}, but Any stands for what is not known yet. */
  public Type expectation(Type declared) {
    return fill(declared, Types.ANY);
  }

  /** As {@link #expectation}, for a place that may yet widen the choice: the context goes first. */
  public Type widestExpectation(Type declared) {
    Map<Variable, Type> chosen = new HashMap<>();
    for (Variable variable : variables) {
      Type hint = fixed.contains(variable) ? null : hints.get(variable);
      // The members of a list that is a sort key need no common type of their own.
      boolean isKey = variable.bound().equals(Types.SORT_KEY);
      Type unknown = isKey ? Types.LIST.of(Types.SORT_KEY) : Types.ANY;
      chosen.put(variable, hint != null ? hint : choice(variable, unknown));
    }
    return declared.substitute(chosen);
  }

  /** For a message: as {@link #solve}, but a parameter that nothing decides keeps its name. */
  public Type described(Type declared) {
    Map<Variable, Type> chosen = new HashMap<>(hints);
    chosen.putAll(supplied);
    return declared.substitute(chosen);
  }

  /** The first parameter whose choice is outside its bound, or null. */
  public @Nullable Variable outOfBounds() {
    for (Variable variable : variables) {
      if (!solve(variable).isSubtypeOf(solve(variable.bound()))) {
        return variable;
      }
    }
    return null;
  }

  private Type fill(Type declared, Type unknown) {
    if (variables.isEmpty()) {
      return declared;
    }
    Map<Variable, Type> chosen = new HashMap<>();
    for (Variable variable : variables) {
      chosen.put(variable, choice(variable, unknown));
    }
    return declared.substitute(chosen);
  }

  private Type choice(Variable variable, Type unknown) {
    Type type = supplied.get(variable);
    return type != null ? type : hints.getOrDefault(variable, unknown);
  }

  private void widen(Variable variable, Type actual) {
    Type before = supplied.putIfAbsent(variable, actual);
    if (before == null || fixed.contains(variable)) {
      return;
    }
    Type both = CommonType.ofRelated(before, actual);
    Type hint = hints.get(variable);
    if (both == null && hint != null && before.isSubtypeOf(hint) && actual.isSubtypeOf(hint)) {
      both = hint;
    }
    supplied.put(variable, both != null ? both : before);
  }

  /**
   * Under a trait's bound, the impl gives the trait's arguments. If it is for a supertype and gives
   * {@code Self}, the parameter must be that supertype.
   */
  private void learnFromImpl(Variable variable) {
    Trait trait = Trait.of(variable.bound());
    Type chosen = supplied.get(variable);
    if (trait == null || chosen == null || trait.suitsUnions()) {
      return;
    }
    if (chosen.equals(Types.NEVER)) {
      supply(variable.bound(), chosen);
      return;
    }
    Instances.Instance instance = Instances.forBound(trait, chosen, List.of());
    if (instance != null) {
      supply(variable.bound(), instance.bound());
      if (!fixed.contains(variable) && !trait.converts(instance.self(), chosen, false)) {
        supplied.put(variable, instance.self());
      }
    }
  }
}

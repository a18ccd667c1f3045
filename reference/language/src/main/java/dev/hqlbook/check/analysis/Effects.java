package dev.hqlbook.check.analysis;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.check.scope.Exports;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.RuleBody;
import dev.hqlbook.tree.Signature;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.CoreTraits;
import dev.hqlbook.types.Impl;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the functions that do input or output, directly or through another function. See {@code
 * book/cli/commands.md}.
 */
public final class Effects {
  private record Noted(TypedStatement step, boolean declaresFunction) {}

  private final List<Effect> found = new ArrayList<>();
  private final List<Noted> noted = new ArrayList<>();
  private final List<Typed.Branch> branches = new ArrayList<>();
  private final IdentityHashMap<Variable, Typed> locals = new IdentityHashMap<>();
  private final List<Impl> impls;
  private boolean foundMore;

  /** Takes the impls of all loaded files, a list that grows as they are checked. */
  public Effects(List<Impl> impls) {
    this.impls = impls;
  }

  /** Looks at a top-level statement. A lambda passes its effects on, but it is not listed. */
  public void note(TypedStatement step, boolean declaresFunction) {
    noted.add(new Noted(step, declaresFunction));
    if (step.value() instanceof Typed.Implementation impl) {
      note(impl);
    } else if (step.value() instanceof Typed.Rules rules) {
      note(rules);
    }
    if (step instanceof TypedStatement.Bind bind
        && bind.variable().type() instanceof Type.Function) {
      Map<Integer, String> uses = new TreeMap<>();
      collect(bind.value(), uses);
      Variable variable = bind.variable();
      variable.setEffectful(!uses.isEmpty());
      if (variable.forSeq() != null) {
        variable.forSeq().setEffectful(!uses.isEmpty());
      }
      if (variable.isAlias() || (declaresFunction && !uses.isEmpty())) {
        List<String> names = List.copyOf(new LinkedHashSet<>(uses.values()));
        Signature inferred = variable.isAlias() ? variable.signature() : null;
        found.add(new Effect(variable.name(), inferred, names));
      }
    }
  }

  /** Takes a fork's branch, whose effects {@link #settle} sets. */
  public void note(Typed.Branch branch) {
    branches.add(branch);
  }

  /** A trait's function has effects if any body of it has. */
  private void note(Typed.Implementation impl) {
    for (Map.Entry<String, Typed> function : impl.functions().entrySet()) {
      Map<Integer, String> uses = new TreeMap<>();
      collect(function.getValue(), uses);
      if (!uses.isEmpty()) {
        foundMore |=
            CoreTraits.isPredeclared(impl.trait())
                ? Objects.requireNonNull(impl.impl()).markEffectful()
                : impl.trait().markEffectful(function.getKey());
      }
    }
  }

  private void note(Typed.Rules rules) {
    for (RuleBody body : rules.bodies()) {
      Map<Integer, String> uses = new TreeMap<>();
      collect(body.function(), uses);
      foundMore |= !uses.isEmpty() && body.rule().owner().markEffectfulRules();
    }
  }

  /** Remembers the value of a function that is bound inside a block. */
  public void noteLocal(Variable variable, Typed value) {
    locals.put(variable, value);
  }

  /** Looks at the file again while that finds more: a function may use an impl or rule below it. */
  public void settle() {
    while (foundMore) {
      foundMore = false;
      List<Noted> again = List.copyOf(noted);
      noted.clear();
      found.clear();
      again.forEach(one -> note(one.step, one.declaresFunction));
    }
    for (Typed.Branch branch : branches) {
      int pure = 0;
      while (pure < branch.steps().size() && !mayHave(branch.steps().get(pure).value())) {
        pure++;
      }
      branch.setPureSteps(pure);
    }
  }

  public List<Effect> all() {
    return found;
  }

  /**
   * Whether evaluating this may do input or output. What a function parameter does is not known, so
   * anything that gives Unit counts: there is no other reason to call it.
   */
  private boolean mayHave(Typed typed) {
    return mayHave(typed, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private boolean mayHave(Typed typed, Set<Variable> seen) {
    if (typed instanceof Typed.Read read) {
      Variable variable = read.variable().original();
      Routine routine = variable.routine();
      if (routine != null && !variable.isGlobal()) {
        return seen.add(variable)
            && TypedStatement.expressions(routine.body()).stream().anyMatch(e -> mayHave(e, seen));
      }
      Typed local = locals.get(variable);
      return variable.isEffectful()
          || (local != null && seen.add(variable) && mayHave(local, seen))
          || (variable.type() instanceof Type.Function function && Types.isUnit(function.result()));
    }
    return (typed instanceof Typed.BuiltinCall call && call.builtin().has(Builtin.Trait.EFFECTFUL))
        || (typed instanceof Typed.Method method && method.trait().isEffectful(method.name()))
        || OperatorEffects.of(typed, impls) != null
        || RuleEffects.contractMadeBy(typed) != null
        || (typed instanceof Typed.Apply && Types.isUnit(typed.type()))
        || typed.children().stream().anyMatch(child -> mayHave(child, seen));
  }

  /** Gathers the uses by their place in the text. */
  private void collect(Typed typed, Map<Integer, String> uses) {
    if (typed instanceof Typed.BuiltinCall call && call.builtin().has(Builtin.Trait.EFFECTFUL)) {
      uses.put(call.site().span().start(), Exports.lastSegment(call.builtin().name()));
    } else if (typed instanceof Typed.Read read && read.variable().isEffectful()) {
      uses.put(read.span().start(), read.variable().name());
    } else if (typed instanceof Typed.Apply apply
        && apply.function() instanceof Typed.Method method
        && method.trait().isEffectful(method.name())) {
      uses.put(apply.span().start(), method.name());
    }
    OperatorEffects.Use operator = OperatorEffects.of(typed, impls);
    if (operator != null) {
      uses.putIfAbsent(operator.place(), operator.function());
    }
    RuleEffects.Made made = RuleEffects.contractMadeBy(typed);
    if (made != null) {
      uses.putIfAbsent(made.place(), made.contract().name());
    }
    for (Typed child : typed.children()) {
      collect(child, uses);
    }
  }
}

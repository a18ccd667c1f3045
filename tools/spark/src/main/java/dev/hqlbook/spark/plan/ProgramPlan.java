package dev.hqlbook.spark.plan;

import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.plan.Chains;
import dev.hqlbook.plan.Definitions;
import dev.hqlbook.plan.Purity;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.value.Printer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The placement of each chain of a program. It depends on nothing but the program, so a position in
 * one of its lists means the same in every JVM.
 *
 * @param statements the program as the planner has arranged it, deferred bindings included
 */
public record ProgramPlan(
    Definitions definitions, List<TypedStatement> statements, List<Placement> placements) {

  public static ProgramPlan of(Definitions definitions, List<TypedStatement> statements) {
    Map<Variable, Integer> uses = new HashMap<>();
    TypedStatement.expressions(statements).forEach(typed -> countUses(typed, uses));
    Set<Variable> deferred = new HashSet<>();
    List<Placement> placements = new ArrayList<>();
    // Backwards, since a binding that is deferred cannot defer another.
    for (int at = statements.size() - 1; at >= 0; at--) {
      TypedStatement statement = statements.get(at);
      boolean mayDefer =
          !(statement instanceof TypedStatement.Bind bind && deferred.contains(bind.variable()));
      List<Placement> found = new ArrayList<>();
      for (List<Typed.BuiltinCall> chain : Chains.in(List.of(statement))) {
        boolean isStatement = chain.get(chain.size() - 1).equals(statement.value());
        Placement placed =
            Placer.place(
                definitions,
                chain,
                mayDefer && isStatement
                    ? deferrable(definitions, statements.subList(0, at), uses)
                    : Map.of());
        if (placed instanceof Placement.OnSpark plan) {
          plan.deferred().forEach(bind -> deferred.add(bind.variable()));
        }
        found.add(placed);
      }
      placements.addAll(0, found);
    }
    return new ProgramPlan(definitions, statements, placements);
  }

  /** The statements to run. */
  public List<TypedStatement> withoutDeferred() {
    Set<Variable> deferred = new HashSet<>();
    for (Placement placed : placements) {
      if (placed instanceof Placement.OnSpark plan) {
        plan.deferred().forEach(bind -> deferred.add(bind.variable()));
      }
    }
    return statements.stream()
        .filter(
            one -> !(one instanceof TypedStatement.Bind bind && deferred.contains(bind.variable())))
        .toList();
  }

  /** Whether it may write Parquet, whose columns take the types that the rows were read with. */
  public boolean mayWriteParquet() {
    return TypedStatement.expressions(statements).stream().anyMatch(ProgramPlan::mayWriteParquet);
  }

  private static boolean mayWriteParquet(Typed typed) {
    if (typed instanceof Typed.BuiltinCall call
        && Set.of("sink", "target").contains(call.builtin().name())
        && mayBeParquet(call.children().get(2))) {
      return true;
    }
    return typed.children().stream().anyMatch(ProgramPlan::mayWriteParquet);
  }

  private static boolean mayBeParquet(Typed format) {
    String name = Formats.PARQUET.name();
    if (format instanceof Typed.Constant constant) {
      return Printer.of(constant.value()).startsWith(name);
    } else if (format instanceof Typed.BuiltinCall call) {
      return call.builtin().name().equals(name) || Formats.named(call.builtin().name()) == null;
    }
    return !(format instanceof Typed.Omitted);
  }

  /**
   * The bindings that are used once, and may as well be evaluated after all of {@code before}. As
   * in the planner, only a bare {@code source} may wait past other reads.
   */
  private static Map<Variable, TypedStatement.Bind> deferrable(
      Definitions definitions, List<TypedStatement> before, Map<Variable, Integer> uses) {
    Map<Variable, TypedStatement.Bind> found = new HashMap<>();
    boolean onlyDefined = true;
    for (int at = before.size() - 1; at >= 0; at--) {
      Typed value = before.get(at).value();
      if (value instanceof Typed.Constant
          || value instanceof Typed.Function
          || value instanceof Typed.Rules) {
        continue;
      }
      boolean onlyReads = Purity.onlyReads(definitions, value);
      if (before.get(at) instanceof TypedStatement.Bind bind
          && uses.getOrDefault(bind.variable(), 0) == 1
          && (onlyDefined || (onlyReads && Chains.endingIn(value).size() == 1))) {
        found.put(bind.variable(), bind);
      }
      if (!onlyReads) {
        break;
      }
      onlyDefined = false;
    }
    return found;
  }

  private static void countUses(Typed typed, Map<Variable, Integer> uses) {
    if (typed instanceof Typed.Read read) {
      uses.merge(read.variable().original(), 1, Integer::sum);
    }
    typed.children().forEach(child -> countUses(child, uses));
  }
}

package dev.hqlbook.spark.plan;

import dev.hqlbook.plan.Plan;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Where a chain that starts with a read will run. */
public sealed interface Placement {
  /** All of the chain's calls, from the read on. */
  List<Typed.BuiltinCall> chain();

  /** The driver runs it as {@code hql} does. */
  record OnDriver(List<Typed.BuiltinCall> chain, String reason) implements Placement {}

  /**
   * Tasks run the pipeline, and the interpreter whatever follows the ending.
   *
   * @param deferred the bindings that give the other sides of joins, and are left out of the
   *     program so that the driver need not hold them
   */
  record OnSpark(
      List<Typed.BuiltinCall> chain,
      Pipeline pipeline,
      Ending ending,
      List<TypedStatement.Bind> deferred)
      implements Placement {
    /** The call whose value the plan gives. */
    public Typed.BuiltinCall top() {
      return chain.get(pipeline.steps().size() + ending.calls().size());
    }

    /** The deferred bindings, as the program has them. */
    public List<TypedStatement.Bind> deferredInOrder() {
      return deferred.stream().sorted(Comparator.comparing(bind -> bind.span().start())).toList();
    }

    /** The calls after {@link #top}. */
    public List<Typed.BuiltinCall> rest() {
      return chain.subList(pipeline.steps().size() + ending.calls().size() + 1, chain.size());
    }

    /** The steps of all its pipelines. A step's place here names it in every JVM. */
    public List<Step> steps() {
      return pipeline.withOthers().stream().flatMap(one -> one.steps().stream()).toList();
    }

    /** The aggregates of each {@code group} that holds no items. */
    public List<List<Plan.Aggregate>> aggregates() {
      List<List<Plan.Aggregate>> all = new ArrayList<>();
      for (Step step : steps()) {
        if (step.aggregates() != null) {
          all.add(step.aggregates());
        }
      }
      if (ending.aggregates() != null) {
        all.add(ending.aggregates());
      }
      return all;
    }
  }
}

package dev.hqlbook.spark.plan;

import dev.hqlbook.plan.Plan;
import dev.hqlbook.plan.Route;
import dev.hqlbook.tree.Typed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A step that runs as tasks.
 *
 * @param other for a join by keys, the pipeline of its other side, if tasks can run all of that
 * @param aggregates for {@code group}, all that is asked of the items; null if they are held
 */
public record Step(
    Kind kind,
    Route.Step routed,
    @Nullable Pipeline other,
    @Nullable List<Plan.Aggregate> aggregates) {
  /** The parameter of a join that is its other side. */
  public static final int OTHERS = 1;

  /** How a step's elements must be brought together. */
  public enum Kind {
    /** Not at all. */
    EACH,
    /** Not at all, but each task needs all of the join's other side. */
    LOOKUP,
    /** With the other side's, by key. */
    JOIN,
    DISTINCT,
    GROUP,
    SORT
  }

  public Typed.BuiltinCall call() {
    return routed.call();
  }

  public String name() {
    return call().builtin().name();
  }

  /** Whether each task can join its own elements, given all of the other side. */
  public boolean canLookUp() {
    return routed.role().perElement();
  }

  /** The expression that gives a join's other side. */
  public Typed others() {
    return other == null ? call().children().get(OTHERS) : other.top();
  }
}

package dev.hqlbook.spark.plan;

import dev.hqlbook.plan.Plan;
import dev.hqlbook.plan.Route;
import dev.hqlbook.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of the values that the tasks give. All of it runs on the driver, but for the share
 * that {@link #share} names.
 *
 * @param route the steps that take the values in order
 * @param aggregates if the route ends in {@code group}, all that is asked of the items, or null
 * @param after the steps that take the fold's result, up to the last that sees its elements
 * @param sink what writes the route's values, if it has no fold
 */
public record Ending(
    Share share,
    Route route,
    @Nullable List<Plan.Aggregate> aggregates,
    List<Typed.BuiltinCall> after,
    Typed.@Nullable BuiltinCall sink) {

  /** What each task does toward the route's first step. */
  public enum Share {
    NONE,
    /** It runs parts of the fold, which the driver merges. */
    FOLD,
    /** It drops the elements that cannot be among the least or the greatest. */
    SIEVE,
    /** It drops the elements that {@code take} cannot reach. */
    LIMIT
  }

  /** Whether the result is a stream or a lazy Seq, which reads only when it is consumed. */
  public boolean isLazy() {
    return sink == null && route.fold() == null && !route.givesList();
  }

  /** Its calls, in order. */
  public List<Typed.BuiltinCall> calls() {
    List<Typed.BuiltinCall> all = new ArrayList<>();
    route.steps().forEach(step -> all.add(step.call()));
    all.addAll(after);
    if (sink != null) {
      all.add(sink);
    }
    return all;
  }
}

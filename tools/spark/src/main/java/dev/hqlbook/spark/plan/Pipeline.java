package dev.hqlbook.spark.plan;

import dev.hqlbook.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A read of files, and the steps after it that run as tasks.
 *
 * @param keys the keys of each document that are looked at, or null for all
 */
public record Pipeline(Typed.BuiltinCall read, List<Step> steps, @Nullable Set<String> keys) {
  /** Its last call. */
  public Typed.BuiltinCall top() {
    return steps.isEmpty() ? read : steps.get(steps.size() - 1).call();
  }

  /** This pipeline and, at any depth, those of its joins. */
  public List<Pipeline> withOthers() {
    List<Pipeline> all = new ArrayList<>(List.of(this));
    for (Step step : steps) {
      if (step.other() != null) {
        all.addAll(step.other().withOthers());
      }
    }
    return all;
  }
}

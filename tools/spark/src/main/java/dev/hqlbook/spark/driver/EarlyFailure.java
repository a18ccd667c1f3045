package dev.hqlbook.spark.driver;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.eval.BuiltinCode;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.library.collection.Count;
import dev.hqlbook.library.io.Transfers;
import dev.hqlbook.plan.Purity;
import dev.hqlbook.plan.Route;
import dev.hqlbook.plan.RouteCode;
import dev.hqlbook.spark.plan.Pipeline;
import dev.hqlbook.spark.plan.Placement;
import dev.hqlbook.spark.plan.Step;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.value.Value;
import java.util.List;

/**
 * Seeks a pipeline's failure in the reads and steps that come before its first shuffle, and holds
 * nothing meanwhile. Most failures are there, and the driver may lack the memory to get as far by
 * running the sort or the join too.
 *
 * <p>The reference finishes a {@code source} and each step after it before the next begins. So a
 * failure that is found here is the reference's, as long as all that comes before it has passed.
 */
final class EarlyFailure {
  private final Compiler compiler;
  private final Value[] frame;

  private EarlyFailure(Compiler compiler, Value[] frame) {
    this.compiler = compiler;
    this.frame = frame;
  }

  /** Throws the failure, if it is in those steps. */
  static void seek(Placement.OnSpark plan, Compiler compiler, Value[] frame) {
    if (plan.steps().stream().noneMatch(EarlyFailure::holds)) {
      return;
    }
    EarlyFailure search = new EarlyFailure(compiler, frame);
    for (TypedStatement.Bind bind : plan.deferredInOrder()) {
      Pipeline other =
          plan.pipeline().withOthers().stream()
              .filter(one -> one.top().equals(bind.value()))
              .findFirst()
              .orElseThrow();
      if (!search.passes(other)) {
        return;
      }
    }
    search.passes(plan.pipeline());
  }

  private static boolean holds(Step step) {
    return step.kind() != Step.Kind.EACH
        && step.kind() != Step.Kind.LOOKUP
        && step.aggregates() == null;
  }

  /** Runs the first steps of a pipeline, and says whether they are all of it. */
  private boolean passes(Pipeline pipeline) {
    if (!Purity.holdsWhatItReads(pipeline.read())) {
      return false;
    }
    List<Route.Step> first =
        pipeline.steps().stream()
            .takeWhile(step -> step.kind() == Step.Kind.EACH)
            .map(Step::routed)
            .toList();
    Call read = new BuiltinCode(compiler, pipeline.read()).prepare(frame);
    Flow documents;
    try {
      documents = Transfers.documents(read);
    } catch (Failure failure) {
      throw failure.at(read.site().span());
    }
    documents.drain(
        new RouteCode(compiler, new Route(first, null, true)).prepare(frame).exactly(Count::ofAll));
    return first.size() == pipeline.steps().size();
  }
}

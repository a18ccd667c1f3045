package dev.hqlbook.plan;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.eval.BuiltinCode;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The compiled steps of a route. */
public final class RouteCode {
  private final Route route;
  private final List<Route.Step> steps;
  private final List<BuiltinCode> codes = new ArrayList<>();

  public RouteCode(Compiler compiler, Route route) {
    this.route = route;
    this.steps = route.steps();
    for (Route.Step step : steps) {
      codes.add(BuiltinCode.withoutInput(compiler, step.call()));
    }
  }

  /** Evaluates the arguments of each step, once for all passes. */
  public Prepared prepare(Value[] frame) {
    return new Prepared(frame);
  }

  /** The steps with their arguments. Each pass makes a fold of them. */
  public final class Prepared {
    private final List<Call> calls = new ArrayList<>();
    private final List<Stage> stages = new ArrayList<>();
    private final int perElement = route.perElementStages();

    /** Why the step after those in {@link #calls} could not begin. */
    private @Nullable Failure failure;

    private Prepared(Value[] frame) {
      for (int i = 0; i < steps.size() && failure == null; i++) {
        Route.Step step = steps.get(i);
        try {
          Call call = codes.get(i).prepare(frame);
          if (step.call().builtin().body() instanceof Builtin.Staged staged) {
            stages.add(staged.stage(call));
          }
          calls.add(call);
        } catch (Failure early) {
          failure = early.at(step.call().site().span());
          if (!step.afterList()) {
            throw early;
          }
        }
      }
    }

    /** The call of the route's fold. */
    public Call foldCall() {
      requireUpTo(steps.size());
      return calls.get(steps.size() - 1);
    }

    /** A new pass of the route's own fold, or one that gathers a list if it has none. */
    public Fold newFold() {
      Route.Step fold = route.fold();
      if (fold == null) {
        List<Value> all = new ArrayList<>();
        return Fold.of(Receiver.appendingTo(all), () -> new ListValue(all));
      }
      return ((Builtin.Folding) fold.call().builtin().body()).fold(foldCall());
    }

    /** The documents after the stages that the interpreter would run lazily. */
    public Flow lazily(Flow documents) {
      Flow flow = documents;
      for (Stage stage : stages.subList(0, Math.min(firstAfterList(), stages.size()))) {
        flow = flow.through(stage);
      }
      return flow;
    }

    /** The rest of the route after {@link #lazily}, which fails exactly as the interpreter does. */
    public Fold exactly(Supplier<Fold> last) {
      return from(firstAfterList(), last);
    }

    /** The whole route, for a pass whose failures are not shown. */
    public Fold quickly(Supplier<Fold> last) {
      requireUpTo(steps.size());
      int lazy = Math.min(firstAfterList(), stages.size());
      if (perElement < stages.size()) {
        return Through.of(stages.subList(0, lazy), Math.min(perElement, lazy), exactly(last));
      } else if (route.fold() != null
          && route.fold().afterList()
          && route.fold().role().mayStop()) {
        return Through.of(stages, perElement, from(stages.size(), last));
      }
      return Through.of(stages, perElement, last.get());
    }

    /** Where a failure of the lazy stages belongs, if it has no place yet. */
    Span lazyPlace() {
      return steps.get(Math.max(0, firstAfterList() - 1)).call().site().span();
    }

    /** Once a step takes a list, so does each after it. */
    private int firstAfterList() {
      int first = 0;
      while (first < steps.size() && !steps.get(first).afterList()) {
        first++;
      }
      return first;
    }

    private Fold from(int index, Supplier<Fold> last) {
      if (index == steps.size()) {
        return last.get();
      }
      Route.Step step = steps.get(index);
      return new ListBarrier(
          index < calls.size() ? calls.get(index) : null,
          step.call().site().span(),
          () -> {
            requireUpTo(index + 1);
            return index == stages.size()
                ? last.get()
                : Through.of(
                    List.of(stages.get(index)), index < perElement ? 1 : 0, from(index + 1, last));
          });
    }

    private void requireUpTo(int count) {
      if (failure != null && calls.size() < count) {
        throw failure;
      }
    }
  }
}

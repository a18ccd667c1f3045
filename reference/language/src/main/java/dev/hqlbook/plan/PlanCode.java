package dev.hqlbook.plan;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Run;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.eval.BuiltinCode;
import dev.hqlbook.eval.Code;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.format.Bound;
import dev.hqlbook.io.FileScan;
import dev.hqlbook.library.collection.Count;
import dev.hqlbook.library.collection.Grouping;
import dev.hqlbook.library.collection.KeyedFold;
import dev.hqlbook.library.collection.SortByKey;
import dev.hqlbook.library.io.Transfers;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a plan. Over large files it first tries a fast pass: in parts, on every core, with only
 * the keys that are used. If that fails, and over any other input, it makes a careful pass: in
 * order, with whole documents, and so with the interpreter's diagnostic. Neither holds a list that
 * only leads from one step to the next.
 */
final class PlanCode implements Code {
  /** Past this many parts, a list for a sink is not held: the input is checked, and read again. */
  private static final int MOST_PARTS_HELD = 128;

  private final Plan plan;
  private final BuiltinCode read;
  private final RouteCode route;
  private final @Nullable BuiltinCode sink;
  private final List<RouteCode> aggregates = new ArrayList<>();
  private final List<BuiltinCode> after = new ArrayList<>();

  private final List<Comparisons.Comparison> comparisons;
  private final List<Code> constants = new ArrayList<>();

  PlanCode(Compiler compiler, Plan plan) {
    this.plan = plan;
    read = new BuiltinCode(compiler, plan.read());
    route = new RouteCode(compiler, plan.route());
    sink = plan.write() == null ? null : BuiltinCode.withoutInput(compiler, plan.top());
    for (Plan.Aggregate aggregate :
        Objects.requireNonNullElse(plan.aggregates(), List.<Plan.Aggregate>of())) {
      aggregates.add(new RouteCode(compiler, aggregate.route()));
    }
    comparisons = Comparisons.leading(plan);
    for (Comparisons.Comparison comparison : comparisons) {
      constants.add(compiler.compile(comparison.constant()));
    }
    for (Typed.BuiltinCall step : plan.after()) {
      after.add(BuiltinCode.withoutInput(compiler, step));
    }
  }

  @Override
  public Value run(Value[] frame) {
    return new Evaluation(frame).result();
  }

  private final class Evaluation {
    private final Value[] frame;
    private final Run run;
    private final Flow documents;
    private final RouteCode.Prepared steps;

    /** The files, if a fast pass over them is worth trying. */
    private final @Nullable FileScan scan;

    private final long parts;

    Evaluation(Value[] frame) {
      this.frame = frame;
      Call call = read.prepare(frame);
      run = call.run();
      try {
        documents =
            Purity.holdsWhatItReads(plan.read())
                ? Transfers.documents(call)
                : (Flow) ((Builtin.Plain) plan.read().builtin().body()).apply(call);
      } catch (Failure failure) {
        throw failure.at(call.site().span());
      }
      steps = route.prepare(frame);
      FileScan files = documents.bareSource() instanceof FileScan all ? all : null;
      parts = files == null || plan.route().mayStopTheRead() ? 0 : files.size() / run.partBytes();
      scan = files == null || parts == 0 ? null : plan.spreads() ? files.spreading() : files;
    }

    Value result() {
      if (sink != null) {
        return plan.route().givesList() ? writeList(sink) : writeStream(sink);
      } else if (plan.route().fold() == null && !plan.route().givesList()) {
        Flow values = scan == null ? steps.lazily(documents) : Delivery.flow(scan, split(), steps);
        return values.ending(!Types.isLive(plan.top().type()));
      }
      return fold(split(), this::newFold);
    }

    private FileScan.Split split() {
      boolean filters =
          plan.route().stages().stream()
              .anyMatch(step -> step.call().builtin().name().equals("filter"));
      return new FileScan.Split(
          run.partBytes(), plan.keys(), plan.keys() == null && filters, bounds());
    }

    /** The comparisons, up to one whose constant is no scalar. */
    private List<Bound> bounds() {
      List<Bound> bounds = new ArrayList<>();
      try {
        while (scan != null
            && bounds.size() < constants.size()
            && Some.unwrap(constants.get(bounds.size()).run(frame)) instanceof Scalar constant) {
          bounds.add(comparisons.get(bounds.size()).with(constant));
        }
      } catch (Failure metAgainInTheFilter) {
        // The comparisons before it still hold.
      }
      return bounds;
    }

    private Fold newFold(boolean exact) {
      if (plan.aggregates() == null) {
        return steps.newFold();
      }
      Call group = steps.foldCall();
      List<RouteCode.Prepared> routes = aggregates.stream().map(one -> one.prepare(frame)).toList();
      return new KeyedFold(
          group, KeyedFold.by(group), () -> new GroupItems(routes, exact), Grouping::groups);
    }

    /** The result of the route, ended by a fold from {@code folds}, and of the steps after it. */
    private Value fold(FileScan.Split split, Function<Boolean, Fold> folds) {
      Flow input = documents;
      if (scan != null) {
        try {
          return plan.mapsBeforeSorting()
              ? foldQuickly(scan, split, this::newMappedSort)
              : finish(foldQuickly(scan, split, () -> folds.apply(false)));
        } catch (Failure failure) {
          if (!FastPass.isWorthRepeating(failure)) {
            throw failure;
          }
        } catch (StackOverflowError metAgainBelow) {
          // The careful pass decides whether this failure comes first.
        }
        input = Flow.live(scan::again);
      }
      Fold fold;
      Value result;
      try {
        fold = steps.exactly(() -> folds.apply(true));
        steps.lazily(input).drain(fold);
        result = fold.result();
      } catch (Failure failure) {
        throw plan.route().steps().isEmpty() ? failure : failure.at(steps.lazyPlace());
      }
      return finish(result);
    }

    private Fold newMappedSort() {
      Call map = after.get(0).prepare(frame);
      return new SortByKey(steps.foldCall(), KeyedFold.by(map));
    }

    private Value foldQuickly(FileScan files, FileScan.Split split, Supplier<Fold> last) {
      Fold fold = steps.quickly(last);
      try (FastPass pass = new FastPass(files.inParts(split), fold)) {
        while (pass.step()) {
          Guard.poll();
        }
      }
      fold.end();
      return fold.result();
    }

    private Value finish(Value folded) {
      Value value = folded;
      for (BuiltinCode step : after) {
        value = step.runOn(value, frame);
      }
      return value;
    }

    private Value writeStream(BuiltinCode write) {
      return scan == null
          ? write.runOn(steps.lazily(documents), frame)
          : deliver(scan, write.prepare(frame), -1);
    }

    /** Nothing may be written if any step fails, so the values are either held or made twice. */
    private Value writeList(BuiltinCode write) {
      Plan.Write how = Objects.requireNonNull(plan.write());
      if (scan == null
          || parts <= MOST_PARTS_HELD
          || !how.mayReadTwice()
          || !writesElsewhere(scan, write)) {
        return new ListSink(plan.top(), write)
            .write(fold(split(), this::newFold), frame, run.partBytes());
      }
      FileScan.Split counting =
          new FileScan.Split(run.partBytes(), how.keysToCheck(), false, bounds());
      long count = ((IntValue) fold(counting, exact -> Count.ofAll())).value();
      return deliver(scan, write.prepare(frame), count);
    }

    private boolean writesElsewhere(FileScan files, BuiltinCode write) {
      try {
        return files.isApartFrom(run.io(), write.prepare(frame).value(1));
      } catch (Failure metAgainInItsTurn) {
        return false;
      }
    }

    private Value deliver(FileScan files, Call write, long count) {
      try {
        Fold target = ((Builtin.Folding) plan.top().builtin().body()).fold(write);
        new Delivery(files, split(), steps, count).drain(target);
        return target.result();
      } catch (Failure failure) {
        throw failure.at(write.site().span());
      }
    }
  }
}

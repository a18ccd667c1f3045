package dev.hqlbook.eval;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Chain;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.PrefixView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a fold over a window's rows, such as {@code w | running | map(f) | sum}, by continuing
 * the pass that it made for the previous row. A running total is then linear in the partition's
 * size, and not quadratic. It starts again if the pass had an effect, or if a local variable that
 * the steps read has changed. See {@code book/language/windows.md}.
 */
final class RunningFold implements Code {
  private final Machine machine;
  private final Code plain;
  private final Code rows;

  /** The stages and then the fold, each without its input. */
  private final List<BuiltinCode> steps = new ArrayList<>();

  private final List<Integer> slotsRead = new ArrayList<>();
  private @Nullable Pass previous;

  /** For a call that it {@link #appliesTo}. */
  RunningFold(Compiler compiler, Typed.BuiltinCall fold) {
    machine = compiler.machine;
    plain = new BuiltinCode(compiler, fold);
    Typed.BuiltinCall step = fold;
    while (!step.builtin().has(Builtin.Trait.GIVES_PREFIX)) {
      step.children().subList(1, step.children().size()).forEach(this::noteSlots);
      steps.add(0, BuiltinCode.withoutInput(compiler, step));
      step = (Typed.BuiltinCall) step.children().get(0);
    }
    rows = compiler.compile(step);
  }

  /** Whether the call folds a window's prefix, with only resumable stages between the two. */
  static boolean appliesTo(Typed.BuiltinCall call) {
    return call.builtin().body() instanceof Builtin.Folding && resumesOverPrefix(call);
  }

  private static boolean resumesOverPrefix(Typed.BuiltinCall call) {
    if (!call.builtin().has(Builtin.Trait.RESUMABLE)
        || call.lift() != Lift.NONE
        || !(call.children().get(0) instanceof Typed.BuiltinCall input)
        || !input.type().is(Types.LIST)) {
      return false;
    }
    return input.builtin().has(Builtin.Trait.GIVES_PREFIX)
        ? input.children().get(0) instanceof Typed.Read
        : input.builtin().body() instanceof Builtin.Staged && resumesOverPrefix(input);
  }

  private void noteSlots(Typed argument) {
    if (argument instanceof Typed.Function function) {
      function.routine().captures().forEach(capture -> slotsRead.add(capture.outer().slot()));
    } else if (argument instanceof Typed.Read read && !read.variable().isGlobal()) {
      slotsRead.add(read.variable().slot());
    } else {
      argument.children().forEach(this::noteSlots);
    }
  }

  @Override
  public Value run(Value[] frame) {
    PrefixView<Value> prefix = (PrefixView<Value>) ((ListValue) rows.run(frame)).items();
    // A step's function may come back here for another window, and must not find this pass.
    Pass pass = previous;
    previous = null;
    long effects = machine.effects;
    try {
      if (pass == null || !pass.leadsTo(prefix, frame)) {
        pass = new Pass(frame);
      }
      Value result = pass.extend(prefix);
      previous = machine.effects == effects ? pass : null;
      return result;
    } catch (Failure failure) {
      if (machine.effects != effects) {
        throw steps.get(steps.size() - 1).placed(failure);
      }
      // The plain call fails too, and knows the size of each step's input for its message.
      return plain.run(frame);
    }
  }

  /** A pass of the steps that has not been ended, and so can take more rows. */
  private final class Pass {
    private final Value[] startFrame;
    private final Fold fold;
    private final Chain chain;
    private @Nullable PrefixView<Value> done;
    private @Nullable Value result;
    private boolean wanting = true;

    Pass(Value[] frame) {
      startFrame = frame.clone();
      List<Stage> stages = new ArrayList<>();
      for (BuiltinCode step : steps.subList(0, steps.size() - 1)) {
        stages.add(((Builtin.Staged) step.typed.builtin().body()).stage(step.prepare(frame)));
      }
      BuiltinCode last = steps.get(steps.size() - 1);
      fold = ((Builtin.Folding) last.typed.builtin().body()).fold(last.prepare(frame));
      chain = new Chain(stages, this::feed);
    }

    /** A stage over a list sees every row, even once a fold such as {@code any} has its answer. */
    private boolean feed(Value value) {
      if (wanting) {
        result = null;
        wanting = fold.accept(value);
      }
      return true;
    }

    @SuppressWarnings("ReferenceEquality") // Equal values may differ, as 1.0 and 1.00 do.
    boolean leadsTo(PrefixView<Value> prefix, Value[] frame) {
      for (int slot : slotsRead) {
        if (frame[slot] != startFrame[slot]) {
          return false;
        }
      }
      return done != null && prefix.continues(done);
    }

    Value extend(PrefixView<Value> prefix) {
      for (int i = done == null ? 0 : done.size(); i < prefix.size(); i++) {
        Guard.poll();
        chain.accept(prefix.get(i));
      }
      done = prefix;
      result = result == null ? fold.result() : result;
      return result;
    }
  }
}

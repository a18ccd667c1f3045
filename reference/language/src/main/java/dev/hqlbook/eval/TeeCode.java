package dev.hqlbook.eval;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.check.analysis.InputPasses;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Chain;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Evaluates a {@code tee}. Over a value in memory, the branch runs at once. Over a lazy value,
 * elements are pushed through the branch's leading stages into a fold, and the remaining steps run
 * on the fold's result. See {@code book/language/tee.md}.
 */
final class TeeCode implements Code {
  private final Machine machine;
  private final Typed.Tee tee;
  private final Code input;
  private final List<Code> steps = new ArrayList<>();
  private final List<Code> nestedLoads = new ArrayList<>();
  private final List<BiConsumer<Value[], Value>> nestedStores = new ArrayList<>();
  private final BiConsumer<Value[], Value> store;
  private final boolean rereads;

  TeeCode(Compiler compiler, Typed.Tee tee) {
    this.machine = compiler.machine;
    this.tee = tee;
    this.input = compiler.compile(tee.input());
    this.store = compiler.store(tee.name());
    this.rereads = InputPasses.rereadsItsInput(tee.hole(), tee.branch());
    for (TypedStatement.Bind step : tee.branch()) {
      steps.add(compiler.compile(step.value()));
    }
    for (Typed.Export nested : tee.nested()) {
      nestedLoads.add(compiler.load(nested.inner()));
      nestedStores.add(compiler.store(nested.outer()));
    }
  }

  @Override
  public Value run(Value[] frame) {
    Value value = input.run(frame);
    boolean lazy = value instanceof Flow || Types.isLive(tee.type());
    if (!lazy) {
      store.accept(frame, runFrom(0, value, frame));
      for (int i = 0; i < nestedLoads.size(); i++) {
        nestedStores.get(i).accept(frame, nestedLoads.get(i).run(frame));
      }
      return value;
    }
    // The branch runs later, when a loop may have moved this frame on.
    Value[] later = frame.clone();
    boolean whole = !Types.isLive(tee.type()) && Data.isList(value);
    Branch branch =
        new Branch(machine, tee.name().name(), (Elements) value, whole, () -> begin(later));
    store.accept(frame, branch);
    for (int i = 0; i < nestedLoads.size(); i++) {
      Code load = nestedLoads.get(i);
      Pending afterOuter =
          () -> {
            branch.await();
            return Pending.settle(load.run(later));
          };
      nestedStores.get(i).accept(frame, afterOuter);
    }
    return branch.trunk();
  }

  /** Runs the steps from {@code first} on, in the ordinary way. */
  private Value runFrom(int first, Value reached, Value[] frame) {
    Value value = reached;
    for (int i = first; i < steps.size(); i++) {
      frame[inputOf(i).slot()] = value;
      value = steps.get(i).run(frame);
    }
    return value;
  }

  private Branch.Pass begin(Value[] frame) {
    List<Stage> stages = new ArrayList<>();
    int next = 0;
    Fold fold = null;
    while (fold == null && next < steps.size() && isPushable(next)) {
      BuiltinCode step = (BuiltinCode) steps.get(next);
      // The body never reads its input, but evaluating the arguments does load it.
      frame[inputOf(next++).slot()] = Empty.UNIT;
      try {
        if (step.typed.builtin().body() instanceof Builtin.Staged staged) {
          stages.add(staged.stage(step.prepare(frame)));
          Type made = step.typed.type();
          fold = made.is(Types.LIST) ? gathering(true) : made.is(Types.SET) ? members() : null;
        } else {
          fold =
              placing(
                  step, ((Builtin.Folding) step.typed.builtin().body()).fold(step.prepare(frame)));
        }
      } catch (Failure failure) {
        throw step.placed(failure);
      }
    }
    int rest = next;
    if (fold == null && rest < steps.size()) {
      Handoff pulled =
          new Handoff(
              machine,
              rereads,
              flow ->
                  whole(runFrom(rest, flow.ending(!Types.isLive(inputOf(rest).type())), frame)));
      return new Branch.Pass(new Chain(stages, pulled), () -> typed(pulled.result()));
    }
    Fold last = fold == null ? gathering(tee.name().isUsed()) : fold;
    return new Branch.Pass(
        new Chain(stages, last), () -> typed(runFrom(rest, last.result(), frame)));
  }

  /** Whether the step is a stage or a fold of the values that reach it. */
  private boolean isPushable(int step) {
    return steps.get(step) instanceof BuiltinCode code
        && !(code.typed.builtin().body() instanceof Builtin.Plain)
        && code.typed.lift() == Lift.NONE
        && code.typed.children().get(0) instanceof Typed.Read read
        && read.variable().equals(inputOf(step));
  }

  private Variable inputOf(int step) {
    return step == 0 ? tee.hole() : tee.branch().get(step - 1).variable();
  }

  /** Buffers a branch's lazy result, which can be read only while the trunk's values pass. */
  private Value whole(Value result) {
    if (!(result instanceof Flow flow)) {
      return result;
    }
    Fold fold = gathering(tee.name().isUsed());
    flow.drain(fold);
    return fold.result();
  }

  /** Wraps buffered values as a Stream if that is the type of the tee's variable. */
  private Value typed(Value result) {
    Type type = tee.name().type();
    return Types.isLive(type) ? Flow.of((Elements) result).ending(false) : result;
  }

  /** Collects the values, unless nothing will ever look at them. */
  private static Fold gathering(boolean keeps) {
    List<Value> values = new ArrayList<>();
    Receiver each = keeps ? Receiver.appendingTo(values) : value -> true;
    return Fold.of(each, () -> new ListValue(values));
  }

  private static Fold members() {
    Set<Key> members = new LinkedHashSet<>();
    return Fold.of(
        value -> {
          members.add(new Key(value));
          Guard.requireElements(members.size());
          return true;
        },
        () -> new SetValue(members));
  }

  /** The fold, with its failures placed at its step and not at whatever consumes the trunk. */
  private static Fold placing(BuiltinCode step, Fold fold) {
    return new Fold() {
      @Override
      public boolean accept(Value value) {
        try {
          return fold.accept(value);
        } catch (Failure failure) {
          throw step.placed(failure);
        }
      }

      @Override
      public Value result() {
        try {
          fold.end();
          return fold.result();
        } catch (Failure failure) {
          throw step.placed(failure);
        }
      }
    };
  }
}

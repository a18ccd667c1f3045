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
import java.util.function.BooleanSupplier;

/**
 * Evaluates the steps of one branch of a {@code tee} or a {@code fork}. Elements can be pushed
 * through its leading stages into a fold, and the remaining steps then run on the fold's result.
 * See {@code book/language/tee.md}.
 */
final class BranchCode {
  private final Machine machine;
  private final Variable hole;
  private final List<TypedStatement.Bind> typed;
  private final List<Code> steps = new ArrayList<>();
  private final boolean rereads;

  /** Whether anything reads the result. A later line of a REPL can change that. */
  private final BooleanSupplier isUsed;

  BranchCode(
      Compiler compiler, Variable hole, List<TypedStatement.Bind> typed, BooleanSupplier isUsed) {
    this.machine = compiler.machine;
    this.hole = hole;
    this.typed = typed;
    this.isUsed = isUsed;
    this.rereads = InputPasses.rereadsItsInput(hole, typed);
    for (TypedStatement.Bind step : typed) {
      steps.add(compiler.compile(step.value()));
    }
  }

  /** Runs the whole branch on a value. */
  Value run(Value input, Value[] frame) {
    return runFrom(0, input, frame);
  }

  /** Whether pushed values end in a fold, a List or a Set within the first {@code count} steps. */
  boolean foldsWithin(int count) {
    for (int i = 0; i < count && isPushable(i); i++) {
      Typed.BuiltinCall call = ((BuiltinCode) steps.get(i)).typed;
      if (call.builtin().body() instanceof Builtin.Folding
          || call.type().is(Types.LIST)
          || call.type().is(Types.SET)) {
        return true;
      }
    }
    return false;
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

  /** Starts the branch, for values to be pushed to it. */
  Branch.Pass begin(Value[] frame) {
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
      return new Branch.Pass(new Chain(stages, pulled), () -> asTyped(pulled.result()));
    }
    Fold last = fold == null ? gathering(isUsed.getAsBoolean()) : fold;
    return new Branch.Pass(
        new Chain(stages, last), () -> asTyped(runFrom(rest, last.result(), frame)));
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
    return step == 0 ? hole : typed.get(step - 1).variable();
  }

  /** Buffers a branch's lazy result, which can be read only while the trunk's values pass. */
  private Value whole(Value result) {
    if (!(result instanceof Flow flow)) {
      return result;
    }
    Fold fold = gathering(isUsed.getAsBoolean());
    flow.drain(fold);
    return fold.result();
  }

  /** Wraps buffered values as a Stream if that is the type of the branch. */
  private Value asTyped(Value result) {
    Type type = inputOf(steps.size()).type();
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

package dev.hqlbook.eval;

import dev.hqlbook.check.analysis.InputPasses;
import dev.hqlbook.stream.Chain;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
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

  /** The leading steps that values can be pushed through, up to the first that folds. */
  private final List<PushedStep> pushed = new ArrayList<>();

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
    for (int i = 0; i < typed.size() && !foldsWithin(i); i++) {
      PushedStep step = PushedStep.of(compiler, typed.get(i).value(), inputOf(i));
      if (step == null) {
        break;
      }
      pushed.add(step);
    }
  }

  /** Runs the whole branch on a value. */
  Value run(Value input, Value[] frame) {
    return runFrom(0, input, frame);
  }

  /** Whether pushed values end in a fold, a List or a Set within the first {@code count} steps. */
  boolean foldsWithin(int count) {
    return !pushed.isEmpty() && pushed.size() <= count && pushed.get(pushed.size() - 1).folds();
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
    Fold fold = null;
    for (PushedStep step : pushed) {
      fold = step.begin(frame, stages);
    }
    int rest = pushed.size();
    if (fold == null && rest < steps.size()) {
      Handoff pulled =
          new Handoff(
              machine,
              rereads,
              flow ->
                  whole(runFrom(rest, flow.ending(!Types.isLive(inputOf(rest).type())), frame)));
      return new Branch.Pass(new Chain(stages, pulled), () -> asTyped(pulled.result()));
    }
    Fold last = fold == null ? PushedStep.gathering(isUsed.getAsBoolean()) : fold;
    return new Branch.Pass(
        new Chain(stages, last), () -> asTyped(runFrom(rest, last.result(), frame)));
  }

  private Variable inputOf(int step) {
    return step == 0 ? hole : typed.get(step - 1).variable();
  }

  /** Buffers a branch's lazy result, which can be read only while the trunk's values pass. */
  private Value whole(Value result) {
    if (!(result instanceof Flow flow)) {
      return result;
    }
    Fold fold = PushedStep.gathering(isUsed.getAsBoolean());
    flow.drain(fold);
    return fold.result();
  }

  /** Wraps buffered values as a Stream if that is the type of the branch. */
  private Value asTyped(Value result) {
    Type type = inputOf(steps.size()).type();
    return Types.isLive(type) ? Flow.of((Elements) result).ending(false) : result;
  }
}

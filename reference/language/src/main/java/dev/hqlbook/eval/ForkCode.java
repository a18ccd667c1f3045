package dev.hqlbook.eval;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * Evaluates a {@code fork} to a record whose fields are computed when they are read. The branches
 * with effects are read at once. See {@code book/language/fork.md}.
 */
final class ForkCode implements Code {
  /** How a branch gets the values of a lazy input. */
  private enum Feeding {
    /** It ends in a write, and is pushed each value together with the others that do. */
    SINK,
    /** It folds before any effect, so it can be pushed each value that is read for another. */
    FOLD,
    /** It pulls values from a buffer. */
    BUFFER
  }

  private final Machine machine;
  private final Typed.Fork fork;
  private final Code input;
  private final List<BranchCode> branches = new ArrayList<>();
  private final List<Feeding> feedings = new ArrayList<>();

  ForkCode(Compiler compiler, Typed.Fork fork) {
    this.machine = compiler.machine;
    this.fork = fork;
    this.input = compiler.compile(fork.input());
    // Such a run reports each element that fails, which it must not do for an unread branch.
    boolean collects = machine.run().invocation().collects();
    for (Typed.Branch branch : fork.branches()) {
      BranchCode code = new BranchCode(compiler, fork.hole(), branch.steps(), () -> true);
      branches.add(code);
      boolean folds = !collects && code.foldsWithin(branch.pureSteps());
      feedings.add(endsInSink(branch) ? Feeding.SINK : folds ? Feeding.FOLD : Feeding.BUFFER);
    }
  }

  /** A function or a fork that gives Unit is taken to hold a {@code sink}. */
  private static boolean endsInSink(Typed.Branch branch) {
    Typed last = branch.last().value();
    while (last instanceof Typed.Let let) {
      last = let.body();
    }
    return branch.hasEffects()
        && Types.isUnit(last.type())
        && !(last instanceof Typed.BuiltinCall call
            && call.builtin().body() instanceof Builtin.Plain);
  }

  @Override
  public Value run(Value[] frame) {
    Value value = input.run(frame);
    // A branch may run later, when a loop has moved this frame on.
    Value[] later = frame.clone();
    boolean lazy = value instanceof Flow || Types.isLive(fork.hole().type());
    RecordValue result =
        RecordValue.lazy(
            fork.type().def(),
            lazy
                ? new OverStream(Flow.of((Elements) value), later)
                : branch -> branches.get(branch).run(value, later));
    for (int i = 0; i < branches.size(); i++) {
      if (fork.branches().get(i).hasEffects()) {
        result.field(i);
      }
    }
    return result;
  }

  /** Computes each branch from one pass over a lazy input. */
  private final class OverStream implements IntFunction<Value> {
    private final SharedPass pass;
    private final Value[] frame;
    private final Map<Integer, SharedPass.Reader> readers = new HashMap<>();

    OverStream(Flow source, Value[] frame) {
      this.pass = new SharedPass(machine, source);
      this.frame = frame;
      join(Feeding.FOLD);
      if (!feedings.contains(Feeding.SINK)) {
        dropBufferIfUnused();
      }
    }

    @Override
    public Value apply(int branch) {
      if (feedings.get(branch) == Feeding.BUFFER) {
        return branches.get(branch).run(pass.buffered(), frame);
      }
      if (!readers.containsKey(branch)) {
        List<SharedPass.Reader> sinks = join(Feeding.SINK);
        dropBufferIfUnused();
        pass.feed(sinks);
      }
      SharedPass.Reader reader = Objects.requireNonNull(readers.get(branch));
      pass.feed(List.of(reader));
      return reader.result();
    }

    private List<SharedPass.Reader> join(Feeding feeding) {
      List<SharedPass.Reader> joined = new ArrayList<>();
      for (int i = 0; i < branches.size(); i++) {
        if (feedings.get(i) == feeding) {
          BranchCode branch = branches.get(i);
          SharedPass.Reader reader =
              new SharedPass.Reader(() -> branch.begin(frame), feeding == Feeding.FOLD);
          readers.put(i, reader);
          joined.add(reader);
        }
      }
      pass.join(joined);
      return joined;
    }

    private void dropBufferIfUnused() {
      if (!feedings.contains(Feeding.BUFFER)) {
        pass.dropBuffer();
      }
    }
  }
}

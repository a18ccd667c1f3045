package dev.hqlbook.eval;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.stream.Chain;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Value;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one tee over a lazy value: it copies the first pass over the main pipeline (the trunk) to
 * the branch. See {@code book/language/tee.md}.
 */
final class Branch implements Stage, Pending {
  /** A running branch: the receiver of its values, and its result after the input has ended. */
  record Pass(Chain receiver, Supplier<Value> result) {}

  private final Machine machine;
  private final String name;
  private final Supplier<Pass> begin;
  private final Flow trunk;

  /** The tee directly after this one, so that draining either takes one pass for both. */
  private @Nullable Branch following;

  private boolean begun;
  private @Nullable SeqPass seqPass;
  private @Nullable Value result;

  /** If {@code whole}, the input is a Seq, and the branch reads on after the trunk stops. */
  Branch(Machine machine, String name, Elements input, boolean whole, Supplier<Pass> begin) {
    this.machine = machine;
    this.name = name;
    this.begin = begin;
    this.trunk = whole ? Flow.live(() -> open(input)).ending(true) : Flow.of(input).through(this);
    if (machine.latest != null && machine.latest.trunk.equals(input)) {
      machine.latest.following = this;
    }
    machine.latest = this;
    machine.waiting.add(this);
  }

  Flow trunk() {
    return trunk;
  }

  @Override
  public Receiver into(Receiver next) {
    if (begun) {
      // A receiver of its own, since each one in a chain is ended and `next` must be ended once.
      return value -> next.accept(value);
    }
    Receiver branch = start();
    return new Receiver() {
      @Override
      public boolean accept(Value value) {
        if (!branch.accept(value)) {
          branch.end();
        }
        return next.accept(value);
      }

      @Override
      public void end() {
        branch.end();
      }
    };
  }

  private Cursor open(Elements input) {
    if (begun) {
      return Flow.of(input).open();
    }
    Receiver branch = start();
    seqPass = new SeqPass(Flow.of(input).open(), branch);
    return seqPass;
  }

  /** Starts the branch. Its receiver tolerates values, and being ended, after it has finished. */
  private Receiver start() {
    begun = true;
    machine.waiting.remove(this);
    Pass pass = begin.get();
    machine.hungryBranches++;
    return new Receiver() {
      @Override
      public boolean accept(Value value) {
        return pass.receiver.wantsMore() && pass.receiver.accept(value);
      }

      @Override
      public void end() {
        if (result == null) {
          pass.receiver.end();
          result = pass.result.get();
          machine.hungryBranches--;
        }
      }
    };
  }

  @Override
  public Value await() {
    drain();
    if (seqPass != null) {
      seqPass.readAhead();
    }
    if (result == null) {
      throw new Failure(
          Kind.INVALID_ARGUMENT, "`" + name + "` has no value yet: its branch is still reading");
    }
    return result;
  }

  /** Consumes an unconsumed trunk for as long as one of its branches wants values. */
  void drain() {
    if (!begun && following != null) {
      following.drain();
    }
    if (!begun) {
      int others = machine.hungryBranches;
      trunk.drain(value -> machine.hungryBranches > others);
    }
  }
}

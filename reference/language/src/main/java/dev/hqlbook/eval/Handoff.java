package dev.hqlbook.eval;

import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step that pulls its input, such as a program's own function, in a tee's branch, where
 * values are pushed. The step is a coroutine on its own thread: the two threads take turns and
 * never run at once. See {@code book/language/tee.md}.
 */
final class Handoff implements Fold {
  private final Machine machine;
  private final boolean keeps;
  private final Thread thread;
  private final Semaphore branchTurn = new Semaphore(0);
  private final Semaphore trunkTurn = new Semaphore(0);

  /** All values so far if the step may read them twice; otherwise only the latest. */
  private final List<Value> values = new ArrayList<>();

  private long pushed;
  private boolean ended;
  private boolean cancelled;
  private boolean finished;
  private @Nullable Value result;
  private @Nullable Throwable thrown;

  Handoff(Machine machine, boolean keeps, Function<Flow, Value> step) {
    this.machine = machine;
    this.keeps = keeps;
    this.thread = Guard.newHelper(() -> work(step));
  }

  @Override
  public boolean accept(Value value) {
    if (!keeps) {
      values.clear();
    }
    values.add(value);
    pushed++;
    giveTurn();
    // The step's result may hold the input itself, and go over it later.
    return !finished || keeps;
  }

  @Override
  public Value result() {
    ended = true;
    giveTurn();
    return Objects.requireNonNull(result);
  }

  /** Unwinds the step, whose trunk has failed or stopped. */
  void cancel() {
    cancelled = true;
    branchTurn.release();
    trunkTurn.acquireUninterruptibly();
  }

  /** Lets the step run until it needs a value that has not come, or is done. */
  private void giveTurn() {
    if (finished) {
      return;
    }
    if (machine.handoffs.add(this)) {
      thread.start();
    }
    branchTurn.release();
    trunkTurn.acquireUninterruptibly();
    if (thrown instanceof Error error) {
      throw error;
    } else if (thrown instanceof RuntimeException exception) {
      throw exception;
    }
  }

  private void work(Function<Flow, Value> step) {
    try {
      branchTurn.acquireUninterruptibly();
      result = step.apply(Flow.live(this::open));
    } catch (RuntimeException | Error e) {
      thrown = e;
    } finally {
      finished = true;
      machine.handoffs.remove(this);
      trunkTurn.release();
    }
  }

  private Cursor open() {
    long[] taken = {0};
    return () -> {
      while (taken[0] == pushed && !ended) {
        trunkTurn.release();
        branchTurn.acquireUninterruptibly();
        if (cancelled) {
          throw new Stopped();
        }
      }
      long position = taken[0]++;
      return position >= pushed ? null : values.get(keeps ? (int) position : 0);
    };
  }
}

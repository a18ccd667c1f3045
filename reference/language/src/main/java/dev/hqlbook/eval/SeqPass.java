package dev.hqlbook.eval;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Shares one pass over a lazy Seq between a tee's trunk and its branch. The branch has the same
 * result as over a List, even if the trunk stops early or reads that result early. See {@code
 * book/language/tee.md}.
 */
final class SeqPass implements Cursor {
  private final Cursor input;
  private final Receiver branch;

  /** The buffer of values that the branch has consumed and the trunk has not. */
  private final Deque<Value> ahead = new ArrayDeque<>();

  private boolean hungry = true;
  private boolean ended;

  SeqPass(Cursor input, Receiver branch) {
    this.input = input;
    this.branch = branch;
  }

  @Override
  public @Nullable Value next() {
    return ahead.isEmpty() ? pull() : ahead.remove();
  }

  /** Finishes the branch now, and keeps for the trunk the values that this takes. */
  void readAhead() {
    while (hungry) {
      Value value = pull();
      if (value != null) {
        Guard.requireElements(ahead.size() + 1L);
        ahead.add(value);
      }
    }
  }

  private @Nullable Value pull() {
    Guard.poll();
    Value value = ended ? null : input.next();
    ended = value == null;
    if (hungry && (value == null || !branch.accept(value))) {
      hungry = false;
      branch.end();
    }
    return value;
  }

  @Override
  public void close() {
    ahead.clear();
    try {
      while (hungry) {
        pull();
      }
    } catch (RuntimeException e) {
      abandon();
      throw e;
    }
    input.close();
  }

  @Override
  public void abandon() {
    hungry = false;
    input.abandon();
  }
}

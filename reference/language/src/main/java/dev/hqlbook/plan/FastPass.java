package dev.hqlbook.plan;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.runtime.Workers;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Part;
import dev.hqlbook.value.Value;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads files in parts, runs a part of a fold over each on any core, and merges the results in
 * order. From a part that fails, the rest of its file is read on this thread.
 */
final class FastPass implements AutoCloseable {
  private static final int PARTS_PER_THREAD = 3;

  /** Work ahead on one input: a part and its task, or a failure to get one, or neither. */
  private record Pending(
      Cursor input,
      @Nullable Part part,
      Workers.@Nullable Task<Value> task,
      @Nullable Failure failure) {}

  private final Iterator<Supplier<Cursor>> inputs;
  private final Fold fold;
  private final Workers workers = new Workers(Integer.MAX_VALUE);
  private final Deque<Pending> ahead = new ArrayDeque<>();

  /** The input that parts are being taken from. */
  private @Nullable Cursor cutting;

  /** The input whose rest is being read on this thread. */
  private @Nullable Cursor pulling;

  FastPass(List<Supplier<Cursor>> inputs, Fold fold) {
    this.inputs = inputs.iterator();
    this.fold = fold;
  }

  /**
   * Whether a careful pass should be made after this failure, to word it. One of input or output is
   * exact as it is, and might not happen twice.
   */
  static boolean isWorthRepeating(Failure failure) {
    return failure.kind() != Kind.IO_FAILURE;
  }

  /** Moves a part or a value into the fold, and says whether there may be more. */
  boolean step() {
    if (pulling != null) {
      Value value = pulling.next();
      pulling = value == null ? null : pulling;
      return value == null || fold.accept(value);
    }
    readAhead();
    Pending first = ahead.peek();
    if (first == null) {
      return false;
    } else if (first.failure != null) {
      throw first.failure;
    }
    Value result = first.task == null ? null : first.task.await();
    if (first.part == null || result == null) {
      pull(first.input);
      return true;
    }
    boolean wanting = fold.merge(result);
    ahead.remove();
    first.part.commit();
    if (first.part.isLast()) {
      first.input.close();
    }
    return wanting;
  }

  private void readAhead() {
    while (ahead.size() < PARTS_PER_THREAD * workers.width()
        && (cutting != null || inputs.hasNext())) {
      Cursor input = cutting != null ? cutting : inputs.next().get();
      cutting = null;
      try {
        Part part = input.nextPart();
        cutting = part == null || part.isLast() ? null : input;
        ahead.add(new Pending(input, part, part == null ? null : submit(part), null));
      } catch (Failure failure) {
        ahead.add(new Pending(input, null, null, failure));
      }
    }
  }

  private Workers.Task<Value> submit(Part part) {
    Fold partial = fold.part();
    return workers.submit(
        () -> {
          try (Cursor values = part.open()) {
            for (Value value = values.next(); value != null; value = values.next()) {
              partial.accept(value);
            }
          }
          return partial.result();
        });
  }

  private void pull(Cursor input) {
    while (!ahead.isEmpty() && ahead.element().input.equals(input)) {
      Pending dropped = ahead.remove();
      if (dropped.failure != null) {
        ahead.push(dropped);
        throw dropped.failure;
      } else if (dropped.task != null) {
        dropped.task.cancel();
      }
    }
    cutting = input.equals(cutting) ? null : cutting;
    pulling = input;
  }

  @Override
  public void close() {
    workers.close();
    ahead.forEach(pending -> pending.input.close());
    for (Cursor input : Arrays.asList(cutting, pulling)) {
      if (input != null) {
        input.close();
      }
    }
  }
}

package dev.hqlbook.spark.task;

import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs one part of a fold after another over a task's values, each of about a megabyte when it is
 * encoded. The sizes follow from the values alone, so every attempt makes the same batches.
 */
final class Batches implements Receiver {
  private static final int BYTES = 1 << 20;
  private static final int MOST_VALUES = 1 << 16;

  private final Supplier<Fold> parts;
  private final ToIntFunction<Value> send;
  private @Nullable Fold part;
  private int limit = 64;
  private int count;

  /** {@code send} takes the result of a part, and gives the bytes that it took. */
  Batches(Supplier<Fold> parts, ToIntFunction<Value> send) {
    this.parts = parts;
    this.send = send;
  }

  /** A part whose result is the list of its values. */
  static Fold holding() {
    List<Value> all = new ArrayList<>();
    return Fold.of(all::add, () -> new ListValue(all));
  }

  @Override
  public boolean accept(Value value) {
    if (part == null) {
      part = parts.get();
    }
    part.accept(value);
    if (++count == limit) {
      end();
    }
    return true;
  }

  @Override
  public void end() {
    if (part != null) {
      int bytes = send.applyAsInt(part.result());
      limit =
          (int)
              Math.max(
                  1,
                  Math.min(Math.min(8L * limit, MOST_VALUES), (long) limit * BYTES / (bytes + 1)));
      part = null;
      count = 0;
    }
  }
}

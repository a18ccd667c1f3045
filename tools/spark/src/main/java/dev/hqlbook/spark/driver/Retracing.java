package dev.hqlbook.spark.driver;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Value;
import java.util.function.Supplier;

/**
 * Passes on the values that tasks gave for a lazy read. If the next step fails at one, the driver
 * reads as far as that value itself, so that the diagnostic can name its file and line.
 */
final class Retracing implements Receiver {
  private final Receiver next;
  private final Supplier<Value> onDriver;
  private long given;

  /** {@code onDriver} gives the same values, lazily and without tasks. */
  Retracing(Receiver next, Supplier<Value> onDriver) {
    this.next = next;
    this.onDriver = onDriver;
  }

  @Override
  public boolean accept(Value value) {
    given++;
    try {
      return next.accept(value);
    } catch (Failure failure) {
      if (failure.kind() != Kind.IO_FAILURE && onDriver.get() instanceof Flow values) {
        values.drain(Fold.of(again -> --given > 0 || fail(failure), () -> Empty.UNIT));
      }
      throw failure;
    }
  }

  /** A read that is cut short by a failure keeps its place, which one that is closed forgets. */
  private static boolean fail(Failure failure) {
    throw failure;
  }
}

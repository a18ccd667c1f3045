package dev.hqlbook.plan;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Value;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a list that the interpreter would finish before the next step began. It passes each
 * value on at once, but takes all of them, and keeps a failure of the steps after it for the end.
 * So a failure of an earlier step still comes first, whichever element it is for.
 */
final class ListBarrier implements Fold {
  private final @Nullable Call reader;
  private final Span place;
  private @Nullable Fold next;
  private @Nullable Failure failure;
  private boolean wanting = true;
  private long count;

  /**
   * A barrier in front of the steps that {@code steps} begins.
   *
   * @param reader the call that takes the list, if its arguments could be evaluated
   * @param place where a failure belongs that has no place yet
   */
  ListBarrier(@Nullable Call reader, Span place, Supplier<Fold> steps) {
    this.reader = reader;
    this.place = place;
    try {
      next = steps.get();
    } catch (Failure early) {
      keep(early);
    }
  }

  @Override
  public boolean accept(Value value) {
    count++;
    try {
      wanting = wanting && next().accept(value);
    } catch (Failure early) {
      keep(early);
    }
    return true;
  }

  @Override
  public void end() {
    try {
      next().end();
    } catch (Failure late) {
      if (reader != null) {
        reader.setCountedInput(count);
      }
      throw late.at(place);
    }
  }

  @Override
  public Value result() {
    try {
      return next().result();
    } catch (Failure late) {
      throw late.at(place);
    }
  }

  @Override
  public Fold part() {
    return next().part();
  }

  /** A failure is not kept here: a pass that merges is repeated without parts if it fails. */
  @Override
  public boolean merge(Value part) {
    Fold steps = next();
    wanting = wanting && steps.merge(part);
    return true;
  }

  private void keep(Failure early) {
    failure = early;
    wanting = false;
    next = null;
  }

  private Fold next() {
    if (next == null) {
      throw Objects.requireNonNull(failure);
    }
    return next;
  }
}

package dev.hqlbook.plan;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.Encoded;
import dev.hqlbook.io.FileScan;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives the values of a route to something that cannot take them back, such as a sink. If the fast
 * pass fails, a careful pass runs the route again, withholds what was given, and goes on from
 * there.
 */
final class Delivery implements Cursor, Opaque {
  private final FileScan scan;
  private final FileScan.Split split;
  private final RouteCode.Prepared route;

  /** How many values an earlier pass has counted, or -1. */
  private final long expected;

  private @Nullable Outlet outlet;
  private @Nullable Fold fold;
  private @Nullable FastPass fast;
  private Cursor careful = Cursor.EMPTY;
  private boolean over;

  /** Whether the consumer is outside the plan, and so may stop at any value. */
  private boolean mayBeLeft;

  Delivery(FileScan scan, FileScan.Split split, RouteCode.Prepared route, long expected) {
    this.scan = scan;
    this.split = split;
    this.route = route;
    this.expected = expected;
  }

  /**
   * The route's values as a lazy value. Its source gives the delivery itself again and again, and
   * its one stage makes that take a step, so that values are pushed on as they are by the stages.
   */
  static Flow flow(FileScan scan, FileScan.Split split, RouteCode.Prepared route) {
    return Flow.live(() -> new Delivery(scan, split, route, -1).mayBeLeft())
        .through(
            next -> {
              Fold onward = Fold.of(next, () -> Empty.UNIT);
              return delivery -> ((Delivery) delivery).step(onward);
            });
  }

  private Delivery mayBeLeft() {
    mayBeLeft = true;
    return this;
  }

  /** Gives all the values to {@code target}, and ends it. */
  void drain(Fold target) {
    try {
      while (step(target)) {
        Guard.poll();
      }
    } finally {
      abandon();
    }
  }

  private boolean step(Fold target) {
    if (outlet == null) {
      outlet = new Outlet(target);
      if (mayBeLeft && !scan.startsWithAllKeys()) {
        careful = scan.again();
        begin(outlet);
      } else {
        fast = new FastPass(scan.inParts(split), begin(outlet));
      }
    }
    Outlet out = outlet;
    Fold steps = Objects.requireNonNull(fold);
    try {
      over = !(fast != null ? fast.step() : stepCarefully(steps));
      if (over) {
        close();
        steps.end();
      }
    } catch (Failure | StackOverflowError | Encoded.Stale e) {
      if (fast != null
          && out.inValue
          && e instanceof Failure failure
          && FastPass.isWorthRepeating(failure)) {
        readUpTo(out.given);
      }
      if (fast == null
          || out.inTarget
          || (e instanceof Failure failure && !FastPass.isWorthRepeating(failure))) {
        throw e;
      }
      close();
      fast = null;
      over = false;
      careful = scan.again();
      begin(out);
    }
    return !over;
  }

  /** Reads in order up to the value at which the target failed, so that its line can be told. */
  private void readUpTo(long position) {
    close();
    fast = null;
    long[] left = {position};
    Fold steps = route.quickly(() -> Fold.of(value -> --left[0] > 0, () -> Empty.UNIT));
    try {
      careful = scan.again();
      while (stepCarefully(steps)) {
        Guard.poll();
      }
    } catch (Failure inputHasChanged) {
      careful.close();
    }
  }

  private boolean stepCarefully(Fold steps) {
    Value document = careful.next();
    return document != null && steps.accept(document);
  }

  private Fold begin(Outlet out) {
    out.seen = 0;
    fold = route.quickly(() -> out);
    return fold;
  }

  @Override
  public @Nullable Value next() {
    return over ? null : this;
  }

  @Override
  public void close() {
    if (fast != null) {
      fast.close();
    }
    careful.close();
  }

  @Override
  public void abandon() {
    if (fast != null) {
      fast.close();
    }
    careful.abandon();
  }

  @Override
  public String show() {
    return "<delivery>";
  }

  /** Counts what the target is given. */
  private final class Outlet implements Fold {
    private final Fold target;
    private long given;
    private long seen;

    /** Whether the target is at work, so that what is thrown is its own failure. */
    private boolean inTarget;

    /** Whether that work is on the last value given. */
    private boolean inValue;

    Outlet(Fold target) {
      this.target = target;
    }

    @Override
    public boolean accept(Value value) {
      if (seen++ < given) {
        return true;
      } else if (given == expected) {
        return false;
      }
      given++;
      inTarget = true;
      inValue = true;
      boolean wanting = target.accept(value);
      inValue = false;
      inTarget = false;
      return wanting && given != expected;
    }

    @Override
    public void end() {
      inTarget = true;
      if (given < expected || seen < given) {
        throw new Failure(Kind.IO_FAILURE, "an input file changed while it was being read");
      }
      target.end();
    }

    @Override
    public Value result() {
      return Empty.UNIT;
    }

    /** Its result is the pair of a count and the result of the target's part. */
    @Override
    public Fold part() {
      Fold part = target.part();
      long[] count = {0};
      return Fold.of(
          value -> {
            count[0]++;
            return part.accept(value);
          },
          () -> RecordValue.pair(new IntValue(count[0]), part.result()));
    }

    @Override
    public boolean merge(Value part) {
      RecordValue pair = (RecordValue) part;
      long count = ((IntValue) pair.field(0)).value();
      if (expected >= 0 && given + count > expected) {
        // The file has grown. A careful pass stops at the right value.
        throw new Encoded.Stale();
      } else if (pair.field(1) instanceof ListValue values) {
        return Fold.super.merge(values);
      }
      inTarget = true;
      try {
        boolean wanting = target.merge(pair.field(1));
        given += count;
        seen = given;
        inTarget = false;
        return wanting && given != expected;
      } catch (Encoded.Stale unwritten) {
        inTarget = false;
        throw unwritten;
      }
    }
  }
}

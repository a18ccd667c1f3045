package dev.hqlbook.spark.task;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.spark.plan.Step;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.EqualityIndex;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The two ends of a join's shuffle. The elements whose keys may be equal meet in one bucket, where
 * the interpreter's own join runs on them. Only one side of one bucket is held.
 */
public final class KeyedJoin {
  private static final int LEFT_KEY = 2;
  private static final int RIGHT_KEY = 3;
  private static final int INTO = 5;

  /** Marks the position of an element of the side that streams, which so comes second. */
  private static final long STREAMS = 1L << 62;

  private KeyedJoin() {}

  /** Whether the results follow the order of the right side, so that the left is the one held. */
  public static boolean followsRight(Step step) {
    return step.name().equals("right_join");
  }

  /** Sends the elements of one side by the hashes of their keys. */
  public static Task.Output<Tuple2<Slot, byte[]>> toBuckets(int step, boolean isRight) {
    return (task, out) -> {
      FunctionValue keyOf = task.replica.call(step).function(isRight ? RIGHT_KEY : LEFT_KEY);
      long mark = isRight == followsRight(task.replica.steps.get(step)) ? STREAMS : 0;
      return value -> {
        Value key = keyOf.call(value);
        long position = task.nextPosition();
        // An absent key matches nothing, so there is no need to crowd them into one bucket.
        long hash = Some.isAbsent(key) ? position : EqualityIndex.hashOf(key);
        out.accept(new Tuple2<>(new Slot(hash, mark | position), task.encode(value)));
        return true;
      };
    };
  }

  /** {@code leftPartitions} come before those of the right elements that nothing matched. */
  public static Task.Input<Tuple2<Slot, byte[]>> joined(int step, int leftPartitions) {
    return (task, records) ->
        Keyed.byHash(
            task,
            records,
            results ->
                new Bucket(
                    task.replica.steps.get(step),
                    task.replica.call(step),
                    (long) leftPartitions << Task.COUNT_BITS,
                    results));
  }

  private static final class Bucket implements Keyed.Bucket {
    private final Step step;
    private final Call call;
    private final long afterLefts;
    private final Keyed.Results results;
    private final List<Value> held = new ArrayList<>();
    private final List<Long> positions = new ArrayList<>();
    private @Nullable Receiver join;
    private long origin;

    /** Once the lefts of a full join have ended, the index of the last right that was unmatched. */
    private int unmatched = -1;

    private boolean leftsEnded;

    Bucket(Step step, Call call, long afterLefts, Keyed.Results results) {
      this.step = step;
      this.call = call;
      this.afterLefts = afterLefts;
      this.results = results;
    }

    @Override
    public void accept(long position, Value value) {
      if ((position & STREAMS) == 0) {
        held.add(value);
        positions.add(position);
        return;
      }
      origin = position & ~STREAMS;
      if (followsRight(step)) {
        Fold fold =
            Calls.fold(step.call(), Calls.with(call, Step.OTHERS, new ListValue(List.of(value))));
        Flow.of(new ListValue(held)).drain(fold);
        ((ListValue) fold.result()).items().forEach(result -> results.add(origin, result));
      } else {
        join().accept(value);
      }
    }

    @Override
    public void end() {
      if (isFull()) {
        leftsEnded = true;
        join().end();
      }
    }

    private boolean isFull() {
      return step.name().equals("full_join");
    }

    private Receiver join() {
      if (join == null) {
        Call own = Calls.with(call, Step.OTHERS, new ListValue(held));
        join =
            Calls.stage(
                    step.call(),
                    isFull() ? Calls.with(own, INTO, new Placing(call.function(INTO))) : own)
                .into(
                    result -> {
                      results.add(origin, result);
                      return true;
                    });
      }
      return join;
    }

    /** The function {@code into} of a full join, which notes the place of each unmatched right. */
    private final class Placing implements FunctionValue {
      private final FunctionValue into;

      Placing(FunctionValue into) {
        this.into = into;
      }

      @Override
      @SuppressWarnings("ReferenceEquality") // Seeks that very element.
      public Value call(Value left, Value right) {
        if (leftsEnded) {
          do {
            unmatched++;
          } while (held.get(unmatched) != ((Some) right).content());
          origin = afterLefts + positions.get(unmatched);
        }
        return into.call(left, right);
      }

      @Override
      public Value call(Value argument) {
        return into.call(argument);
      }

      @Override
      public Value callWith(Value... arguments) {
        return call(arguments[0], arguments[1]);
      }

      @Override
      public Type.Function type() {
        return into.type();
      }

      @Override
      public @Nullable String name() {
        return into.name();
      }
    }
  }
}

package dev.hqlbook.spark.task;

import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The two ends of the shuffles of {@code distinct} and {@code group}, and the shuffle that puts the
 * results of any keyed step back in order.
 */
public final class Keyed {
  private Keyed() {}

  /** Takes the records that share a hash, in the order of their positions. */
  interface Bucket {
    void accept(long position, Value value);

    default void end() {}
  }

  /** Takes a result, with the position of the element that gives it its place in the order. */
  interface Results {
    void add(long origin, Value value);
  }

  private record Result(long origin, Value value) {}

  /** The results of a new bucket for each hash. */
  static Cursor byHash(
      Task task, Iterator<Tuple2<Slot, byte[]>> records, Function<Results, Bucket> buckets) {
    Deque<Result> ready = new ArrayDeque<>();
    Results results = (origin, value) -> ready.add(new Result(origin, value));
    return new Cursor() {
      private @Nullable Bucket bucket;
      private long hash;

      @Override
      public @Nullable Value next() {
        while (ready.isEmpty() && (bucket != null || records.hasNext())) {
          step(records.hasNext() ? records.next() : null);
        }
        Result result = ready.poll();
        if (result == null) {
          return null;
        }
        task.origin = result.origin;
        return result.value;
      }

      private void step(@Nullable Tuple2<Slot, byte[]> record) {
        if (bucket != null && (record == null || record._1().major != hash)) {
          bucket.end();
          bucket = null;
        }
        if (record != null) {
          hash = record._1().major;
          bucket = bucket != null ? bucket : buckets.apply(results);
          bucket.accept(record._1().minor, task.decode(record._2()));
        }
      }
    };
  }

  /** Sends each result of a keyed step toward the place of its element. */
  public static Task.Output<Tuple2<Slot, byte[]>> toOrigin() {
    return (task, out) ->
        value -> {
          out.accept(new Tuple2<>(new Slot(task.origin, task.nextPosition()), task.encode(value)));
          return true;
        };
  }

  /** The values of a shuffle, in the order of its keys. */
  public static <K> Task.Input<Tuple2<K, byte[]>> inOrder() {
    return (task, records) -> () -> records.hasNext() ? task.decode(records.next()._2()) : null;
  }

  /** Repeats that are near each other are dropped before the shuffle. */
  public static Task.Output<Tuple2<Slot, byte[]>> toDistinct(int step) {
    return (task, out) ->
        new Batches(
            () -> {
              Fold firsts = Batches.holding();
              return Fold.of(task.replica.stage(step).into(firsts), firsts::result);
            },
            firsts -> {
              int bytes = 0;
              for (Value value : ((ListValue) firsts).items()) {
                bytes += send(task, value, value, out);
              }
              return bytes;
            });
  }

  public static Task.Input<Tuple2<Slot, byte[]>> distinct(int step) {
    return (task, records) ->
        byHash(
            task,
            records,
            results -> {
              long[] at = {0};
              Receiver firsts =
                  task.replica
                      .stage(step)
                      .into(
                          value -> {
                            results.add(at[0], value);
                            return true;
                          });
              return (position, value) -> {
                at[0] = position;
                firsts.accept(value);
              };
            });
  }

  /** Sends the part of each key's fold, in a list with the key. */
  public static Task.Output<Tuple2<Slot, byte[]>> toGroups(int step) {
    return (task, out) ->
        new Batches(
            task.replica.groups(step).newFold()::part,
            parts -> {
              List<Value> entries = ((ListValue) parts).items();
              int bytes = 0;
              for (int i = 0; i < entries.size(); i += 2) {
                bytes += send(task, entries.get(i), new ListValue(entries.subList(i, i + 2)), out);
              }
              return bytes;
            });
  }

  public static Task.Input<Tuple2<Slot, byte[]>> groups(int step) {
    return (task, records) ->
        byHash(task, records, results -> new GroupBucket(task.replica.groups(step), results));
  }

  private static int send(Task task, Value key, Value value, Consumer<Tuple2<Slot, byte[]>> out) {
    byte[] bytes = task.encode(value);
    out.accept(new Tuple2<>(new Slot(new Key(key).hash(), task.nextPosition()), bytes));
    return bytes.length;
  }

  private static final class GroupBucket implements Bucket {
    private record Items(long first, Fold fold) {}

    private final Groups groups;
    private final Results results;
    private final Map<Key, Items> byKey = new LinkedHashMap<>(2);

    GroupBucket(Groups groups, Results results) {
      this.groups = groups;
      this.results = results;
    }

    @Override
    public void accept(long position, Value value) {
      List<Value> entry = ((ListValue) value).items();
      byKey
          .computeIfAbsent(new Key(entry.get(0)), first -> new Items(position, groups.newItems()))
          .fold()
          .merge(entry.get(1));
    }

    @Override
    public void end() {
      byKey.forEach((key, items) -> results.add(items.first, groups.groupOf(key, items.fold)));
    }
  }
}

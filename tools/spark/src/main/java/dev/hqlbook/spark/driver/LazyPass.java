package dev.hqlbook.spark.driver;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.spark.wire.ValueReader;
import dev.hqlbook.stream.Chain;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One pass over a lazy result, which begins when its first value is asked for. */
final class LazyPass implements Cursor {
  private final Supplier<Cursor> begin;
  private @Nullable Cursor values;

  LazyPass(Supplier<Cursor> begin) {
    this.begin = begin;
  }

  @Override
  public @Nullable Value next() {
    if (values == null) {
      values = begin.get();
    }
    return values.next();
  }

  @Override
  public void close() {
    if (values != null) {
      values.close();
    }
  }

  @Override
  public void abandon() {
    if (values != null) {
      values.abandon();
    }
  }

  /**
   * The values that the tasks gave.
   *
   * @param atEnd runs once all have been taken
   * @param ifClosedEarly is otherwise given how many were
   */
  static Cursor over(
      Results results,
      ValueReader reader,
      Function<Cluster.Broken, Failure> wording,
      Runnable atEnd,
      LongConsumer ifClosedEarly) {
    Cursor batches = results.open(reader);
    return new Cursor() {
      private Iterator<Value> batch = Collections.emptyIterator();
      private long given;
      private boolean over;

      @Override
      public @Nullable Value next() {
        try {
          Value more = batch.hasNext() ? null : batches.next();
          batch = more == null ? batch : ((ListValue) more).items().iterator();
          if (batch.hasNext()) {
            given++;
            return batch.next();
          } else if (!over) {
            over = true;
            atEnd.run();
          }
          return null;
        } catch (Cluster.Broken broken) {
          throw wording.apply(broken);
        }
      }

      @Override
      public void close() {
        boolean early = !over;
        abandon();
        if (early) {
          ifClosedEarly.accept(given);
        }
      }

      @Override
      public void abandon() {
        over = true;
        results.close();
      }
    };
  }

  /**
   * The values of stages that run on the driver. A failure comes after every value made before it.
   */
  static Cursor through(Cursor documents, List<Stage> stages) {
    Deque<Value> ready = new ArrayDeque<>();
    Chain chain = new Chain(stages, ready::add);
    return new Cursor() {
      private @Nullable Failure failure;
      private boolean over;

      @Override
      public @Nullable Value next() {
        while (ready.isEmpty() && !over) {
          Guard.poll();
          try {
            Value document = documents.next();
            over = document == null || !chain.accept(document);
          } catch (Failure met) {
            failure = met;
            over = true;
          }
        }
        if (ready.isEmpty() && failure != null) {
          throw failure;
        }
        return ready.poll();
      }

      @Override
      public void close() {
        documents.close();
      }

      @Override
      public void abandon() {
        documents.abandon();
      }
    };
  }
}

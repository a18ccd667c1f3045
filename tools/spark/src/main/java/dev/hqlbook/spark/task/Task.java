package dev.hqlbook.spark.task;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.host.Host;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.spark.wire.GiveUp;
import dev.hqlbook.spark.wire.ValueReader;
import dev.hqlbook.spark.wire.ValueWriter;
import dev.hqlbook.stream.Chain;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.Value;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/**
 * One attempt at one partition. It pulls values from an {@link Input}, and pushes them through some
 * stages to an {@link Output}.
 */
public final class Task {
  /** A position is a partition in its high bits, and a count within the partition in these. */
  static final int COUNT_BITS = 40;

  /** The work goes back to Spark's thread once so many records wait for it. */
  private static final int MOST_READY = 1 << 12;

  private static final int MOST_READY_BYTES = 1 << 20;

  /** Makes values of the records of a partition. */
  public interface Input<I> extends Serializable {
    Cursor open(Task task, Iterator<I> records);
  }

  /** A stage that needs no other partition. */
  public interface Narrow extends Serializable {
    Stage in(Task task);
  }

  /** Makes records of values. */
  public interface Output<O> extends Serializable {
    Receiver open(Task task, Consumer<O> records);
  }

  final Replica replica;
  final int partition;

  /** After a shuffle by key, the position of the element that the present value comes from. */
  long origin;

  private final ValueWriter writer;
  private final ValueReader reader;
  private long count;
  private long readyBytes;

  private Task(Replica replica, int partition) {
    this.replica = replica;
    this.partition = partition;
    this.writer = new ValueWriter(replica.types, replica.needsSchemas);
    this.reader = new ValueReader(replica.types);
  }

  /** The records of the present task, which are computed as Spark asks for them. */
  public static <I, O> Iterator<O> run(
      Shipment shipment,
      int partition,
      Iterator<I> records,
      Input<I> input,
      List<Narrow> stages,
      Output<O> output) {
    return new Task(shipment.replica(), partition).new Records<>(records, input, stages, output);
  }

  /** The stage of a step that takes each element on its own. */
  public static Narrow step(int step) {
    return task -> task.replica.stage(step);
  }

  /** A number that grows with each call, and orders what the tasks of a stage give. */
  long nextPosition() {
    return ((long) partition << COUNT_BITS) + count++;
  }

  byte[] encode(Value value) {
    return counted(writer.encode(value));
  }

  /** Notes that these bytes are about to wait for Spark. */
  byte[] counted(byte[] bytes) {
    readyBytes += bytes.length;
    return bytes;
  }

  Value decode(byte[] bytes) {
    return reader.decode(bytes);
  }

  /** Works in turns on a guarded thread, which has the stack and the limits of a program. */
  private final class Records<I, O> implements Iterator<O> {
    private final Deque<O> ready = new ArrayDeque<>();
    private final Host host;
    private final Cursor values;
    private final Chain chain;
    private boolean over;

    Records(Iterator<I> records, Input<I> input, List<Narrow> stages, Output<O> output) {
      TaskContext context = TaskContext.get();
      host = replica.host.stoppedWhen(context::isInterrupted);
      values = Guard.call(host, () -> input.open(Task.this, records));
      context.addTaskCompletionListener((TaskCompletionListener) ended -> values.close());
      chain =
          Guard.call(
              host,
              () ->
                  new Chain(
                      stages.stream().map(one -> one.in(Task.this)).toList(),
                      output.open(Task.this, ready::add)));
    }

    @Override
    public boolean hasNext() {
      while (ready.isEmpty() && !over) {
        over = Guard.call(host, this::work);
      }
      return !ready.isEmpty();
    }

    @Override
    public O next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return ready.remove();
    }

    /** Says whether the input has ended. */
    private boolean work() {
      readyBytes = 0;
      try {
        while (ready.size() < MOST_READY && readyBytes < MOST_READY_BYTES) {
          Value value = values.next();
          if (value == null) {
            chain.end();
            return true;
          }
          chain.accept(value);
        }
        return false;
      } catch (Failure failure) {
        throw new GiveUp("a task failed: " + failure.getMessage());
      } catch (StackOverflowError deep) {
        throw new GiveUp("calls or values nest too deeply for a task");
      }
    }
  }
}

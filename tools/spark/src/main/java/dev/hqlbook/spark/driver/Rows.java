package dev.hqlbook.spark.driver;

import dev.hqlbook.spark.task.Keyed;
import dev.hqlbook.spark.task.Shipment;
import dev.hqlbook.spark.task.Slot;
import dev.hqlbook.spark.task.Task;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/**
 * Values that are spread over partitions: an RDD, how its records become values, and the stages
 * that those have yet to pass. All of that runs as one function for each partition.
 *
 * @param origins after a shuffle by key, the number of partitions that the values must go back to
 *     to be in order; 0 if they are in order
 */
record Rows<I>(
    Sender sender, JavaRDD<I> records, Task.Input<I> input, List<Task.Narrow> stages, int origins) {
  /** What each task is given. {@code tasks} counts those that succeed. */
  record Sender(Broadcast<Shipment> shipment, LongAccumulator tasks) implements Serializable {}

  int partitions() {
    return records.getNumPartitions();
  }

  Rows<I> through(Task.Narrow stage) {
    List<Task.Narrow> longer = new ArrayList<>(stages);
    longer.add(stage);
    return new Rows<>(sender, records, input, longer, origins);
  }

  /** The same values, in order within each partition and from one partition to the next. */
  Rows<?> inOrder() {
    if (origins == 0) {
      return this;
    }
    JavaPairRDD<Slot, byte[]> returned =
        pairs(Keyed.toOrigin()).repartitionAndSortWithinPartitions(Slot.byPosition(origins));
    return new Rows<>(sender, returned.rdd().toJavaRDD(), Keyed.inOrder(), List.of(), 0);
  }

  <K> JavaPairRDD<K, byte[]> pairs(Task.Output<Tuple2<K, byte[]>> output) {
    return JavaPairRDD.fromJavaRDD(into(output));
  }

  <O> JavaRDD<O> into(Task.Output<O> output) {
    return records.mapPartitionsWithIndex(new Work<>(sender, input, stages, output), false);
  }

  private record Work<I, O>(
      Sender sender, Task.Input<I> input, List<Task.Narrow> stages, Task.Output<O> output)
      implements Function2<Integer, Iterator<I>, Iterator<O>> {
    @Override
    public Iterator<O> call(Integer partition, Iterator<I> records) {
      sender.tasks.add(1);
      return Task.run(sender.shipment.value(), partition, records, input, stages, output);
    }
  }
}
